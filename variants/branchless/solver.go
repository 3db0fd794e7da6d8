package branchless

import (
	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/batch"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver keeps a buffer of
// boards for each row, and step advances them.
var Rung = batch.Rung{Symmetry: backtrack.Mirror, Step: step}

// step gives each of the boards parent[from:to] a queen on its lowest free
// square, as batch.Step describes. No branch depends on a board: every board
// is stored, and only the index of the next store says whether it is kept.
func step(parent, child *batch.Boards, from, to, children int, all uint32) (int, int) {
	// Reading from both buffers once proves to the compiler that neither is nil.
	// Masking with IndexMask changes no index, but proves that it is in range.
	// Together they leave the loop without any of Go's safety checks.
	_, _ = parent.Free[0], child.Free[0]
	parents := from
	for i, end := from&batch.IndexMask, to&batch.IndexMask; i < end; i++ {
		// Load a board.
		cols, diag, anti, free := parent.Cols[i], parent.Diag[i], parent.Anti[i], parent.Free[i]

		// Take its lowest free square.
		rest := free & (free - 1)
		bit := free ^ rest

		// Keep the parent if it has another square to try.
		parents &= batch.IndexMask
		parent.Cols[parents], parent.Diag[parents], parent.Anti[parents], parent.Free[parents] = cols, diag, anti, rest
		parents += oneIfAny(rest)

		// Make the child, and find its free squares.
		cols, diag, anti = cols|bit, (diag|bit)<<1, (anti|bit)>>1
		free = all &^ (cols | diag | anti)

		// Keep the child if it has a free square.
		children &= batch.IndexMask
		child.Cols[children], child.Diag[children], child.Anti[children], child.Free[children] = cols, diag, anti, free
		children += oneIfAny(free)
	}
	return parents, children
}

// oneIfAny is 1 if a square is free and 0 if none is. A row has fewer than 32
// squares, so any of them carries into the top bit.
func oneIfAny(free uint32) int { return int((free + (1<<31 - 1)) >> 31) }
