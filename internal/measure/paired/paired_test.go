package paired

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/worker"
	"github.com/nqueens/nqueens/verify"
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
	next   int
}

const modelN, modelUnits, groupUnits = 12, 100, 20

func (m *model) count() time.Duration {
	return m.setUp + modelUnits*m.unit + modelUnits/groupUnits*m.shared
}

func (m *model) Run(_ context.Context, s worker.Slice) (worker.Result, error) {
	published, _ := verify.Published(s.N)
	r := worker.Result{Scheme: m.scheme, Units: modelUnits, Elapsed: time.Duration(s.Calls) * m.count()}
	for range s.Calls {
		r.Counts = append(r.Counts, published.Total)
	}
	if s.Begin {
		r.Elapsed += m.setUp
		m.next = 0
	}
	for index := s.From; index < s.To; index++ {
		r.Elapsed += m.unit
		if index != m.next {
			r.Elapsed += m.jump
		}
		if index%groupUnits == 0 || index != m.next {
			r.Elapsed += m.shared
		}
		m.next = index + 1
		count := published.Total / modelUnits
		if index == 7 {
			count += m.shift
		} else if index == 8 && m.hidden {
			count -= m.shift
		}
		r.Counts = append(r.Counts, count)
	}
	return r, nil
}

// runSchedule runs the schedule that a budget gives, in rounds that are as short as they can be.
func runSchedule(t *testing.T, budget time.Duration, models ...*model) (*Measurement, error) {
	s := &session{Trial: Trial{N: modelN, Budget: budget}}
	ledger := slicing.Ledger{}
	for i, m := range models {
		s.subjects = append(s.subjects, &slicing.Subject{Name: "ab"[i : i+1], N: modelN, Runner: m, Ledger: ledger})
	}
	if err := s.pilot(t.Context()); err != nil {
		return nil, err
	}
	m := &Measurement{Method: s.method}
	for range modelUnits { // enough to draw every run
		round, err := s.round(t.Context(), time.Time{})
		if err != nil {
			return nil, err
		}
		m.Rounds = append(m.Rounds, round)
	}
	return m, nil
}

func TestEveryMethodFindsTheRatioOfWholeCounts(t *testing.T) {
	const us, ms = time.Microsecond, time.Millisecond
	for _, test := range []struct {
		want        Method
		base, other model
	}{
		{Whole, model{setUp: 20 * us, unit: us}, model{unit: us}},
		{Sliced, model{setUp: 5 * ms, unit: 100 * us}, model{unit: 100 * us}},
		{Whole, model{scheme: "another", setUp: time.Second, unit: 70 * ms}, model{unit: 50 * ms}},
		{Sampled, model{setUp: 3 * time.Second, unit: 50 * ms}, model{unit: 50 * ms, jump: time.Second}},
		{Sliced, model{unit: 100 * us, shared: 100 * us}, model{unit: 100 * us}},
		{Sampled, model{unit: 50 * ms, shared: 50 * ms}, model{unit: 50 * ms}},
	} {
		m, err := runSchedule(t, DefaultBudget, &test.base, &test.other)
		if err != nil {
			t.Fatal(err)
		}
		truth := test.base.count().Seconds() / test.other.count().Seconds()
		if got := m.Ratio(1).Ratio; m.Method != test.want || math.Abs(got/truth-1) > 1e-6 {
			t.Errorf("%+v: got %s with a ratio of %.4f, want %.4f", test, m.Method, got, truth)
		}
		if got := m.Seconds(0); math.Abs(got/test.base.count().Seconds()-1) > 1e-6 {
			t.Errorf("%+v: a count is said to take %g s", test, got)
		}
	}
}

func TestThePilotChargesASharedSetUpOnceAGroup(t *testing.T) {
	m := &model{unit: time.Millisecond, shared: time.Second}
	subject := slicing.Subject{N: modelN, Runner: m, Ledger: slicing.Ledger{}}
	if err := subject.Pilot(t.Context(), time.Hour); err != nil || subject.Count.Round(time.Microsecond) != m.count() {
		t.Errorf("got %v and %v, want %v", subject.Count, err, m.count())
	}
}

func TestWrongUnitsStopTheRun(t *testing.T) {
	for _, unit := range []time.Duration{100 * time.Microsecond, 50 * time.Millisecond} {
		_, err := runSchedule(t, DefaultBudget, &model{unit: unit}, &model{unit: unit, shift: 1, hidden: true})
		if err == nil || !strings.Contains(err.Error(), "of N=12, where") {
			t.Errorf("two errors that cancel: got %v", err)
		}
		_, err = runSchedule(t, DefaultBudget, &model{unit: unit, shift: 1}, &model{unit: unit, shift: 1})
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
