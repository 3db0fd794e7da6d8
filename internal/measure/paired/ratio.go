package paired

import (
	"math"

	"github.com/aclements/go-moremath/stats"
)

// An Interval is the base's time over a contender's, so above 1 is faster.
// The true ratio lies between Low and High with 95% confidence.
type Interval struct {
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

const confidence = 0.95

// Confidence is the level for each of several intervals, so that all of them
// together hold the truth 95% of the time (Bonferroni's bound).
func Confidence(comparisons int) float64 { return 1 - (1-confidence)/float64(max(comparisons, 1)) }

// Ratio is the base's Mean time over a contender's, with its interval at the given level.
//
// No slow slice is left out. A median or a trimmed mean would be steadier, but
// would miss every cost that comes in rare lumps, as garbage collection does.
func (m *Measurement) Ratio(contender int, level float64) Interval {
	interval := m.ratioOfRounds(contender, level)
	doubt := m.garbageDoubt(contender)
	// Errors that are independent add like the sides of a right triangle.
	below := math.Hypot(math.Log(interval.Ratio/interval.Low), doubt)
	above := math.Hypot(math.Log(interval.High/interval.Ratio), doubt)
	return Interval{interval.Ratio, interval.Ratio * math.Exp(-below), interval.Ratio * math.Exp(above)}
}

// garbageDoubt is the share by which a ratio may be off, however long it is measured,
// because one side allocates more bytes than the other.
//
// The cost of garbage follows the speed of the machine's memory, which drifts over
// minutes and does not slow other work. Taking turns cannot cancel that, and the
// rounds of one run are too close together to show it.
func (m *Measurement) garbageDoubt(contender int) float64 {
	// docs/measuring.md says how these were measured.
	const driftSecondsPerByte, driftShare = 0.04e-9, 0.15
	more, less := m.shownCost(0), m.shownCost(contender)
	if more.Bytes < less.Bytes {
		more, less = less, more
	}
	byBytes := driftSecondsPerByte * (more.Bytes - less.Bytes) / more.Seconds
	// Some bytes are nearly free, such as those that are never touched. So the garbage is taken
	// to cost no more than the difference in time, or sides of equal speed could never be called the same.
	byTime := driftShare * math.Abs(more.Seconds-less.Seconds) / max(more.Seconds, less.Seconds)
	return min(byBytes, byTime)
}

// ratioOfRounds gives the ratio the interval that follows from the spread of the rounds.
func (m *Measurement) ratioOfRounds(contender int, level float64) Interval {
	var pairs []Pair
	for _, round := range m.Rounds {
		pairs = append(pairs, Pair{round[0].Seconds, round.atBaseOps(contender).Seconds})
	}
	interval := Estimate(pairs, level)
	const fewestLayouts = 5 // fewer say too little about their spread
	if m.Layouts < fewestLayouts || m.Layouts >= len(pairs) {
		return interval
	}
	// Rounds on one layout share its luck, so more of them cannot average it out.
	byLayout := make([]Pair, m.Layouts)
	for i, p := range pairs {
		byLayout[i%m.Layouts].Base += p.Base
		byLayout[i%m.Layouts].Other += p.Other
	}
	withLuck := Estimate(byLayout, level)
	interval.Low = min(interval.Low, withLuck.Low)
	interval.High = max(interval.High, withLuck.High)
	return interval
}

// judgeAllocations holds a contender's allocations in an operation against the base's.
func (m *Measurement) judgeAllocations(contender int, level float64) Standing {
	rounds := m.Rounds
	if m.EvenRounds != nil {
		rounds = m.EvenRounds
	}
	var excess []float64
	for _, round := range rounds {
		base, other := round[0], round[contender]
		excess = append(excess, other.Allocs/other.Ops-base.Allocs/base.Ops)
	}
	_, least, _ := stats.MeanCI(excess, level)
	_, _, most := stats.MeanCI(excess, confidence)
	usual := m.Mean(0).Allocs
	switch {
	// The runtime's own allocations are counted too, and so are those that refill a pool after a collection.
	case least > min(0.01+0.002*usual, 0.5):
		return Fails
	// One more allocation must not be able to hide in the spread, unless there are hundreds.
	case most >= max(1, 0.005*usual):
		return Open
	}
	return Passes
}

// A Pair is the seconds that the base and a contender took for the same work.
type Pair struct{ Base, Other float64 }

// Estimate is the ratio estimator of survey sampling, with Student's
// interval on a log scale. It needs two pairs.
func Estimate(pairs []Pair, level float64) Interval {
	var sum Pair
	for _, p := range pairs {
		sum.Base += p.Base
		sum.Other += p.Other
	}
	// If all pairs had one ratio, each would hold equal shares of the two sums.
	var squares, cubes float64
	for _, p := range pairs {
		gap := p.Base/sum.Base - p.Other/sum.Other
		squares += gap * gap
		cubes += gap * gap * gap
	}
	ratio := sum.Base / sum.Other
	if squares == 0 {
		return Interval{ratio, ratio, ratio}
	}
	n := float64(len(pairs))
	standardError := math.Sqrt(squares * n / (n - 1))
	margin := standardError * stats.InvCDF(stats.TDist{V: n - 1})((1+level)/2)

	// A run that met few lumps has a low mean and a low spread at once, so Student's
	// interval falls short on their side. That side gets Johnson's correction for
	// skew (1978). The other is not narrowed: a lone lump may be the machine's.
	z := stats.StdNormal.InvCDF((1 + level) / 2)
	skew := (2*z*z + 1) / 6 * cubes / squares
	return Interval{
		Ratio: ratio,
		Low:   ratio * math.Exp(min(skew, 0)-margin),
		High:  ratio * math.Exp(max(skew, 0)+margin),
	}
}
