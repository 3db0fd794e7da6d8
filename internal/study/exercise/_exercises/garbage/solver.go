package garbage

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
	queens := newList(n)
	for _, col := range prefix {
		queens = extended(queens, col)
	}
	return search(n, queens)
}

// search counts the ways to finish a board whose first rows have queens in the given columns.
func search(n int, queens []int) uint64 {
	if len(queens) == n {
		return 1
	}
	// Bit c of a mask is set if a queen attacks column c of the next row.
	var cols, diag, anti uint32
	for _, col := range queens {
		bit := uint32(1) << (col & 31)
		cols, diag, anti = cols|bit, (diag|bit)<<1, (anti|bit)>>1
	}
	var count uint64
	for free := (1<<n - 1) &^ (cols | diag | anti); free != 0; free &= free - 1 {
		count += search(n, extended(queens, bits.TrailingZeros32(free)))
	}
	return count
}
