// Package paired tells small differences in speed from noise. Contenders take
// turns at short slices of the same count, in random order, so that each is
// compared with what the others did in the same few milliseconds.
//
//   - A turn is one slice from every contender.
//   - A lap is the turns that make up one count.
//   - A round is a stretch of laps, or of parts of one, on one link layout.
//
// Each round gives a ratio, and the spread between rounds gives the interval.
// The clock alone ends a run. To stop as soon as the result looks clear would
// raise the share of false alarms.
package paired

import (
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/worker"
)

// The defaults of a comparison.
const (
	DefaultBudget    = 10 * time.Second
	DefaultPrecision = 0.01
)

const (
	// fewestRounds are run even if they overrun the budget: fewer give no useful interval.
	fewestRounds = 3
	// usualRounds is the fewest that are planned when there is a choice.
	usualRounds = 10
	// checkedN is the size up to which all totals are checked before any timing.
	checkedN = 9
)

// Rounds is the most rounds that a budget is divided into. It grows with the
// budget, because only more layouts can average out the luck of each.
func Rounds(budget time.Duration) int { return int(min(max(2*budget/time.Second, usualRounds), 200)) }

// A Lineup returns the contenders' runners for a round, and a function that ends them.
type Lineup func(ctx context.Context, round int) (runners []worker.Runner, stop func(), err error)

// Fixed returns the lineup that has the same runners in every round.
func Fixed(runners ...worker.Runner) Lineup {
	return func(context.Context, int) ([]worker.Runner, func(), error) { return runners, func() {}, nil }
}

// A Trial says what to compare. The first contender is the base.
type Trial struct {
	N      int
	Names  []string
	Lineup Lineup
	Budget time.Duration
	// Overrun, if set, is told the expected time when even the fewest rounds exceed the budget.
	Overrun func(expected time.Duration)
	// Progress, if set, is called between turns.
	Progress func(spent, expected time.Duration)
}

// A Measurement is the timings of a trial.
type Measurement struct {
	Method Method
	Rounds []Round
	Turns  int
	Spent  time.Duration
	// Covered is the share of the board's units that were run. At 1, the total was checked too.
	Covered float64
}

// A Round is the timings on one layout.
type Round struct {
	// Counts is how many counts the round amounts to. For a sample of units it is a fraction.
	Counts float64
	// Seconds is each contender's time for that many counts.
	Seconds []float64
	// Laps holds the same times slice by slice, unless the units were sampled.
	Laps []Lap
}

// A Lap holds the turns of one count. A turn holds the seconds of each contender.
type Lap [][]float64

// A session is a trial that is under way.
type session struct {
	Trial
	schedule
	subjects []*slicing.Subject
	start    time.Time
	turns    int
	runsLeft []int // of a sampled count: the runs that are still to be drawn
}

// Measure runs the trial on one thread.
func (t Trial) Measure(ctx context.Context) (*Measurement, error) {
	// With a second thread, the collector would work for free.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	s := &session{Trial: t, start: time.Now()}
	ledger := slicing.Ledger{}
	for _, name := range t.Names {
		s.subjects = append(s.subjects, &slicing.Subject{Name: name, N: t.N, Ledger: ledger})
	}
	if err := s.withRunners(ctx, 0, s.pilot); err != nil {
		return nil, err
	}
	if s.expected > 2*t.Budget && t.Overrun != nil {
		t.Overrun(s.expected)
	}

	m := &Measurement{Method: s.method, Covered: 1}
	for index := range s.rounds {
		left := t.Budget - time.Since(s.start)
		if left <= 0 && index >= fewestRounds {
			break
		}
		end := time.Now().Add(left / time.Duration(s.rounds-index))
		err := s.withRunners(ctx, index, func(ctx context.Context) error {
			round, err := s.round(ctx, end)
			m.Rounds = append(m.Rounds, round)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if split := s.subjects[0].Split; s.method == Sampled {
		m.Covered = float64(len(ledger[split])) / float64(split.Units)
	}
	m.Turns = s.turns
	m.Spent = time.Since(s.start)
	return m, nil
}

// withRunners calls work while the subjects have the runners of a round.
func (s *session) withRunners(ctx context.Context, round int, work func(context.Context) error) error {
	runners, stop, err := s.Lineup(ctx, round)
	if err != nil {
		return err
	}
	defer stop()
	for i, subject := range s.subjects {
		subject.Runner = runners[i]
	}
	// An untimed first answer shows that a new process has finished starting.
	if _, err := s.turn(ctx, func(int) worker.Slice { return worker.Slice{N: min(s.N, 6), Calls: 1} }); err != nil {
		return err
	}
	return work(ctx)
}

// turn runs one slice of each contender, in random order, and returns their
// seconds. A slice of several whole counts gives the seconds of one.
func (s *session) turn(ctx context.Context, sliceOf func(contender int) worker.Slice) ([]float64, error) {
	seconds := make([]float64, len(s.subjects))
	for _, i := range rand.Perm(len(s.subjects)) {
		slice := sliceOf(i)
		elapsed, err := s.subjects[i].Run(ctx, slice)
		if err != nil {
			return nil, err
		}
		seconds[i] = elapsed.Seconds() / float64(max(slice.Calls, 1))
	}
	if s.Progress != nil {
		spent := time.Since(s.start)
		s.Progress(spent, max(spent, s.expected, s.Budget))
	}
	return seconds, nil
}
