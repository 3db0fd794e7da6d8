// Package paired tells small differences in speed from noise. It is given
// things that can be run, the contenders, and knows nothing of what they do.
//
//   - A slice is a short piece of one contender's work.
//   - A turn is a slice from each, in random order, so all meet the same machine.
//   - A round is a stretch of turns, on one link layout.
//
// The ratio is that of the mean times, and the spread between rounds gives its
// interval. The clock alone ends a run. To stop as soon as the result looks
// clear would raise the share of false alarms.
package paired

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"time"
)

// The defaults of a comparison.
const (
	DefaultBudget    = 10 * time.Second
	DefaultPrecision = 0.01
)

const (
	// FewestRounds are run even if they overrun the budget: fewer give no useful interval.
	FewestRounds = 3
	// UsualRounds is the fewest that are planned when there is a choice.
	UsualRounds = 10
)

// Rounds is the most rounds that a budget is divided into. It grows with the
// budget, because only more layouts can average out the luck of each.
func Rounds(budget time.Duration) int { return int(min(max(2*budget/time.Second, UsualRounds), 200)) }

// A Cost is what some operations took together. Ops may be a fraction.
type Cost struct{ Ops, Seconds, Allocs, Bytes float64 }

// Add adds another cost to c.
func (c *Cost) Add(other Cost) {
	c.Ops += other.Ops
	c.Seconds += other.Seconds
	c.Allocs += other.Allocs
	c.Bytes += other.Bytes
}

// Times returns the cost of factor times as much work.
func (c Cost) Times(factor float64) Cost {
	return Cost{factor * c.Ops, factor * c.Seconds, factor * c.Allocs, factor * c.Bytes}
}

// A Round holds each contender's cost in one round. The first is the base.
type Round []Cost

// atBaseOps returns a contender's cost for as many operations as the base made.
func (r Round) atBaseOps(contender int) Cost { return r[contender].Times(r[0].Ops / r[contender].Ops) }

// A Trial is a measurement that is yet to be made.
type Trial struct {
	Rounds int
	Fewest int           // rounds that are run even past the budget, if more than FewestRounds
	Budget time.Duration // for all rounds together; 0 for no limit
	// Round measures until about the given end, and each contender at least once.
	// An index comes again if its round was dropped.
	Round func(ctx context.Context, index int, end time.Time) (Round, error)
}

// A Measurement is the costs that a trial found.
type Measurement struct {
	Rounds  []Round
	Spent   time.Duration // on those rounds
	Dropped int           // rounds in which the process was suspended
	// Layouts is the number of link layouts, if the rounds went through them in turn.
	Layouts int
	// Longest, if there is one, is a round in which what a set-up allocates hardly counts. It gives the allocations that are shown.
	Longest Round
	// EvenRounds, if there are any, had the same operations on all sides. Allocations are then compared by them.
	EvenRounds []Round
}

// Measure shares the budget among the rounds. A round in which the process was suspended is run again.
func (t Trial) Measure(ctx context.Context) (*Measurement, error) {
	m := new(Measurement)
	for len(m.Rounds) < t.Rounds {
		index, left := len(m.Rounds), t.Budget-m.Spent
		if t.Budget > 0 && left <= 0 && index >= max(t.Fewest, FewestRounds) {
			break
		}
		var round Round
		var took time.Duration
		err := m.Unsuspended(func() (err error) {
			start := time.Now()
			round, err = t.Round(ctx, index, start.Add(left/time.Duration(t.Rounds-index)))
			took = time.Since(start)
			return err
		})
		if err != nil {
			return nil, err
		}
		m.Rounds = append(m.Rounds, round)
		m.Spent += took
	}
	return m, nil
}

// Unsuspended calls work until one call has run without the process being suspended, and counts the others as dropped.
func (m *Measurement) Unsuspended(work func() error) error {
	const mostTries = 20
	for range mostTries {
		var err error
		if Uninterrupted(func() { err = work() }) || err != nil {
			return err
		}
		m.Dropped++
	}
	return errors.New("the process is suspended again and again, so nothing can be timed: let it run freely")
}

// Mean is a contender's mean cost for one operation.
func (m *Measurement) Mean(contender int) Cost {
	var sum Cost
	for _, round := range m.Rounds {
		sum.Add(round.atBaseOps(contender))
	}
	return sum.Times(1 / sum.Ops)
}

// Uninterrupted calls work, and reports whether the process ran throughout:
// it was not stopped, as by Ctrl-Z, and the machine did not sleep.
func Uninterrupted(work func()) bool {
	resumed := make(chan os.Signal, 1)
	notifyResumed(resumed)
	start := time.Now()
	work()
	end := time.Now()
	signal.Stop(resumed) // which waits for a signal that is on its way

	// While a machine sleeps, only the wall clock goes on. Round(0) selects it.
	slept := end.Round(0).Sub(start.Round(0)) - end.Sub(start)
	return len(resumed) == 0 && slept < time.Second
}

// Warnings returns a warning if any round was dropped.
func (m *Measurement) Warnings() []Warning {
	if m.Dropped == 0 {
		return nil
	}
	return []Warning{{Kind: Suspended, Text: fmt.Sprintf("The process was suspended while it measured. Rounds that were dropped, and run again: %d.", m.Dropped)}}
}

// TakeTurns runs the given number of slices of each contender, in random order
// within each turn. One with fewer slices sits out some turns, so that all
// start and finish together.
func TakeTurns(counts []int, run func(contender, slice int) error) error {
	turns := int64(slices.Max(counts))
	done := make([]int, len(counts))
	for turn := range turns {
		for _, i := range rand.Perm(len(counts)) {
			if int64(done[i])*turns > turn*int64(counts[i]) {
				continue // it is ahead of its share
			}
			if err := run(i, done[i]); err != nil {
				return err
			}
			done[i]++
		}
	}
	return nil
}

// Deal shares out the times of one contender's slices, like cards, so that every
// sample spans the whole run. That suits a judge that does not pair its
// samples, such as benchstat.
//
// The slices come in laps of the given number of parts, and there are at least as
// many laps as samples. A sample is the sum of its mean times for each part.
func Deal(seconds []float64, parts, samples int) []float64 {
	// The laps go round in a new order each time. A cost that comes at regular
	// intervals, as garbage collection does, would otherwise fall on the same samples.
	var order []int
	for len(order) < len(seconds)/parts {
		order = append(order, rand.Perm(samples)...)
	}
	dealt := make([]float64, samples)
	for part := range parts {
		sums, counts := make([]float64, samples), make([]float64, samples)
		for lap := range len(seconds) / parts {
			sample := (order[lap] + part) % samples
			sums[sample] += seconds[lap*parts+part]
			counts[sample]++
		}
		for sample := range dealt {
			dealt[sample] += sums[sample] / counts[sample]
		}
	}
	return dealt
}
