package main

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// This file has contenders whose cost is known.

// longestUnit is beyond any unit's own time. A longer one was kept waiting, which is no work.
const longestUnit = 500 * time.Microsecond

// slowed returns the standard rung, made slower by an exact share: after each
// unit it spins for that share of the unit's time. The code and its addresses
// are the same for every share, so nothing else differs.
func slowed(extra float64) *unit.Solver {
	solver := *catalogue.Standard.Solver
	var owed time.Duration // a spin overshoots a little, and the next makes up for it
	pay := func(since time.Time) {
		end := time.Now()
		owed += time.Duration(extra * float64(min(end.Sub(since), longestUnit)))
		spun := time.Since(end)
		for spun < owed {
			spun = time.Since(end)
		}
		// A spin that was interrupted must not excuse later ones.
		owed = max(owed-spun, -time.Microsecond/10)
	}
	solver.Split = func(n int) unit.Plan {
		defer pay(time.Now())
		plan := catalogue.Standard.Split(n)
		newWorker := plan.NewWorker
		plan.NewWorker = func() unit.Worker {
			work := newWorker()
			return func(ctx context.Context, index int) (uint64, error) {
				defer pay(time.Now())
				return work(ctx, index)
			}
		}
		return plan
	}
	return &solver
}

const (
	// lumpyN is small, so that a run of a second or two meets even the rarest lump a few times.
	lumpyN = 9
	// repeats is the counts in a call without a lump. It makes every lump a whole number of counts.
	repeats = 5
)

// lumpy returns a function that takes an extra share of time on average, all of it in a random one call of so many.
func lumpy(extra float64, oneIn int) worker.Runner {
	lump := int(extra*float64(oneIn*repeats) + 0.5)
	return worker.Function(func(_ context.Context, n int) (total uint64, err error) {
		counts := repeats
		if rand.IntN(oneIn) == 0 {
			counts += lump
		}
		for range counts {
			total, err = catalogue.Standard.Count(n)
		}
		return total, err
	})
}

// allocatingN makes the garbage of one call cost about a tenth of its count.
const allocatingN = 11

// A node is a small object with a pointer, as most garbage is.
type node struct {
	next *node
	_    [248]byte
}

// list keeps the latest nodes, so that they go on the heap.
var list *node

// allocating returns a function that counts, and makes a list of so many nodes.
func allocating(nodes int) worker.Runner {
	return worker.Function(func(_ context.Context, n int) (uint64, error) {
		for range nodes {
			list = &node{next: list}
		}
		list = nil
		return catalogue.Standard.Count(n)
	})
}
