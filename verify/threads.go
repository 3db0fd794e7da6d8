package verify

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Threads on one CPU meet only when the system takes it from one of them in the
// middle of a unit. So this check does not count rounds. It counts overlaps:
// units during which another unit began.

const (
	severalThreads = 4
	// longRound is the time of a count that a system will interrupt a few times.
	longRound = 15 * time.Millisecond
	// A user's rung is counted again until it has had both addedOverlaps and addedTime, or for mostTime.
	addedOverlaps = 60
	addedTime     = 200 * time.Millisecond
	mostTime      = 5 * time.Second
)

// threads counts on several threads, however few CPUs there are. The rung is right on one.
func (c *checker) threads(s subject) finding {
	if s.Whole {
		return finding{} // its driver lets only one thread in
	}
	wantedOverlaps, wantedTime := int64(1), time.Duration(0)
	if s.Added {
		wantedOverlaps, wantedTime = addedOverlaps, addedTime
	}
	var meter overlapMeter
	first, start := min(alwaysN, s.WholeN), time.Now()
	for n := first; ; {
		began := time.Now()
		if err := c.total(s, n, severalThreads, meter.attach); err != nil {
			return failure(n, onSeveralThreads(err))
		}
		overlaps, spent := meter.overlaps.Load(), time.Since(start)
		switch {
		case time.Since(began) < longRound && n < min(s.WholeN, defaultMaxN):
			n++
		case meter.mostUnits < 2:
			return finding{}.lacking(threadsCheck, "it has only one unit at N=%d..%d, so threads have nothing to share", first, n)
		case overlaps == 0 && spent > mostTime:
			return finding{}.lacking(threadsCheck, "its units at N=%d..%d never ran at the same time", first, n)
		case overlaps >= wantedOverlaps && spent >= wantedTime || spent > mostTime:
			return passed("totals on %d threads for N=%d..%d", severalThreads, first, n)
		}
	}
}

const sharedState = "The likely cause is shared state, such as a package variable: keep it in locals, or in each worker"

// onSeveralThreads explains the failure of a rung that is right on one thread.
func onSeveralThreads(err error) error {
	return fmt.Errorf("it is right on one thread, but on several threads %s. %s", describe(err), sharedState)
}

// An overlapMeter watches the workers of some plans.
type overlapMeter struct {
	begun, overlaps atomic.Int64
	mostUnits       int
}

func (m *overlapMeter) attach(plan *unit.Plan) {
	m.mostUnits = max(m.mostUnits, plan.Units)
	newWorker := plan.NewWorker
	plan.NewWorker = func() unit.Worker {
		work := newWorker()
		return func(ctx context.Context, index int) (uint64, error) {
			number := m.begun.Add(1)
			count, err := work(ctx, index)
			if m.begun.Load() != number {
				m.overlaps.Add(1)
			}
			return count, err
		}
	}
}
