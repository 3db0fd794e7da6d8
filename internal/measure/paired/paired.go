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
