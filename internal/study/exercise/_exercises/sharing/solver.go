package sharing

import (
	"sync"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/whole"
)

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

const threads = 2

// solve gives the threads alternate columns of the first row. They count the boards that
// they reach by the number of queens, and the boards with n queens are the solutions.
func solve(n int) (count uint64) {
	t := new(tallies)
	var running sync.WaitGroup
	for thread := range threads {
		running.Go(func() {
			for col := thread; col < n; col += threads {
				search(n, 1, backtrack.AttacksOf([]int{col}), t, thread)
			}
		})
	}
	running.Wait()
	for thread := range threads {
		count += t.counter(thread, n).Load()
	}
	return count
}

// search counts a board and all that follow from it. attacks has three masks,
// with a bit for each square of the next row that is under attack.
func search(n, queens int, attacks backtrack.Attacks, t *tallies, thread int) {
	t.counter(thread, queens).Add(1)
	for free := attacks.Free(n); free != 0; free &= free - 1 {
		search(n, queens+1, attacks.After(free&-free), t, thread)
	}
}
