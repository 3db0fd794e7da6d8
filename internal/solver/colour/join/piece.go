package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// countPiece is unit.Solver.CountPiece, for the piece that bycolour.PieceOf
// describes. It takes the methods that a count of that size takes.
func (r Rung) countPiece(ctx context.Context, solution []int) (uint64, error) {
	u := bycolour.PieceOf(solution)
	lattices := [2]*[2]lattice{newLattices(u.N, bycolour.White), newLattices(u.N, bycolour.Black)}
	return newWorker(r.Kernels).count(ctx, newClass(u.Class, lattices, r.Kernels), u)
}
