package bycolour

import (
	"context"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// PieceOf returns a unit that is cut down to the row set and the cell of one
// solution, which the scheme must count. Even on the largest board it takes a
// moment, so it serves as the piece of unit.Solver.CountPiece. Where shapes are
// shared, the row set also takes one step each way, so that both flips are tried.
func PieceOf(scheme unit.Scheme, solution []int) Unit {
	var rows, cols [2]Set
	for row, col := range solution {
		if row%2 == col%2 {
			rows[row%2] |= 1 << (row / 2)
			cols[col%2] |= 1 << (col / 2)
		}
	}
	class := &Class{
		Board:   NewBoard(scheme, len(solution)),
		Queens:  [2]int{rows[Even].Size(), rows[Odd].Size()},
		Columns: [2][]Set{{cols[Even]}, {cols[Odd]}},
	}
	path := Path{Lead: rows[Odd]}
	if class.SharesShapes() {
		path.From, path.To = -1, 1
	}
	return class.UnitOf(path, rows[Even])
}

// UnitOf returns the unit of any path with any partners, which need not be one of the scheme's.
func (c *Class) UnitOf(path Path, partners ...Set) Unit {
	return Unit{&Run{Class: c, Partners: partners, Paths: []Path{path}}, path}
}

// pieceSets is the most column sets of each parity in a random piece. Pieces
// differ mainly by their row sets, so more would add much cost and little certainty.
const pieceSets = 2

// A candidate is a lead that a random piece may have.
type candidate struct {
	class    *Class
	lead     Set
	from, to float64 // its share of the draws
}

// findCandidates gives each lead a share by about how many row sets and cells it counts.
// All pieces then stand for about as many, which keeps a few of them from swaying an estimate.
func (u *Units) findCandidates() (all []candidate) {
	total := 0.0
	for _, class := range u.Classes {
		for _, path := range class.singleLeads() {
			kept := class.CellsOf(path.Lead).Kept
			share := float64(kept[Even]) * float64(kept[Even]) * float64(kept[Odd])
			all = append(all, candidate{class, path.Lead, total, total + share})
			total += share
		}
	}
	return all
}

// RandomPiece returns a unit that has one random row set, and evenly spaced
// column sets. On average, its count times scale is the count of the board.
func (u *Units) RandomPiece(random *rand.Rand) (piece Unit, scale float64) {
	all := u.candidates()
	total := all[len(all)-1].to
	draw := total * random.Float64()
	chosen := all[sort.Search(len(all)-1, func(i int) bool { return all[i].to > draw })]
	whole, lead := chosen.class, chosen.lead
	partners := slices.DeleteFunc(whole.setsOfSize(Even, whole.Queens[Even]), func(partner Set) bool { return whole.RowWeight(lead, partner) == 0 })
	partner := partners[random.IntN(len(partners))]
	scale = total / (chosen.to - chosen.from) * float64(len(partners))

	class := &Class{Board: whole.Board, Queens: whole.Queens}
	for p, kept := range whole.CellsOf(lead).Kept {
		step := (kept + pieceSets - 1) / pieceSets
		for place := random.IntN(step); place < kept; place += step {
			class.Columns[p] = append(class.Columns[p], whole.Columns[p][place])
		}
		scale *= float64(step)
	}
	return class.UnitOf(Path{Lead: lead}, partner), scale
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
	return s.count(ctx, PieceOf(unit.Colours, solution))
}
