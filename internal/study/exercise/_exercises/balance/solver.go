package balance

import (
	"sync"
	"sync/atomic"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/whole"
	"github.com/nqueens/nqueens/variants/bitmask"
)

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

const threads = 2

// solve makes a task of each pair of squares in the first two rows. Each thread does tasks until it is dealt no more.
func solve(n int) uint64 {
	if n == 1 {
		return 1 // there is no second row
	}
	d := newDealer(n * n)
	var count atomic.Uint64
	var running sync.WaitGroup
	for thread := range threads {
		running.Go(func() {
			for task, ok := d.deal(thread); ok; task, ok = d.deal(thread) {
				count.Add(countTask(n, task/n, task%n))
			}
		})
	}
	running.Wait()
	return count.Load()
}

// countTask counts the solutions that start with queens in two given columns. As in the
// rung mirror, a weight lets a solution count for its mirror image too.
func countTask(n, first, second int) uint64 {
	weight := backtrack.Mirror.Weight(n, first)
	if attacked := first-1 <= second && second <= first+1; attacked || weight == 0 {
		return 0
	}
	return weight * bitmask.Rung.Complete(n, []int{first, second})
}
