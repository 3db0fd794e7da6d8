package ownwhole

// The import is renamed, so that it clashes with no name in a pasted program.
import wholeDriver "github.com/nqueens/nqueens/internal/solver/whole"

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Lower MaxN if solve has no room
// for a board that large. The conversion lets solve return any integer type.
var Rung = wholeDriver.Rung{MaxN: 28, Solve: func(n int) uint64 { return uint64(solve(n)) }}
