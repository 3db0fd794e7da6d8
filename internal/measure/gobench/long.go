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
	const fewest, most = 4, 12
	return int(min(max(budget.Seconds()/4/m.roundSeconds(seconds), fewest), most))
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
		tooShort := false
		for i, s := range m.sides {
			tooShort = tooShort || r[i].Ops < mostOps && s.opCost*float64(r[i].Ops) < m.benchtime.Seconds()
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
	var longRounds []round
	for {
		r, err := m.longRound(ctx)
		if err != nil {
			return nil, err
		}
		longRounds = append(longRounds, r)
		suspect := m.disagrees(longRounds, mostHidden)
		if suspect == nil {
			m.length, m.longest = short, r
			return r, nil
		}
		if len(longRounds) == mostRounds || len(longRounds) > 1 && m.disagrees(longRounds, math.Inf(1)) != nil {
			m.length, m.longRounds = long, longRounds
			m.warnings = append(m.warnings, paired.Warning{Name: suspect.label, Text: "takes another time for an operation in a long run than in a short one, " +
				"so all samples were as long as those of go test, which is less precise. A cost may come late, or a set-up may be timed."})
			return nil, errRestart
		}
	}
}

// disagrees returns a side whose time or ratio lies to one side of the short rounds' in all the long ones, or nil.
// However widely the short ones spread, a ratio may be off by no more than the given share.
func (m *match) disagrees(longRounds []round, most float64) *side {
	const (
		leastForRatio = 0.015
		forTime       = 0.2 // the machine's own speed drifts
	)
	for i, s := range m.sides {
		ratio := func(r round) float64 { return math.Log(r[i].perOp() / r[0].perOp()) }
		if departs(m.taken, longRounds, ratio, leastForRatio, most) {
			return s
		}
		time := func(r round) float64 { return math.Log(r[i].perOp()) }
		if departs(m.taken, longRounds, time, forTime, max(2*forTime, most)) {
			return s
		}
	}
	return nil
}

// departs reports whether a figure of every long round is above its usual range in the short ones, or of every one below.
func departs(shortRounds, longRounds []round, figure func(round) float64, least, most float64) bool {
	var figures, gaps []float64
	for _, r := range shortRounds {
		figures = append(figures, figure(r))
	}
	for _, r := range longRounds {
		gaps = append(gaps, figure(r)-stats.Mean(figures))
	}
	// One more round like the short ones would lie this near their mean 19 times in 20.
	mean, low, _ := stats.MeanCI(figures, 0.95)
	usual := (mean - low) * math.Sqrt(float64(len(figures)+1))
	tolerance := min(max(usual, least), most)
	return slices.Min(gaps) > tolerance || slices.Max(gaps) < -tolerance
}
