package timing

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A model is a runner that takes no time, and reports what its costs add up to.
type model struct {
	scheme      string
	setUp, unit time.Duration
	// jump is paid by a unit that does not follow the one before it.
	jump time.Duration
	// shared is a set-up that serves a group of consecutive units.
	shared time.Duration
	// shift is added to the count of unit 7 of the large board, and taken from unit 8 if it is hidden.
	shift  uint64
	hidden bool
	// recall, if set, is all that a unit of the large board takes after its first time.
	recall time.Duration
	seen   [modelUnits]bool
	// speed, if set, scales every time.
	speed func(time.Duration) time.Duration
	next  int
}

const modelN, modelUnits, groupUnits = 12, 100, 20

func (m *model) count() time.Duration {
	return m.setUp + modelUnits*m.unit + modelUnits/groupUnits*m.shared
}

func (m *model) Run(_ context.Context, s worker.Slice) (worker.Result, error) {
	r := worker.Result{Scheme: m.scheme, Units: modelUnits}
	switch {
	case s.N < modelN:
		r.Elapsed = time.Duration(s.Calls) * time.Microsecond
	case m.recall > 0:
		r.Elapsed = time.Duration(s.Calls) * m.recall * modelUnits
	default:
		r.Elapsed = time.Duration(s.Calls) * m.count()
	}
	for range s.Calls {
		r.Counts = append(r.Counts, Published(s.N))
	}
	if s.Begin {
		r.Elapsed += m.setUp
		m.next = 0
	}
	for index := s.From; index < s.To; index++ {
		if m.recall > 0 && m.seen[index] {
			r.Elapsed += m.recall
		} else {
			r.Elapsed += m.unit
		}
		m.seen[index] = true
		if index != m.next && index != 0 {
			r.Elapsed += m.jump
		}
		if index%groupUnits == 0 || index != m.next {
			r.Elapsed += m.shared
		}
		m.next = index + 1
		count := Published(s.N) / modelUnits
		if index == 7 {
			count += m.shift
		} else if index == 8 && m.hidden {
			count -= m.shift
		}
		r.Counts = append(r.Counts, count)
	}
	if m.speed != nil {
		r.Elapsed = m.speed(r.Elapsed)
	}
	return r, nil
}

// runSchedule runs the schedule that a budget gives, in rounds that are as short as they can be.
func runSchedule(t *testing.T, base, other *model) (*Outcome, error) {
	s := &session{Trial: Trial{N: modelN, Budget: paired.DefaultBudget, Lineup: Fixed(base, other)}}
	known := KnownCounts{}
	s.subjects = []*Subject{{Name: "a", N: modelN, Known: known}, {Name: "b", N: modelN, Known: known}}
	if err := s.pilot(t.Context()); err != nil {
		return nil, err
	}
	outcome := &Outcome{Measurement: new(paired.Measurement), Subjects: s.subjects, Method: s.method}
	for range modelUnits { // enough to draw every run
		round, err := s.round(t.Context(), time.Time{})
		if err != nil {
			return nil, err
		}
		outcome.Rounds = append(outcome.Rounds, round)
	}
	return outcome, nil
}

func TestEveryMethodFindsTheRatioOfWholeCounts(t *testing.T) {
	const us, ms = time.Microsecond, time.Millisecond
	for _, test := range []struct {
		want        paired.Method
		base, other model
	}{
		{Whole, model{setUp: 20 * us, unit: us}, model{unit: us}},
		{Sliced, model{setUp: 5 * ms, unit: 100 * us}, model{unit: 100 * us}},
		{Whole, model{scheme: "another", setUp: time.Second, unit: 70 * ms}, model{unit: 50 * ms}},
		{Sampled, model{setUp: 3 * time.Second, unit: 50 * ms}, model{unit: 50 * ms, jump: time.Second}},
		{Sliced, model{unit: 100 * us, shared: 100 * us}, model{unit: 100 * us}},
		{Sampled, model{unit: 50 * ms, shared: 50 * ms}, model{unit: 50 * ms}},
	} {
		m, err := runSchedule(t, &test.base, &test.other)
		if err != nil {
			t.Fatal(err)
		}
		truth := test.base.count().Seconds() / test.other.count().Seconds()
		if got := m.Judge(1, 1, 0.01).Ratio; m.Method != test.want || math.Abs(got/truth-1) > 1e-6 {
			t.Errorf("%+v: got %s with a ratio of %.4f, want %.4f", test, m.Method, got, truth)
		}
		if got := m.Mean(0).Seconds; math.Abs(got/test.base.count().Seconds()-1) > 1e-6 || m.Warnings() != nil {
			t.Errorf("%+v: a count is said to take %g s, with the warnings %q", test, got, m.Warnings())
		}
	}
}

func TestThePilotDoesNotChargeItsOwnJumps(t *testing.T) {
	m := &model{unit: time.Millisecond, jump: time.Second}
	subject := NewSubject("a", modelN, m)
	if err := subject.Pilot(t.Context(), time.Hour, 0); err != nil || subject.Count.Round(time.Microsecond) != m.count() {
		t.Errorf("got %v and %v, want %v", subject.Count, err, m.count())
	}
}

func TestAStallDoesNotMisleadThePilot(t *testing.T) {
	stall := 50 * time.Millisecond
	m := &model{unit: time.Microsecond, speed: func(elapsed time.Duration) time.Duration {
		elapsed, stall = elapsed+stall, 0
		return elapsed
	}}
	subject := NewSubject("a", modelN, m)
	if err := subject.timeWhole(t.Context()); err != nil || subject.Count != m.count() {
		t.Errorf("got %v and %v, want %v", subject.Count, err, m.count())
	}
}

