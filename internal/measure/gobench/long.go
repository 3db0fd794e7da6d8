package gobench

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// Many short samples are more precise than a few long ones. But go test takes long ones, which hold
// costs that come late, and thin out those that come once. So one round of each match is long.
// If it disagrees with the short ones, all become long.

// A length says what is known of the samples that a match needs.
type length int

const (
	unchecked length = iota
	short
	long
)

// aimPast is how far past its goal package testing aims a sample, so that it seldom falls short.
const aimPast = 1.2

// roundsBeforeCheck returns how many short rounds the long one is held against.
func (m *match) roundsBeforeCheck(budget time.Duration, seconds float64) int {
	const most, cheapSeconds = 12, 0.1
	fewest, each := 4.0, m.roundSeconds(seconds)
	if each < cheapSeconds {
		fewest = 8
	}
	return int(min(max(budget.Seconds()/4/each, fewest), most))
}

// roundSeconds is about the time of a round whose samples should last so long.
func (m *match) roundSeconds(seconds float64) (sum float64) {
	for _, s := range m.sides {
		sum += s.startUp + max(seconds, s.opCost)
	}
	return sum
}

// longRound returns a round in which every sample lasted for the benchtime.
func (m *match) longRound(ctx context.Context) (round, error) {
	if len(m.longRounds) > 0 {
		r := m.longRounds[0]
		m.longRounds = m.longRounds[1:]
		return r, nil
	}
	seconds := aimPast * m.benchtime.Seconds()
	if m.length == long {
		seconds *= 1 + 0.25*rand.Float64() // so that the rounds end at different points between two lumps
	}
	return m.fullRound(ctx, seconds)
}

func (m *match) fullRound(ctx context.Context, seconds float64) (round, error) {
	for {
		r, err := m.round(ctx, m.chooseOps(seconds))
		if err != nil {
			return nil, err
		}
		// A sample that falls a little short met a quick moment of the machine, and has its operations all the same.
		const enough = 0.7
		tooShort := false
		for i, s := range m.sides {
			tooShort = tooShort || r[i].Ops < mostOps && s.opCost*float64(r[i].Ops) < enough*m.benchtime.Seconds()
		}
		if !tooShort {
			return r, nil
		}
	}
}

// checkLength holds a long round against the short ones so far, and returns it if they agree. One that does not may be
// noise, so it takes more. It believes two that lie outside the spread of the short ones, or four that are 5% off.
func (m *match) checkLength(ctx context.Context) (round, error) {
	const mostRounds, mostHidden = 4, 0.05
	shortRounds := slices.Clone(m.taken)
	var longRounds []round
	for {
		r, err := m.longRound(ctx)
		if err != nil {
			return nil, err
		}
		longRounds = append(longRounds, r)
		// The machine's speed may have changed since the short rounds, so a doubt first gets some fresh ones.
		for fresh := 0; fresh < 4 && m.disagrees(shortRounds, longRounds, mostHidden) != nil; fresh++ {
			again, err := m.round(ctx, m.taken[fresh%len(m.taken)].ops())
			if err != nil {
				return nil, err
			}
			shortRounds = append(shortRounds, again)
		}
		for i, s := range m.sides {
			s.learn(r[i], m.method) // the next long round is sized by this one
		}
		suspect := m.disagrees(shortRounds, longRounds, mostHidden)
		if suspect == nil {
			m.length, m.longest = short, r
			return r, nil
		}
		if len(longRounds) == mostRounds || len(longRounds) > 1 && m.disagrees(shortRounds, longRounds, math.Inf(1)) != nil {
			m.length, m.longRounds = long, longRounds
			m.warnings = append(m.warnings, paired.Warning{Name: suspect.label, Text: "takes another time for an operation in a long run than in a short one, " +
				"so all samples were as long as those of go test, which is less precise. A cost may come late, or a set-up may be timed."})
			return nil, errRestart
		}
	}
}

// disagrees returns a side whose time or ratio lies to one side of the short rounds' in all the long ones, or nil.
// However widely the short ones spread, a ratio may be off by no more than the given share.
func (m *match) disagrees(shortRounds, longRounds []round, most float64) *side {
	const leastForRatio, forTime = 0.015, 0.2
	for i, s := range m.sides {
		ratio := logRatioOf(i)
		// One more round like the short ones would lie this near their mean 19 times in 20.
		mean, low, _ := stats.MeanCI(figureOf(shortRounds, ratio), 0.95)
		usual := (mean - low) * math.Sqrt(float64(len(shortRounds)+1))
		tolerance := min(max(usual, leastForRatio), most)
		if allOutside(figureOf(longRounds, ratio), mean-tolerance, mean+tolerance) {
			return s
		}
		// A shared machine's speed can jump by half, so a time must lie well beyond every short one.
		time := func(r round) float64 { return math.Log(r[i].perOp()) }
		times := figureOf(shortRounds, time)
		if allOutside(figureOf(longRounds, time), slices.Min(times)-forTime, slices.Max(times)+forTime) {
			return s
		}
	}
	return nil
}

// logRatioOf returns the figure that sets a side's time in a round against the base's.
func logRatioOf(side int) func(round) float64 {
	return func(r round) float64 { return math.Log(r[side].perOp() / r[0].perOp()) }
}

func figureOf(rounds []round, figure func(round) float64) (figures []float64) {
	for _, r := range rounds {
		figures = append(figures, figure(r))
	}
	return figures
}

// allOutside reports whether all the figures lie below a range, or all above it.
func allOutside(figures []float64, low, high float64) bool {
	return slices.Max(figures) < low || slices.Min(figures) > high
}
