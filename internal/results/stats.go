package results

import (
	"math"

	"github.com/aclements/go-moremath/mathx"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"
)

// confidence is benchstat's default level.
const confidence = 0.95

// A Timing is benchstat's summary of one benchmark, in seconds for each call.
type Timing struct {
	benchmath.Summary
	sample *benchmath.Sample
}

// Timings summarises every benchmark of the set.
func (s *Set) Timings() map[Key]*Timing {
	seconds := map[Key][]float64{}
	for _, sample := range s.Samples {
		value, _ := benchunit.Tidy(sample.Nanoseconds, "ns/op")
		seconds[sample.Key] = append(seconds[sample.Key], value)
	}
	timings := map[Key]*Timing{}
	for key, values := range seconds {
		sample := benchmath.NewSample(values, &benchmath.DefaultThresholds)
		timings[key] = &Timing{benchmath.AssumeNothing.Summary(sample, confidence), sample}
	}
	return timings
}

// Samples is the number of samples behind the timing.
func (t *Timing) Samples() int { return len(t.sample.Values) }

// HasInterval reports whether there are enough samples for a confidence interval.
func (t *Timing) HasInterval() bool { return !math.IsInf(t.Lo, 0) && !math.IsInf(t.Hi, 0) }

// Bounds returns the interval, which is only the median if the samples are too few.
func (t *Timing) Bounds() (low, high float64) {
	if !t.HasInterval() {
		return t.Center, t.Center
	}
	return t.Lo, t.Hi
}

// A Gain compares a timing with a base, by benchstat's Mann-Whitney U test.
type Gain struct {
	Ratio       float64 // the base's median over the timing's: above 1 is faster
	P           float64
	Significant bool
	TooFew      bool // with so few samples, no difference could be significant
}

// Over returns the gain over base, or nil if either timing is missing.
func (t *Timing) Over(base *Timing) *Gain {
	if t == nil || base == nil {
		return nil
	}
	c := benchmath.AssumeNothing.Compare(base.sample, t.sample)
	significant := c.P <= c.Alpha
	return &Gain{
		Ratio: base.Center / t.Center, P: c.P, Significant: significant,
		TooFew: !significant && leastP(base.Samples(), t.Samples()) > c.Alpha,
	}
}

// leastP is the U test's p for two samples that do not overlap at all: of all
// the ways to interleave them, two are that extreme.
func leastP(n, m int) float64 { return 2 / mathx.Choose(n+m, n) }
