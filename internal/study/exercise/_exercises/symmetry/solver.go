package symmetry

import (
	"github.com/nqueens/nqueens/internal/solver/whole"
	"github.com/nqueens/nqueens/variants/bitmask"
)

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

// solve has the kernel of bitmask finish the board, for each place of the first queen.
func solve(n int) uint64 {
	var count uint64
	for col := range n {
		if times := weight(n, col); times > 0 {
			count += times * bitmask.Rung.Complete(n, []int{col})
		}
	}
	return count
}
