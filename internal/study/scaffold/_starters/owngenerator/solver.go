package owngenerator

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver fills the first few
// rows, and hands each such prefix to complete.
var Rung = backtrack.Rung{MaxN: 28, Symmetry: backtrack.NoSymmetry, Complete: complete}

// complete counts the ways to finish a board whose first rows have their queens
// in the columns of prefix. fill is in rows.go, which generator/main.go writes.
func complete(n int, prefix []int) uint64 {
	attacks := backtrack.AttacksOf(prefix)
	return fill[n-len(prefix)](1<<n-1, attacks.Cols, attacks.Diag, attacks.Anti)
}
