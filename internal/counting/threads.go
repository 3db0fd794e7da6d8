package counting

import (
	"cmp"
	"context"
	"math/big"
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
	Pending []int    // handed out but not finished, in ascending order
	Sum     *big.Int // from N=29 it passes 64 bits; nil only in the zero Tally
}

// Done is the number of finished units.
func (t Tally) Done() int { return t.Next - len(t.Pending) }

// ReportInterval is the default time between two calls of a Summation's Report.
const ReportInterval = 200 * time.Millisecond

// A Summation is the work of adding up a plan.
type Summation struct {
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
func (s Summation) Count(ctx context.Context) (uint64, error) {
	if s.Jobs == 1 && s.Report == nil && s.From.Next == 0 && s.Plan.Units > 1 {
		return s.Plan.Sum(ctx)
	}
	tally, err := s.Do(ctx)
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
func (s Summation) Do(ctx context.Context) (Tally, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	jobs := min(s.Jobs, s.Plan.Units-s.From.Done())
	queue := newQueue(s.Plan, s.From, jobs)
	workers, workersCtx := errgroup.WithContext(ctx)
	for worker := range jobs {
		workers.Go(func() error { return queue.drain(workersCtx, worker) })
	}
	finished := make(chan error, 1)
	go func() { finished <- workers.Wait() }()

	var reportTime <-chan time.Time
	if s.Report != nil {
		reportTime = time.Tick(cmp.Or(s.Every, ReportInterval))
	}
	var err error
	for err == nil {
		select {
		case err = <-finished:
			return queue.tally(), err
		case <-reportTime:
			err = s.Report(queue.tally())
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

const (
	// maxPending bounds the units that are handed out at once, and so the size of a checkpoint.
	maxPending = MaxJobs
	// maxShare is the most units that a worker gets at once. Beside so many, their set-up is negligible.
	maxShare = 256
)

// A queue hands out units and adds up their counts. A worker gets a share of
// neighbouring units at a time, so that one set-up serves them all.
type queue struct {
	mu     sync.Mutex
	plan   unit.Plan
	retry  []int       // pending units of an earlier run that are in no share yet
	next   int         // the first unit that has never been handed out
	shares []unit.Span // by worker, which is counting the first unit of its share
	sum    *big.Int
}

func newQueue(plan unit.Plan, from Tally, workers int) *queue {
	sum := new(big.Int).Set(cmp.Or(from.Sum, new(big.Int)))
	return &queue{plan: plan, retry: from.Pending, next: from.Next, sum: sum, shares: make([]unit.Span, workers)}
}

// drain works on units until none is left. An abandoned unit stays pending.
func (q *queue) drain(ctx context.Context, worker int) error {
	work := q.plan.NewWorker()
	for ctx.Err() == nil {
		index, ok := q.take(worker)
		if !ok {
			return nil
		}
		count, err := work(ctx, index)
		if err != nil {
			return err
		}
		q.finish(worker, count)
	}
	return ctx.Err()
}

// take returns the unit that a worker is to count, if one is left.
func (q *queue) take(worker int) (index int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.shares[worker].Len() == 0 {
		q.shares[worker] = q.newShare()
	}
	return q.shares[worker].From, q.shares[worker].Len() > 0
}

// newShare returns units that are in no share or, at the end, half of the largest share.
func (q *queue) newShare() unit.Span {
	if len(q.retry) > 0 {
		share := unit.Span{From: q.retry[0], To: q.retry[0]}
		end := q.shareEnd(share.From)
		for len(q.retry) > 0 && q.retry[0] == share.To && share.To < end {
			q.retry = q.retry[1:]
			share.To++
		}
		return share
	}
	if q.next < q.plan.Units {
		share := unit.Span{From: q.next, To: q.shareEnd(q.next)}
		q.next = share.To
		return share
	}
	largest := slices.MaxFunc(q.shares, func(a, b unit.Span) int { return cmp.Compare(a.Len(), b.Len()) })
	half := unit.Span{From: largest.To - largest.Len()/2, To: largest.To}
	q.shares[slices.Index(q.shares, largest)].To = half.From
	return half
}

// shareEnd returns the unit after the longest share that starts with the given one.
func (q *queue) shareEnd(first int) int {
	if q.plan.Neighbours == nil {
		return first + 1
	}
	longest := min(maxShare, maxPending/len(q.shares))
	return min(q.plan.Neighbours(first).To, first+longest, q.plan.Units)
}

func (q *queue) finish(worker int, count uint64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.shares[worker].From++
	q.sum.Add(q.sum, new(big.Int).SetUint64(count))
}

func (q *queue) tally() Tally {
	q.mu.Lock()
	defer q.mu.Unlock()
	pending := slices.Clone(q.retry)
	for _, share := range q.shares {
		for index := share.From; index < share.To; index++ {
			pending = append(pending, index)
		}
	}
	slices.Sort(pending)
	return Tally{Next: q.next, Pending: pending, Sum: new(big.Int).Set(q.sum)}
}
