package guessing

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
	b := &board{n: n}
	for row, col := range prefix {
		b.mark(row, col, 1)
	}
	return search(b, len(prefix))
}

// A board has a flag for each line: 1 if it has a queen, and 0 if not.
type board struct {
	n          int
	cols       [maxN]uint8
	diag, anti [2 * maxN]uint8 // by col-row+maxN, and by col+row
}

func (b *board) mark(row, col int, flag uint8) {
	b.cols[col], b.diag[col-row+maxN], b.anti[col+row] = flag, flag, flag
}

// free returns a mask with a bit for each square of a row that no queen attacks.
func (b *board) free(row int) (mask uint32) {
	attacked := b.cols
	merge(attacked[:b.n], b.diag[maxN-row:])
	merge(attacked[:b.n], b.anti[row:])
	for col := b.n - 1; col >= 0; col-- {
		mask = mask<<1 | uint32(attacked[col]^1)
	}
	return mask
}

// search counts the ways to fill row and all rows below it.
func search(b *board, row int) uint64 {
	if row == b.n {
		return 1
	}
	var count uint64
	for free := b.free(row); free != 0; free &= free - 1 {
		col := bits.TrailingZeros32(free)
		b.mark(row, col, 1)
		count += search(b, row+1)
		b.mark(row, col, 0)
	}
	return count
}
