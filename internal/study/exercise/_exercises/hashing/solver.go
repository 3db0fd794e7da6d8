package hashing

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it. Its driver puts queens in the
// first rows, and hands their columns to complete.
var Rung = backtrack.Rung{MaxN: maxN, Symmetry: backtrack.NoSymmetry, Complete: complete}

func complete(n int, prefix []int) uint64 {
	b := &board{n: n, cols: newSet(), diag: newSet(), anti: newSet()}
	for row, col := range prefix {
		b.place(row, col)
	}
	return search(b, len(prefix))
}

// A board holds the numbers of the lines that have a queen. A column's is col,
// a diagonal's col-row, and an antidiagonal's col+row.
type board struct {
	n                int
	cols, diag, anti set
}

func (b *board) place(row, col int) {
	b.cols.add(col)
	b.diag.add(col - row)
	b.anti.add(col + row)
}

func (b *board) takeBack(row, col int) {
	b.cols.remove(col)
	b.diag.remove(col - row)
	b.anti.remove(col + row)
}

// search counts the ways to fill row and all rows below it.
func search(b *board, row int) uint64 {
	if row == b.n {
		return 1
	}
	var count uint64
	for col := range b.n {
		if !b.cols.has(col) && !b.diag.has(col-row) && !b.anti.has(col+row) {
			b.place(row, col)
			count += search(b, row+1)
			b.takeBack(row, col)
		}
	}
	return count
}
