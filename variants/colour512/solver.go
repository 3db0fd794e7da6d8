package colour512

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
// kernels in AVX-512. The runtime cannot preempt assembly, but each call is short
// and returns to the driver's Go code.
var Rung = join.Rung{Needs: isa.AVX512, Kernels: &join.Kernels{
	Lanes: 512, CellStep: 32, SpareHits: 64,
	Window: join.Window{Octets: 64, Places: 32},
	Sieve:  sieveVector, SieveOctets: sieveOctetsVector, Slice: sliceVector, Combine: combineVector,
	Tally: tallyVector, Drain: drainVector,
	Match: matchVector, Record: recordVector,
	Turn: turnVector, Dot: dotVector,
}}
