package gobench

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// A model makes up what the hook would see of so many operations, alone or on a shared CPU.
// It is given the figures of a plain loop whose operation takes a microsecond.
type model func(f *figures, shared bool) *Problem

func plain(*figures, bool) *Problem { return nil }

func times(factor float64) model {
	return func(f *figures, _ bool) *Problem {
		f.Timed = time.Duration(factor * float64(f.Timed))
		return nil
	}
}

func modelSide(name string, contender int, m model) *side {
	run := func(_ Benchmark, _ context.Context, options Options) (Sample, error) {
		f := figures{Ops: options.Ops, Timed: time.Duration(options.Ops) * time.Microsecond, Threads: 2, Stops: 1, Headroom: 4 << 20}
		f.Shared = slices.Contains(options.orders, "share")
		if problem := m(&f, f.Shared); problem != nil {
			return Sample{}, problem
		}
		f.CPU, f.Wall = cmp.Or(f.CPU, f.Timed), f.Timed
		return newSample(f, nil), nil
	}
	once, _ := run(Benchmark{}, nil, Options{Ops: 1})
	s := newSide(Found{Benchmark: Benchmark{Name: name}, Sample: once}, contender, name)
	s.run = run
	return s
}

func TestAMatchGivesTheAnswerOfGoTest(t *testing.T) {
	for name, c := range map[string]struct {
		other       model
		method      method
		least, most float64 // of its time over the plain base's; 0 for no ratio
		kind        paired.Kind
		warning     string
	}{
		"plain": {other: times(1.3), method: together, least: 1.3, most: 1.3},
		"on a busy machine": {func(f *figures, shared bool) *Problem {
			if !shared {
				f.CPU, f.Timed = f.Timed, 3*f.Timed
			}
			return nil
		}, together, 1, 1, paired.Advice, ""},
		"a late cost": {func(f *figures, _ bool) *Problem {
			f.Timed += time.Duration(f.Ops/300_000) * 150 * time.Millisecond
			return nil
		}, together, 1.3, 1.5, paired.Advice, "in a long run"},
		"a timed set-up": {func(f *figures, _ bool) *Problem {
			f.Timed += 50 * time.Millisecond
			return nil
		}, together, 1.02, 1.05, paired.Advice, "in a long run"},
		"a slow first use": {func(f *figures, _ bool) *Problem {
			if f.Timed *= 3; f.Ops == 1 {
				f.Timed += 250 * time.Millisecond
			}
			return nil
		}, together, 3, 3, paired.Advice, ""},
		"parallel work": {func(f *figures, shared bool) *Problem {
			if f.Goroutines = 1; shared {
				f.Timed += f.Timed / 50
			}
			return nil
		}, alternating, 1, 1, paired.Advice, "other goroutines"},
		"a late sleep": {func(f *figures, shared bool) *Problem {
			if f.Asleep = time.Duration(f.Ops/500_000) * 100 * time.Millisecond; !shared {
				f.Timed, f.Asleep = f.Timed+f.Asleep, 0
			}
			return nil
		}, alternating, 1.1, 1.2, paired.Advice, "sleeps"},
		"a cache that is too small for two": {func(f *figures, shared bool) *Problem {
			if shared {
				f.Timed += f.Timed / 10
			}
			return nil
		}, alternating, 1, 1, paired.Advice, "another speed"},
		"a need for two threads": {func(f *figures, shared bool) *Problem {
			if f.Timed *= 5; shared {
				return &Problem{What: "skips", Cause: Skips}
			}
			return nil
		}, alternating, 5, 5, paired.Advice, "on a shared CPU it skips"},
		"work for the collector": {func(f *figures, _ bool) *Problem {
			f.Bytes, f.Scanned = 500*int64(f.Ops), 1<<20
			return nil
		}, alternating, 1, 1, paired.Advice, "garbage collector"},
		"an empty loop": {times(0.0003), together, 0.0003, 0.0003, paired.Unjudged, "empty loop"},
		"a cost that grows with b.N": {func(f *figures, _ bool) *Problem {
			f.Timed = time.Duration(f.Ops * f.Ops)
			return nil
		}, together, 0, 0, paired.Unjudged, "grows with b.N"},
		"no loop": {func(f *figures, _ bool) *Problem {
			f.Timed = time.Microsecond
			return nil
		}, together, 0, 0, paired.Unjudged, "must loop"},
		"a late failure": {func(f *figures, _ bool) *Problem {
			if f.Ops > 500_000 {
				return &Problem{What: "fails"}
			}
			return nil
		}, alternating, 0, 0, paired.Broken, "fails"},
	} {
		m := &match{method: together, benchtime: time.Second, progress: func() {}}
		m.sides = []*side{modelSide("base", 0, plain), modelSide("other", 1, c.other)}
		if err := m.play(t.Context(), time.Millisecond); err != nil {
			t.Fatal(name, err)
		}
		factor, warnings := 0.0, m.warnings
		if m.measurement != nil {
			factor, warnings = 1/m.measurement.Judge(1, 1, 0.01).Ratio, append(warnings, m.doubts()...)
		}
		warned := slices.ContainsFunc(warnings, func(w paired.Warning) bool {
			return w.Kind == c.kind && w.Name == "other" && strings.Contains(w.Text, c.warning)
		})
		if m.method != c.method || factor < 0.999*c.least || factor > 1.001*c.most || math.IsNaN(factor) || warned != (c.warning != "") {
			t.Errorf("%s: %s gave %v times the time, with the warnings %v", name, m.method, factor, warnings)
		}
	}
}