func TestSlicesLastLongerWhereThereIsMuchGarbage(t *testing.T) {
	for garbage, want := range map[float64]int{1 << 20: 1, 1 << 30: 2} {
		const count = 20 * time.Millisecond
		subjects := []*Subject{{Count: count, Split: Split{Units: 1}}, {Count: count, Split: Split{Units: 1}, Garbage: garbage}}
		if got := newSchedule(subjects, paired.DefaultBudget).calls; !slices.Equal(got, []int{want, want}) {
			t.Errorf("%g bytes a second: a slice has %v counts, want %d", garbage, got, want)
		}
	}
}

func TestOnlyASolverThatRemembersIsWarnedOf(t *testing.T) {
	for _, unit := range []time.Duration{100 * time.Microsecond, 50 * time.Millisecond} {
		m, err := runSchedule(t, &model{unit: unit}, &model{unit: unit, recall: unit / 100})
		if err != nil {
			t.Fatal(err)
		}
		if got := paired.Sentences(warnings(m.Subjects, m.Measurement)); len(got) != 1 || !strings.Contains(got[0], "first count of b ") {
			t.Errorf("units of %v: got %q", unit, got)
		}
	}
}

func TestADroppedRoundLeavesNoSlices(t *testing.T) {
	subject := new(Subject)
	next := 0.0
	round := forgettingDropped([]*Subject{subject}, func(context.Context, int, time.Time) (paired.Round, error) {
		next++
		subject.times = append(subject.times, next)
		return nil, nil
	})
	for _, index := range []int{0, 0, 1, 2, 2, 2, 3} {
		round(t.Context(), index, time.Time{})
	}
	if !slices.Equal(subject.times, []float64{2, 3, 6, 7}) {
		t.Errorf("got %v", subject.times)
	}
}

// A machine that slows to half its speed during the run must favour no benchmark.
func TestDriftDropsOutOfTheSamples(t *testing.T) {
	const samples = 10
	var clock time.Duration
	slowing := func(elapsed time.Duration) time.Duration {
		if runtime.GOMAXPROCS(0) != 1 {
			t.Error("a slice runs with more than one thread")
		}
		elapsed += time.Duration(float64(elapsed) * clock.Seconds() / 45)
		clock += elapsed
		return elapsed
	}
	var all []Benchmark
	for i, unit := range []time.Duration{1000, 1030, 3000} {
		name := "abc"[i : i+1]
		all = append(all, Benchmark{results.Key{Name: name}, NewSubject(name, modelN, &model{unit: unit * time.Microsecond, speed: slowing})})
	}
	set, _, err := Sampling{Samples: samples, SampleTime: time.Second}.Take(t.Context(), all)
	if err != nil {
		t.Fatal(err)
	}
	var recorded string
	for _, sample := range set.Samples {
		recorded += sample.Name
	}
	if recorded != strings.Repeat("abc", samples) {
		t.Errorf("the samples are recorded as %s", recorded)
	}
	timings := set.Timings()
	for i, want := range map[int]float64{1: 1 / 1.03, 2: 1.0 / 3} {
		gain := timings[all[i].Key].Over(timings[all[0].Key])
		if !gain.Significant || math.Abs(gain.Ratio/want-1) > 0.003 {
			t.Errorf("%s: got %+v, want a ratio of %.4f", all[i].Name, gain, want)
		}
	}
}

var garbage []byte

func TestASliceIsChargedItsOwnAllocationsAndItsSleep(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const size, naps, nap = 1 << 20, 50, time.Millisecond
	cost := worker.Measure(func() {
		for range 100 {
			garbage = make([]byte, size)
		}
	})
	// The runtime may allocate a little for its collector.
	if cost.Allocs < 100 || cost.Allocs > 150 || cost.Bytes/size != 100 {
		t.Errorf("100 MiB in 100 pieces: got %+v", cost)
	}
	// On a busy machine a single nap can pass while the thread waits for its CPU, and is then no sleep.
	cost = worker.Measure(func() {
		for range naps {
			time.Sleep(nap)
		}
	})
	if cost.Elapsed < naps*nap/2 {
		t.Errorf("%d sleeps of %v: got %+v", naps, nap, cost)
	}
}

func TestWrongUnitsStopTheRun(t *testing.T) {
	for _, unit := range []time.Duration{100 * time.Microsecond, 50 * time.Millisecond} {
		_, err := runSchedule(t, &model{unit: unit}, &model{unit: unit, shift: 1, hidden: true})
		if err == nil || !strings.Contains(err.Error(), "of N=12, where") {
			t.Errorf("two errors that cancel: got %v", err)
		}
		_, err = runSchedule(t, &model{unit: unit, shift: 1}, &model{unit: unit, shift: 1})
		if err == nil || !strings.Contains(err.Error(), "counts 14201 for N=12") {
			t.Errorf("an error that both share: got %v", err)
		}
	}
}

func TestEveryRoundHasItsOwnRunnersAndEndsThem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	running, last := 0, -1
	lineup := func(_ context.Context, round int) ([]worker.Runner, func(), error) {
		running++
		last = round
		if round == 2 {
			cancel()
		}
		return []worker.Runner{&model{unit: 1}, &model{unit: 1}}, func() { running-- }, nil
	}
	_, err := Trial{N: modelN, Names: []string{"a", "b"}, Lineup: lineup, Budget: time.Millisecond}.Measure(ctx)
	if !errors.Is(err, context.Canceled) || running != 0 || last != 2 {
		t.Errorf("got %v after round %d, with %d lineups left running", err, last, running)
	}
}
