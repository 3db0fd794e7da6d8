package unit

import (
	"context"
	"math/bits"
)

// A Kernel counts the ways to complete a prefix: the columns of the queens in
// the first KernelDepth(n) rows, none attacking another.
type Kernel func(n int, prefix []int) uint64

// A Weight says how many boards each board stands for, given the column of its
// first queen. Columns of weight 0 are not searched. A nil Weight is 1 everywhere.
type Weight func(n, col int) uint64

const (
	maxPrefixDepth = 4
	// kernelRows bounds the rows left to one kernel call. Kernels never poll,
	// and the slowest finishes this many rows in a fraction of a second.
	kernelRows = 12
)

// prefixDepth is the number of rows that a unit fixes. It is part of the prefix schemes.
func prefixDepth(n int) int {
	switch {
	case n < 10:
		return 1
	case n < 15:
		return 2
	case n < 19:
		return 3
	}
	return maxPrefixDepth
}

// KernelDepth is the number of rows that are filled before a kernel takes over.
func KernelDepth(n int) int { return max(prefixDepth(n), n-kernelRows) }

// Backtracker returns the solver that hands every prefix of a board to a kernel.
func Backtracker(name string, maxN int, weight Weight, complete Kernel) *Solver {
	split := func(n int) Plan {
		return PrefixPlan(n, weight, func() Finisher { return kernelFinisher(n, complete) })
	}
	return &Solver{Name: name, MaxN: maxN, Scheme: weight.Scheme(), Split: split, Complete: complete}
}

// A Finisher counts the completions of a unit's prefix, as a Worker does for its number.
type Finisher func(ctx context.Context, prefix []int) (uint64, error)

// kernelFinisher cuts a unit into short kernel calls and polls between them.
func kernelFinisher(n int, complete Kernel) Finisher {
	queens := make([]int, KernelDepth(n))
	return func(ctx context.Context, prefix []int) (uint64, error) {
		var count uint64
		extend(n, queens, copy(queens, prefix), AttacksOf(prefix), func() bool {
			if ctx.Err() != nil {
				return false
			}
			count += complete(n, queens)
			return true
		})
		return count, ctx.Err()
	}
}

// Scheme names the split that searching with this weight gives.
func (w Weight) Scheme() Scheme {
	if w == nil {
		return Prefixes
	}
	return MirroredPrefixes
}

func (w Weight) of(n, col int) uint64 {
	if w == nil {
		return 1
	}
	return w(n, col)
}

// PrefixPlan splits a board into one unit for each way to fill its first rows.
func PrefixPlan(n int, weight Weight, newFinisher func() Finisher) Plan {
	depth := prefixDepth(n)
	prefixes := make([][maxPrefixDepth]uint8, 0, n)
	queens := make([]int, depth)
	extend(n, queens, 0, Attacks{}, func() bool {
		if weight.of(n, queens[0]) > 0 {
			var packed [maxPrefixDepth]uint8
			for row, col := range queens {
				packed[row] = uint8(col)
			}
			prefixes = append(prefixes, packed)
		}
		return true
	})
	newWorker := func() Worker {
		finish, prefix := newFinisher(), make([]int, depth)
		return func(ctx context.Context, index int) (uint64, error) {
			for row := range prefix {
				prefix[row] = int(prefixes[index][row])
			}
			count, err := finish(ctx, prefix)
			return count * weight.of(n, prefix[0]), err
		}
	}
	return Plan{N: n, Scheme: weight.Scheme(), Units: len(prefixes), NewWorker: newWorker}
}

// Attacks holds the squares of one row that the queens above it attack, a bit for each column.
type Attacks struct{ Cols, Diag, Anti uint32 }

// AttacksOf returns the attacks on the row after prefix.
func AttacksOf(prefix []int) Attacks {
	var a Attacks
	for _, col := range prefix {
		a = a.After(1 << col)
	}
	return a
}

// After returns the attacks on the next row, once a queen stands on bit.
func (a Attacks) After(bit uint32) Attacks {
	return Attacks{a.Cols | bit, (a.Diag | bit) << 1, (a.Anti | bit) >> 1}
}

// Free returns the squares of a row of n that nothing attacks.
func (a Attacks) Free(n int) uint32 { return (1<<n - 1) &^ (a.Cols | a.Diag | a.Anti) }

// extend fills queens[row:] in every safe way, in lexical order, until visit returns false.
func extend(n int, queens []int, row int, attacks Attacks, visit func() bool) bool {
	if row == len(queens) {
		return visit()
	}
	for free := attacks.Free(n); free != 0; free &= free - 1 {
		queens[row] = bits.TrailingZeros32(free)
		if !extend(n, queens, row+1, attacks.After(free&-free), visit) {
			return false
		}
	}
	return true
}
