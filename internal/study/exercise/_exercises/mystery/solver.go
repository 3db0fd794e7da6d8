package mystery

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
)

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it. Its driver puts queens in the
// first rows, and hands their columns to complete.
var Rung = backtrack.Rung{MaxN: maxN, Symmetry: backtrack.NoSymmetry, Complete: complete}

func complete(n int, prefix []int) uint64 {
	b := newBoard(n)
	for _, col := range prefix {
		b = b.with(col)
	}
	return search(b, n-len(prefix))
}

// search counts the ways to fill the rows that are left.
func search(b board, rowsLeft int) uint64 {
	if rowsLeft == 0 {
		return 1
	}
	var count uint64
	for free := b.free(); free != 0; free &= free - 1 {
		count += search(b.with(bits.TrailingZeros32(free)), rowsLeft-1)
	}
	return count
}
