package bycolour

import (
	"context"
	"math/rand/v2"
	"slices"
)

// PieceOf returns a unit that is cut down to the row set and the cell of one
// solution, which the scheme must count. Even on the largest board it takes a
// moment, so it serves as the piece of unit.Solver.CountPiece.
func PieceOf(solution []int) Unit {
	var rows, cols [2]Set
	for row, col := range solution {
		if row%2 == col%2 {
			rows[row%2] |= 1 << (row / 2)
			cols[col%2] |= 1 << (col / 2)
		}
	}
	class := &Class{
		Board:   NewBoard(len(solution)),
		Queens:  [2]int{rows[Even].Size(), rows[Odd].Size()},
		Columns: [2][]Set{{cols[Even]}, {cols[Odd]}},
	}
	return Unit{&Run{Class: class, Partners: []Set{rows[Even]}, Leads: []Set{rows[Odd]}}, rows[Odd]}
}

// pieceSets is the most column sets of each parity in a random piece. Pieces
// differ mainly by their row sets, so more would add much cost and little certainty.
const pieceSets = 2

// RandomPiece returns a random unit, cut down to one partner and to evenly spaced
// column sets. On average, its count times scale is the count of the board.
func (u *Units) RandomPiece(random *rand.Rand) (piece Unit, scale float64) {
	whole := u.At(random.IntN(u.Len()))
	partners := slices.DeleteFunc(slices.Clone(whole.Partners), func(partner Set) bool { return whole.RowWeight(whole.Lead, partner) == 0 })
	partner := partners[random.IntN(len(partners))]
	scale = float64(u.Len()) * float64(len(partners))

	class := &Class{Board: whole.Board, Queens: whole.Queens}
	for p, kept := range whole.CellsOf(whole.Lead).Kept {
		step := (kept + pieceSets - 1) / pieceSets
		for place := random.IntN(step); place < kept; place += step {
			class.Columns[p] = append(class.Columns[p], whole.Columns[p][place])
		}
		scale *= float64(step)
	}
	return Unit{&Run{Class: class, Partners: []Set{partner}, Leads: []Set{whole.Lead}}, whole.Lead}, scale
}

// countPiece is unit.Solver.CountPiece.
func (r Rung) countPiece(ctx context.Context, solution []int) (uint64, error) {
	var whiteColumns uint32
	for row, col := range solution {
		if row%2 == col%2 {
			whiteColumns |= 1 << col
		}
	}
	// The kernel would search every cell, unless it is offered only the squares of this one.
	narrowed := func(white, black *Queens, weights []uint8) uint64 {
		for i := range white.Rows {
			white.Rows[i].Squares &= whiteColumns
		}
		for i := range black.Rows {
			black.Rows[i].Squares &^= whiteColumns
		}
		return r.CountRowSet(white, black, weights)
	}
	s := searcher{Rung: Rung{CountRowSet: narrowed}}
	return s.count(ctx, PieceOf(solution))
}
