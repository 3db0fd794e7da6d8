package colourshift

import (
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/variants/colour512"
	"github.com/nqueens/nqueens/variants/colourjoin"
	"github.com/nqueens/nqueens/variants/coloursimd"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. It has no kernels of its own:
// the idea is all in the driver, which it tells to count each shape once.
var Rung = join.Rung{SharesShapes: true, Kernels: widest()}

// widest returns the widest kernels that this machine can run.
func widest() *join.Kernels {
	for _, r := range []join.Rung{colour512.Rung, coloursimd.Rung} {
		if r.Needs.Missing() == "" {
			return r.Kernels
		}
	}
	return colourjoin.Rung.Kernels
}
