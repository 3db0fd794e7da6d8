package counting

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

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
