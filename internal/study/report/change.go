package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/results"
)

// A change is what differs between two runs.
//
// A machine's speed drifts between runs, and the U test takes that for a real
// difference. So each difference must also stand clear of the control's.
type change struct {
	before, after *run
	differences   []difference // the clear ones first, and the largest of those first
	controls      []difference // of the controls that both runs have
}

// A difference is one benchmark in the two runs. One timing is nil if only the other run has it.
type difference struct {
	results.Key
	before, after *results.Timing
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
	inOneRun
)

// driftMargin is how many times the drift a difference must exceed: with the
// drift taken off, more than the drift is then left.
const driftMargin = 2

// smallestChange is the least ratio that two runs can show. One binary, run twice,
// moves single rungs by several percent even while the control stands still.
const smallestChange = 1.1

// newChange returns nil if the runs have no benchmark in common.
func newChange(before, after *run) *change {
	c, haveCommon := &change{before: before, after: after}, false
	for _, kind := range []results.Kind{results.Count, results.Process, results.Spec, results.Control} {
		onlyBefore := slices.DeleteFunc(before.Keys(kind), func(key results.Key) bool { return after.timings[key] != nil })
		for _, key := range slices.Concat(after.Keys(kind), onlyBefore) {
			d := difference{Key: key, before: before.timings[key], after: after.timings[key]}
			d.Gain = d.after.Over(d.before)
			if kind != results.Control {
				c.differences = append(c.differences, d)
				haveCommon = haveCommon || d.Gain != nil
			} else if d.Gain != nil {
				c.controls = append(c.controls, d)
			}
		}
	}
	for i, d := range c.differences {
		c.differences[i].verdict = c.judge(d)
	}
	slices.SortStableFunc(c.differences, func(a, b difference) int {
		if a.verdict == b.verdict && a.verdict <= mayBeDrift {
			return cmp.Compare(distance(b.Gain), distance(a.Gain))
		}
		return cmp.Compare(a.verdict, b.verdict)
	})
	if !haveCommon {
		return nil
	}
	return c
}

// distance is the size of a gain on a log scale, on which 2x faster and 2x slower are alike. It is 0 for no gain.
func distance(g *results.Gain) float64 {
	if g == nil {
		return 0
	}
	return math.Abs(math.Log(g.Ratio))
}

func (c change) judge(d difference) verdict {
	switch {
	case d.Gain == nil:
		return inOneRun
	case d.TooFew:
		return tooFewSamples
	case !d.Significant:
		return notSignificant
	case distance(d.Gain) <= max(driftMargin*c.drift(d), math.Log(smallestChange)):
		return mayBeDrift
	case d.Ratio < 1:
		return slower
	}
	return faster
}

// drift is how far the machine alone may have moved a benchmark: as far as the
// control of its ladder moved, or else the control that moved most.
func (c change) drift(d difference) (drift float64) {
	for _, control := range c.controls {
		isItsOwn := control.N == d.N && (control.Name == results.ControlSpec) == (d.Kind == results.Spec)
		if !isItsOwn {
			drift = max(drift, distance(control.Gain))
			continue
		}
		// A change to the control's own rung moves the control too. The other benchmarks tell that from drift.
		if others := c.distancesBeside(d); control.Name == d.Name && others != nil {
			return max(stats.Sample{Xs: others}.Quantile(0.5), distance(control.before.Over(d.before)), distance(control.after.Over(d.after)))
		}
		return distance(control.Gain)
	}
	return drift
}

// distancesBeside returns how far the other benchmarks of d's ladder moved.
func (c change) distancesBeside(d difference) (all []float64) {
	for _, other := range c.differences {
		if other.Kind == d.Kind && other.N == d.N && other.Name != d.Name && other.Gain != nil {
			all = append(all, distance(other.Gain))
		}
	}
	return all
}
