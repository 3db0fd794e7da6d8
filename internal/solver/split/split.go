// Package split is the driver of a rung that cuts a board into units of its own.
package split

import (
	"context"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a solver that describes each of its units by a value of type U.
type Rung[U any] struct {
	MaxN int // the largest board size that it can count
	// Scheme names the split. Checkpoints store it after "own-", which no scheme of the project starts with.
	Scheme string
	// Units lists the units of a board, always in the same order.
	Units func(n int) []U
	// CountUnit returns what one unit adds to the count. Several threads call it
	// at once. When ctx has ended it should return soon, with any result.
	CountUnit func(ctx context.Context, n int, u U) uint64
	Needs     *isa.Set // the instruction set of its code, or nil if that is plain Go
}

// Solver returns the solver that hands each of the units to CountUnit.
func (r Rung[U]) Solver() *unit.Solver {
	// A checkpoint has room for one word.
	scheme := unit.Scheme("own-" + strings.Join(strings.Fields(r.Scheme), "-"))
	split := func(n int) unit.Plan {
		units := r.Units(n)
		work := func(ctx context.Context, index int) (uint64, error) {
			count := r.CountUnit(ctx, n, units[index])
			return count, ctx.Err()
		}
		return unit.Plan{N: n, Scheme: scheme, Units: len(units), NewWorker: func() unit.Worker { return work }}
	}
	return &unit.Solver{MaxN: r.MaxN, Scheme: scheme, Needs: r.Needs, Split: split}
}
