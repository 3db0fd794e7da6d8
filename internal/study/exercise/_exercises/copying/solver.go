package copying

import "github.com/nqueens/nqueens/internal/solver/backtrack"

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

// A board knows how many queens attack each square.
type board struct {
	n int
	// attackers has a margin of maxN columns on either side, into which diagonals may run.
	attackers [maxN][3 * maxN]uint8
}

// mark adds change to each square below a queen that it attacks.
func (b *board) mark(row, col, change int) {
	for down := 1; row+down < b.n; down++ {
		squares := &b.attackers[row+down]
		squares[maxN+col-down] += uint8(change)
		squares[maxN+col] += uint8(change)
		squares[maxN+col+down] += uint8(change)
	}
}

// search counts the ways to fill row and all rows below it.
func search(b *board, row int) uint64 {
	if b.isFull(row) {
		return 1
	}
	var count uint64
	for col := range b.n {
		if b.isFree(row, col) {
			b.mark(row, col, 1)
			count += search(b, row+1)
			b.mark(row, col, -1)
		}
	}
	return count
}
