// Package run executes the units of a plan: on several threads, as a whole or
// a shard, from the start or from where an earlier run stopped.
package run

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Tally is how far a run has got. Units are handed out in order, so it stays
// small however many there are: all below Next are in Sum, except the Pending.
type Tally struct {
	Next    int
	Pending []int // begun but not finished, in ascending order
	Sum     uint64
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

// Count returns the plan's total. With one job and nobody watching it is
// Plan.Sum, the path that the benchmarks time. A single unit may be a whole
// board, which does not heed ctx, so that is left to Do.
func (r Run) Count(ctx context.Context) (uint64, error) {
	if r.Jobs == 1 && r.Report == nil && r.From.Next == 0 && r.Plan.Units > 1 {
		return r.Plan.Sum(ctx)
	}
	tally, err := r.Do(ctx)
	if err != nil {
		return 0, err
	}
	return tally.Sum, nil
}

// stopWait is how long a run that has been stopped waits for its workers. One
// that does not heed its context is left to end alone, and its unit stays pending.
const stopWait = 500 * time.Millisecond

// Do runs the units that From lacks. Even with an error, the tally that it
// returns is exact, and another run can go on from it.
func (r Run) Do(ctx context.Context) (Tally, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	queue := newQueue(r.Plan.Units, r.From)
	workers, workersCtx := errgroup.WithContext(ctx)
	for range min(r.Jobs, r.Plan.Units-r.From.Done()) {
		workers.Go(func() error { return queue.drain(workersCtx, r.Plan.NewWorker()) })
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
			return queue.snapshot(), err
		case <-reportTime:
			err = r.Report(queue.snapshot())
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	stop()
	select {
	case <-finished:
	case <-time.After(stopWait):
	}
	return queue.snapshot(), err
}

// A queue hands out units and keeps the tally.
type queue struct {
	mu    sync.Mutex
	units int
	retry []int // pending units of an earlier run that no worker has taken yet
	tally Tally
}

func newQueue(units int, from Tally) *queue {
	q := &queue{units: units, retry: from.Pending, tally: from}
	q.tally.Pending = slices.Clone(from.Pending)
	return q
}

// drain works on units until none is left. An abandoned unit stays pending.
func (q *queue) drain(ctx context.Context, work unit.Worker) error {
	for ctx.Err() == nil {
		index, ok := q.take()
		if !ok {
			return nil
		}
		count, err := work(ctx, index)
		if err != nil {
			return err
		}
		q.finish(index, count)
	}
	return ctx.Err()
}

func (q *queue) take() (index int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case len(q.retry) > 0:
		index, q.retry = q.retry[0], q.retry[1:]
	case q.tally.Next < q.units:
		index = q.tally.Next
		q.tally.Next++
		q.tally.Pending = append(q.tally.Pending, index)
	default:
		return 0, false
	}
	return index, true
}

func (q *queue) finish(index int, count uint64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at, _ := slices.BinarySearch(q.tally.Pending, index)
	q.tally.Pending = slices.Delete(q.tally.Pending, at, at+1)
	q.tally.Sum += count
}

func (q *queue) snapshot() Tally {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := q.tally
	t.Pending = slices.Clone(t.Pending)
	return t
}