func TestASetUpsAllocationsAreNotAnOperations(t *testing.T) {
	for more, want := range []paired.Standing{paired.Passes, paired.Fails} {
		allocating := func(slowness time.Duration, each int) model {
			return func(f *figures, _ bool) *Problem {
				f.Timed, f.Allocs = slowness*f.Timed, int64(500+each*f.Ops)
				return nil
			}
		}
		m := &match{method: together, benchtime: time.Second, progress: func() {}}
		m.sides = []*side{modelSide("base", 0, allocating(50, 0)), modelSide("other", 1, allocating(100, more))}
		if err := m.play(t.Context(), time.Millisecond); err != nil {
			t.Fatal(err)
		}
		if got := m.measurement.Judge(1, 1, 0.01).Allocations; got != want {
			t.Errorf("with %d more, got %v", more, got)
		}
	}
}

func TestASuiteMeasuresAgainOnlyWhatIsOpen(t *testing.T) {
	s := &schedule{Terms: paired.Terms{Budget: time.Hour, Gate: paired.Gate{Time: true, Allowed: 0.05}}, start: time.Now()}
	for _, factors := range [][]float64{{1, 1, 1}, {1, 1.1, 1.2}, {2, 2, 2}} {
		m := &match{method: together, benchtime: time.Second, progress: func() {}, measurement: new(paired.Measurement)}
		m.sides = []*side{modelSide("base", 0, plain), modelSide("other", 1, times(1.5))}
		for _, factor := range factors {
			m.measurement.Rounds = append(m.measurement.Rounds, paired.Round{{Ops: 1, Seconds: 1}, {Ops: 1, Seconds: factor}})
		}
		s.matches = append(s.matches, m)
	}
	if err := s.settleOpen(t.Context(), time.Second); err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1, 1.5, 2} {
		if got := 1 / s.findings(s.matches[i])[0].Ratio; math.Abs(got-want) > 1e-4 {
			t.Errorf("match %d: got %v", i, got)
		}
	}
}

func TestOnlyALayoutThatIsAlwaysFarOffIsLeftOut(t *testing.T) {
	const layouts, rounds = 20, 60
	for name, c := range map[string]struct {
		isSlow      func(round int) bool
		wantLayouts int
	}{
		"a freak layout":       {func(round int) bool { return round%layouts == 7 }, layouts - 1},
		"a rare cost":          {func(round int) bool { return round%17 == 0 }, layouts},
		"many slow layouts":    {func(round int) bool { return round%2 == 0 }, layouts},
		"three freak layouts":  {func(round int) bool { return round%layouts < 3 }, layouts - 2},
		"no difference at all": {func(int) bool { return false }, layouts},
	} {
		m, measurement := new(match), &paired.Measurement{Layouts: layouts}
		for i := range rounds {
			other := 100 + float64(i%7)
			if c.isSlow(i) {
				other *= 1.5
			}
			r := round{{Metrics: map[string]float64{"ns/op": 100}}, {Metrics: map[string]float64{"ns/op": other}}}
			m.taken, measurement.Rounds = append(m.taken, r), append(measurement.Rounds, r.costs())
		}
		m.dropFreakLayouts(measurement)
		if want := c.wantLayouts * rounds / layouts; measurement.Layouts != c.wantLayouts || len(m.taken) != want || len(measurement.Rounds) != want {
			t.Errorf("%s: %d rounds in %d layouts are left", name, len(m.taken), measurement.Layouts)
		}
		if name == "a freak layout" && measurement.Mean(1).Seconds > 104e-9 {
			t.Errorf("%s: other rounds were left out", name)
		}
	}
}
