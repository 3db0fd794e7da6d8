package bycolour

import "context"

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
	s := searcher{Rung: Rung{narrowed}}
	return s.count(ctx, PieceOf(solution))
}
