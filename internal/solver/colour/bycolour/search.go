package bycolour

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a solver that counts one row set at a time, in a way of its own.
// The rungs that join lattices have another driver, in package join.
type Rung struct {
	// CountRowSet returns the solutions with the given row set, each times the weight of its cell.
	CountRowSet func(white, black *Queens, weights []uint8) uint64
	Needs       *isa.Set // the instruction set of CountRowSet, or nil if it is plain Go
}

// Queens describes the queens of one colour, in one row set.
type Queens struct {
	// Rows has the rows that get a queen, the most central first, because those attack most.
	Rows []Row
	// Ways has a zero for each cell, for the kernel to count in. The first is
	// a dummy of weight 0, which stands for all cells that symmetry leaves out.
	Ways []uint64

	ctx    context.Context
	places [2][]int16
	cells  Cells
}

// A Row is a row's number, and a bit for each of its squares of one colour.
type Row struct {
	Number  uint8
	Squares uint32
}

// Cell returns the index in Ways for queens in the given columns. The white and
// the black queens of a solution get the same index.
func (q *Queens) Cell(cols uint32) int {
	even, odd := int(q.places[Even][everyOther(cols)]), int(q.places[Odd][everyOther(cols>>1)])
	// As unsigned numbers, the places that are -1 are too large as well.
	if uint(even) >= uint(q.cells.Kept[Even]) || uint(odd) >= uint(q.cells.Kept[Odd]) {
		return 0
	}
	return 1 + even*q.cells.Kept[Odd] + odd
}

// Stopped reports whether the count has been cancelled. The kernel may then return anything.
func (q *Queens) Stopped() bool { return q.ctx.Err() != nil }

// everyOther packs bits 0, 2, 4... of a word, by closing gaps of ever greater width.
func everyOther(word uint32) Set {
	word &= 0x55555555
	word = (word | word>>1) & 0x33333333
	word = (word | word>>2) & 0x0f0f0f0f
	word = (word | word>>4) & 0x00ff00ff
	return Set(word | word>>8)
}

// Solver returns the solver that hands every row set of a board to the kernel.
func (r Rung) Solver() *unit.Solver {
	return &unit.Solver{MaxN: unit.MaxN, Scheme: unit.Colours, Needs: r.Needs, Kernels: r, Split: r.split, CountPiece: r.countPiece, CountWork: r.countWork}
}

func (r Rung) split(n int) unit.Plan {
	units := NewUnits(unit.Colours, n)
	newWorker := func() unit.Worker {
		s := searcher{Rung: r}
		return func(ctx context.Context, index int) (uint64, error) { return s.count(ctx, units.At(index)) }
	}
	// A cell takes 17 bytes, and the arrays of cells leave garbage as they grow.
	return unit.Plan{N: n, Scheme: unit.Colours, Units: units.Len(), NewWorker: newWorker, WorkerBytes: 3 * 17 * units.MostCells()}
}

// MostCells is the number of cells in the largest class.
func (u *Units) MostCells() (most uint64) {
	for _, class := range u.Classes {
		most = max(most, uint64(len(class.Columns[Even])*len(class.Columns[Odd])))
	}
	return most
}

// A searcher is one worker's buffers.
type searcher struct {
	Rung
	class   *Class // the one that the queens' places are for
	queens  [2]Queens
	weights []uint8
}

// count returns the weighted count of one unit.
func (s *searcher) count(ctx context.Context, u Unit) (uint64, error) {
	s.enter(ctx, u)
	var total uint64
	for _, partner := range u.Partners {
		weight := u.RowWeight(u.Lead, partner)
		if weight == 0 || ctx.Err() != nil {
			continue
		}
		s.setRows(u.Board, [2]Set{Even: partner, Odd: u.Lead})
		total += weight * s.CountRowSet(&s.queens[White], &s.queens[Black], s.weights)
	}
	return total, ctx.Err()
}

// enter sets what the row sets of a unit have in common.
func (s *searcher) enter(ctx context.Context, u Unit) {
	cells := u.CellsOf(u.Lead)
	s.weights = append(s.weights[:0], 0)
	for even := range cells.Kept[Even] {
		for odd := range cells.Kept[Odd] {
			s.weights = append(s.weights, uint8(cells.Weight(even, odd)))
		}
	}
	for _, colour := range []Colour{White, Black} {
		q := &s.queens[colour]
		q.ctx, q.cells = ctx, cells
		q.Ways = slices.Grow(q.Ways[:0], len(s.weights))[:len(s.weights)]
		if s.class != u.Class {
			q.places = [2][]int16{u.Places(colour, Even), u.Places(colour, Odd)}
		}
	}
	s.class = u.Class
}

// setRows deals the rows to the colours, from the centre outwards.
func (s *searcher) setRows(b *Board, white [2]Set) {
	for colour := range s.queens {
		s.queens[colour].Rows = s.queens[colour].Rows[:0]
		clear(s.queens[colour].Ways)
	}
	const evenColumns = 0x55555555
	for turn := b.N - 1; turn >= 0; turn-- {
		row := turn / 2
		if turn%2 == 1 {
			row = b.N - 1 - row
		}
		parity, colour := Parity(row%2), Black
		if white[parity]>>(row/2)&1 == 1 {
			colour = White
		}
		squares := uint32(evenColumns) << colour.Columns(parity) & (1<<b.N - 1)
		s.queens[colour].Rows = append(s.queens[colour].Rows, Row{uint8(row), squares})
	}
}

// countWork counts a board with the kernel wrapped to add up what it finds.
func (r Rung) countWork(ctx context.Context, n int) (unit.Work, error) {
	var rowSets, cells, placements uint64
	counting := Rung{CountRowSet: func(white, black *Queens, weights []uint8) uint64 {
		count := r.CountRowSet(white, black, weights)
		rowSets++
		cells += uint64(len(weights) - 1)
		for cell := range weights {
			placements += white.Ways[cell] + black.Ways[cell]
		}
		return count
	}}
	_, err := counting.split(n).Sum(ctx)
	return unit.Work{Tallies: &unit.Tallies{
		Method: "Searching each colour",
		Note:   "A placement has the queens of one colour. A row set is the rows of the white queens, and a cell their columns.",
		Item:   "placement",
		Figures: []unit.Figure{
			{Key: "placements", Label: "placements", Value: placements},
			{Key: "row_sets", Label: "row sets", Value: rowSets},
			{Key: "cells", Label: "cells", Value: cells},
		},
	}}, err
}

// Offset returns what the columns of one lattice, all of parity p, add to an
// index in Ways: the offsets of a colour's two lattices add up to its Cell.
// It reports false if symmetry leaves out every cell with these columns.
func (q *Queens) Offset(p Parity, cols uint32) (offset int, counts bool) {
	place := int(q.places[p][everyOther(cols>>p)])
	if place < 0 || place >= q.cells.Kept[p] {
		return 0, false
	}
	if p == Even {
		return 1 + place*q.cells.Kept[Odd], true
	}
	return place, true
}
