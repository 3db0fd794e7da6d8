// Package whole is the driver of a rung that is one function for the whole board.
package whole

import (
	"context"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a solver that cannot be split.
type Rung struct {
	MaxN int // the largest board size that Solve can count
	// Solve counts a board. It is called on one thread at a time, so it may use package variables.
	Solve func(n int) uint64
	Needs *isa.Set // the instruction set of Solve, or nil if it is plain Go

	turn sync.Mutex // held while Solve runs
}

// Solver returns the solver whose only unit is the board.
func (r *Rung) Solver() *unit.Solver {
	return &unit.Solver{MaxN: r.MaxN, Whole: true, Needs: r.Needs, Split: r.split}
}

func (r *Rung) split(n int) unit.Plan {
	count := func(ctx context.Context, _ int) (uint64, error) {
		r.turn.Lock()
		defer r.turn.Unlock()
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return r.Solve(n), nil
	}
	return unit.Plan{N: n, Units: 1, NewWorker: func() unit.Worker { return count }}
}
