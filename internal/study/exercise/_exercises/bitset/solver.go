package bitset

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it. Its driver puts queens in the
// first rows, and hands their columns to complete.
var Rung = backtrack.Rung{MaxN: maxN, Symmetry: backtrack.NoSymmetry, Complete: complete}

func complete(n int, prefix []int) uint64 {
	var cols, diag, anti squares
	for _, col := range prefix {
		cols, diag, anti = cols.with(col), diag.with(col).movedRight(), anti.with(col).movedLeft()
	}
	return search(n, len(prefix), cols, diag, anti)
}

// search counts the ways to fill row and all rows below it. It is given the squares
// of that row that are attacked along a column, a diagonal and an antidiagonal.
func search(n, row int, cols, diag, anti squares) uint64 {
	if row == n {
		return 1
	}
	var count uint64
	taken := cols.union(diag).union(anti)
	for col := taken.firstMissing(); col < n; col = taken.firstMissing() {
		count += search(n, row+1, cols.with(col), diag.with(col).movedRight(), anti.with(col).movedLeft())
		taken = taken.with(col)
	}
	return count
}
