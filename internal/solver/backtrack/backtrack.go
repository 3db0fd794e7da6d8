// Package backtrack is the driver of the rungs that fill a board row by row.
//
// A prefix is the columns of the queens in the first rows. The driver lists the
// prefixes, and a rung's kernel counts the ways to complete each one.
package backtrack

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a backtracking solver.
type Rung struct {
	MaxN     int // the largest board size that Complete can count
	Symmetry Symmetry
	Complete Kernel
	Needs    *isa.Set // the instruction set of Complete, or nil if it is plain Go
}

// A Kernel counts the ways to complete a prefix: the columns of the queens in
// the first KernelDepth(n) rows, none attacking another.
type Kernel func(n int, prefix []int) uint64

// kernelRows bounds the rows left to one kernel call. Kernels never check
// whether to stop, and the slowest finishes this many rows in a fraction of a second.
const kernelRows = 12

// KernelDepth is the number of rows that are filled before a kernel takes over.
func KernelDepth(n int) int { return max(prefixDepth(n), n-kernelRows) }

// Solver returns the solver that hands every prefix of a board to the kernel.
func (r Rung) Solver() *unit.Solver {
	split := func(n int) unit.Plan {
		return PrefixPlan(n, r.Symmetry, func() Finisher { return kernelFinisher(n, r.Complete) })
	}
	return &unit.Solver{MaxN: r.MaxN, Scheme: r.Symmetry.Scheme(), Needs: r.Needs, Split: split, Complete: r.Complete}
}

// kernelFinisher cuts a unit into short kernel calls, and can stop between any two.
func kernelFinisher(n int, complete Kernel) Finisher {
	queens := make([]int, KernelDepth(n))
	return func(ctx context.Context, prefix []int) (uint64, error) {
		var count uint64
		filled := copy(queens, prefix)
		extend(n, queens, filled, AttacksOf(prefix), func() bool {
			if ctx.Err() != nil {
				return false
			}
			count += complete(n, queens)
			return true
		})
		return count, ctx.Err()
	}
}

// A Symmetry says which squares of the first row are searched, and how many
// solutions each one found stands for. That decides the units, so a symmetry
// carries the name of its scheme. A new symmetry needs a new scheme.
type Symmetry struct {
	scheme unit.Scheme
	weight func(n, col int) uint64
}

var (
	// NoSymmetry searches the whole first row.
	NoSymmetry = Symmetry{unit.Prefixes, func(n, col int) uint64 { return 1 }}
	// Mirror searches its left half.
	Mirror = Symmetry{unit.MirroredPrefixes, mirrorWeight}
)

// Scheme names the split into units that the symmetry gives.
func (s Symmetry) Scheme() unit.Scheme { return s.scheme }

// Weight says how many solutions each solution stands for when its first queen
// is in col. Columns of weight 0 are not searched.
func (s Symmetry) Weight(n, col int) uint64 { return s.weight(n, col) }

// mirrorWeight pairs the left half of the first row with the right: each
// solution that starts on the left has a mirror image that starts on the right.
func mirrorWeight(n, col int) uint64 {
	image := n - 1 - col
	switch {
	case col < image:
		return 2
	case col == image:
		return 1 // the middle column of an odd board is its own image
	default:
		return 0 // counted with its image, so never searched
	}
}
