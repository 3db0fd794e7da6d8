package logging

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// maxN is the largest board size that this code counts.
const maxN = 16

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it. Its driver puts queens in the
// first rows, and hands their columns to complete.
var Rung = backtrack.Rung{MaxN: maxN, Symmetry: backtrack.NoSymmetry, Complete: complete}

func complete(n int, prefix []int) uint64 {
	return search(n, len(prefix), backtrack.AttacksOf(prefix))
}

// search counts the ways to fill row and all rows below it. attacks has three
// masks, with a bit for each square of the row that is under attack.
func search(n, row int, attacks backtrack.Attacks) uint64 {
	if row == n {
		return 1
	}
	free := attacks.Free(n)
	trace(row, attacks.Cols, attacks.Diag, attacks.Anti, free)
	var count uint64
	for ; free != 0; free &= free - 1 {
		count += search(n, row+1, attacks.After(free&-free))
	}
	return count
}
