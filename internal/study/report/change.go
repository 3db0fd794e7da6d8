package report

import (
	"cmp"
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/results"
)

// A change is what differs between two runs.
//
// A machine's speed drifts between runs, and the U test takes that for a real
// difference. Drift moves all benchmarks alike, so a difference counts only
// if it stands clear of how the ladder moved as a whole.
type change struct {
	before, after *run
	differences   []difference // by verdict, and of the clear ones the largest first
	unpaired      int          // the number of benchmarks that only one run has
	drift         float64      // the gain of the ladder as a whole, or 0 if it has too few solvers to tell
}

// A difference is one benchmark that both runs have.
type difference struct {
	results.Key
	*results.Gain
	verdict verdict
}

type verdict int

// The verdicts, in the order in which they are shown.
const (
	slower verdict = iota
	faster
	mayBeDrift
	tooFewSamples
	notSignificant
)

// smallestChange is the least ratio that two runs can show. One binary, run twice,
// moves single rungs by several percent even while the others stand still.
const smallestChange = 1.1

// newChange returns nil if the runs have no benchmark in common.
func newChange(before, after *run) *change {
	c := &change{before: before, after: after, unpaired: len(before.keys) + len(after.keys)}
	for _, key := range after.keys {
		if gain := after.timings[key].Over(before.timings[key]); gain != nil {
			c.differences = append(c.differences, difference{Key: key, Gain: gain})
			c.unpaired -= 2
		}
	}
	if c.differences == nil {
		return nil
	}
	c.drift = drift(c.differences)
	for i, d := range c.differences {
		c.differences[i].verdict = c.judge(d)
	}
	slices.SortStableFunc(c.differences, func(a, b difference) int {
		if a.verdict == b.verdict && a.verdict <= mayBeDrift {
			return cmp.Compare(factor(b.Ratio), factor(a.Ratio))
		}
		return cmp.Compare(a.verdict, b.verdict)
	})
	return c
}

// factor is the size of a gain or a loss, so that 2x faster and 2x slower are alike.
func factor(ratio float64) float64 { return max(ratio, 1/ratio) }

// drift is the median gain. Many rungs share their code, and one edit can move most of them.
// So if a quarter of the benchmarks stood still, those alone speak for the machine.
func drift(differences []difference) float64 {
	const fewestSolvers = 3
	var all, still []float64
	solvers := map[string]bool{}
	for _, d := range differences {
		solvers[d.Name] = true
		all = append(all, d.Ratio)
		if factor(d.Ratio) <= smallestChange {
			still = append(still, d.Ratio)
		}
	}
	if len(solvers) < fewestSolvers {
		return 0
	}
	if 4*len(still) >= len(all) {
		all = still
	}
	return stats.Sample{Xs: all}.Quantile(0.5)
}

// judge calls a difference clear if it is large both as measured and with the drift taken off.
func (c *change) judge(d difference) verdict {
	drift := cmp.Or(c.drift, 1)
	switch {
	case d.TooFew:
		return tooFewSamples
	case !d.Significant:
		return notSignificant
	case d.Ratio < min(drift, 1)/smallestChange:
		return slower
	case d.Ratio > max(drift, 1)*smallestChange:
		return faster
	}
	return mayBeDrift
}

// markLadders tells the later run's ladders what they share with the earlier run, for their charts.
func (c *change) markLadders() {
	ladders := map[results.Key]*ladder{}
	for _, l := range c.after.ladders {
		l.before, l.shared, l.moved = nil, 0, 0
		ladders[l.key("")] = l
	}
	for _, d := range c.differences {
		if l := ladders[results.Key{Kind: d.Kind, N: d.N}]; l != nil {
			l.before = c.before
			l.shared++
			if d.verdict <= faster {
				l.moved++
			}
		}
	}
}
