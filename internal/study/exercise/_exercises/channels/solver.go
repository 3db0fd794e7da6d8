package channels

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it. Its driver puts queens in the
// first rows, and hands their columns to complete.
var Rung = backtrack.Rung{MaxN: maxN, Symmetry: backtrack.NoSymmetry, Complete: complete}

// complete has two goroutines. One searches, and sends the number of queens on
// each board that it reaches. The other counts the boards that are full.
func complete(n int, prefix []int) uint64 {
	boards := newPipe()
	go func() {
		search(n, len(prefix), backtrack.AttacksOf(prefix), boards)
		boards.close()
	}()
	var count uint64
	boards.receive(func(queens int) {
		if queens == n {
			count++
		}
	})
	return count
}

// search reaches a board and all that follow from it. attacks has three masks,
// with a bit for each square of the next row that is under attack.
func search(n, queens int, attacks backtrack.Attacks, boards *pipe) {
	boards.send(queens)
	for free := attacks.Free(n); free != 0; free &= free - 1 {
		search(n, queens+1, attacks.After(free&-free), boards)
	}
}
