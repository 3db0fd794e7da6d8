package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// countPiece is unit.Solver.CountPiece, for the piece that bycolour.PieceOf
// describes. It takes the methods that a count of that size takes.
func (r Rung) countPiece(ctx context.Context, solution []int) (uint64, error) {
	return r.countCutDown(ctx, bycolour.PieceOf(r.scheme(), solution))
}

// countCutDown counts a unit that has a class of its own, with only some of the column sets.
func (r Rung) countCutDown(ctx context.Context, u bycolour.Unit) (uint64, error) {
	return newWorker(r.Kernels).count(ctx, newClass(u.Class, newLattices(u.N)), u, u.Lead)
}
