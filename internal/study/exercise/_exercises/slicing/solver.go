package slicing

import (
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/solver/whole"
)

// maxN is the largest board size that this code counts.
const maxN = 12

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

// solve counts the pairs of a top half and a bottom half that share no line. A half is
// a word, with a bit for each column, diagonal and antidiagonal on which it has a queen.
func solve(n int) (count uint64) {
	tops := appendHalves(nil, n, 0, n/2, 0)
	bottoms := appendHalves(nil, n, n/2, n, 0)
	// The list is cut at random, so that no table of results can stand in for an index.
	cut := rand.IntN(len(bottoms) + 1)
	first, second := newIndex(bottoms[:cut]), newIndex(bottoms[cut:])
	for _, top := range tops {
		count += uint64(first.countFits(top) + second.countFits(top))
	}
	return count
}

// appendHalves appends each way to add queens to a half, in the rows from row to before end.
func appendHalves(halves []uint64, n, row, end int, half uint64) []uint64 {
	if row == end {
		return append(halves, half)
	}
	for col := range n {
		if queen := uint64(1)<<col | 1<<(2*maxN+col-row) | 1<<(3*maxN+col+row); half&queen == 0 {
			halves = appendHalves(halves, n, row+1, end, half|queen)
		}
	}
	return halves
}
