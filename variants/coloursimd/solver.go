package coloursimd

import (
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. It is colourjoin's driver with
// assembly kernels, in AVX2 or in NEON. The runtime cannot preempt assembly, but
// each call is short and returns to the driver's Go code.
var Rung = join.Rung{Needs: isa.Native(isa.AVX2, isa.NEON), Kernels: &join.Kernels{
	// A mask is one vector of AVX2, or two of NEON.
	Lanes: 256, CellStep: 16, SpareHits: 8,
	Window: join.Window{Octets: 16, Places: 16},
	Sieve:  sieveVector, SieveOctets: sieveOctetsVector, Slice: sliceVector, Combine: combineVector,
	Tally: tallyVector, Drain: drainVector,
	Match: matchVector, Record: recordVector,
	Turn: turnVector, Dot: dotVector,
}}
