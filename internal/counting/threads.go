package counting

import (
	"cmp"
	"context"
	"math/big"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Tally is how far a run has got. Units are handed out in order, so it stays
// small however many there are: all below Next are in Sum, except the Pending.
type Tally struct {
	Next    int
	Pending []int    // handed out but not finished, in ascending order
	Sum     *big.Int // from N=29 it passes 64 bits; nil only in the zero Tally
}

// Done is the number of finished units.
func (t Tally) Done() int { return t.Next - len(t.Pending) }

// ReportInterval is the default time between two calls of a Run's Report.
const ReportInterval = 200 * time.Millisecond

// A Run is the work of adding up a plan.
type Run struct {
	Plan unit.Plan
	Jobs int   // the workers to start; see Workers
	From Tally // the work that is already done
	// Report, if set, is called on the goroutine of Do, at intervals
	// while the workers run. An error from it stops them.
	Report func(Tally) error
	Every  time.Duration // the interval; 0 for ReportInterval
}

// Count returns a total that fits 64 bits. With one job and nobody watching it
// is Plan.Sum, the path that the benchmarks time. A single unit may be a whole
// board, which does not heed ctx, so that is left to Do.
func (r Run) Count(ctx context.Context) (uint64, error) {
	if r.Jobs == 1 && r.Report == nil && r.From.Next == 0 && r.Plan.Units > 1 {
		return r.Plan.Sum(ctx)
	}
	tally, err := r.Do(ctx)
	if err != nil {
		return 0, err
	}
	return Uint64(tally.Sum)
}

// Uint64 returns a sum that fits 64 bits, or else unit.ErrOverflow.
func Uint64(sum *big.Int) (uint64, error) {
	if !sum.IsUint64() {
		return 0, unit.ErrOverflow
	}
	return sum.Uint64(), nil
}

// stopWait is how long a run that has been stopped waits for its workers. One
// that does not heed its context is left to end alone, and its unit stays pending.
const stopWait = 500 * time.Millisecond

// Do runs the units that From lacks. Even with an error, the tally that it
// returns is exact, and another run can go on from it.
func (r Run) Do(ctx context.Context) (Tally, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	jobs := min(r.Jobs, r.Plan.Units-r.From.Done())
	queue := newQueue(r.Plan, r.From, jobs)
	workers, workersCtx := errgroup.WithContext(ctx)
	for worker := range jobs {
		workers.Go(func() error { return queue.drain(workersCtx, worker) })
	}
	finished := make(chan error, 1)
	go func() { finished <- workers.Wait() }()

	var reportTime <-chan time.Time
	if r.Report != nil {
		reportTime = time.Tick(cmp.Or(r.Every, ReportInterval))
	}
	var err error
	for err == nil {
		select {
		case err = <-finished:
			return queue.tally(), err
		case <-reportTime:
			err = r.Report(queue.tally())
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	stop()
	select {
	case <-finished:
	case <-time.After(stopWait):
	}
	return queue.tally(), err
}
