package meetsimd

import (
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. It is meet's driver with assembly
// kernels. The runtime cannot preempt assembly, but each call is short and
// returns to the driver's Go code.
var Rung = halfboard.Rung{Needs: isa.AVX2, Kernels: &halfboard.Kernels{
	Pair:     pairAVX2,
	Slice:    sliceAVX2,
	NewProbe: newProbe,
	// Pairing works in whole vectors, and slicing always reads a full plane.
	Padding: halfboard.Padding{Pair: keyLanes, Join: max(halfboard.RowKeys, spreadStep)},
}}
