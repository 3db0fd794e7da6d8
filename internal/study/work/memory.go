package work

import (
	"context"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/backtrack"
)

// A Memory is what a search keeps, to know which squares are attacked.
type Memory string

// The three kinds of memory show in a search's steps.
const (
	KeepsQueens Memory = "queens" // it compares each square with the earlier queens
	KeepsFlags  Memory = "flags"  // it rejects squares without comparing
	KeepsMasks  Memory = "masks"  // it never tries an attacked square
)

// MemoryOf tells what a twin keeps from its work on a small board.
func MemoryOf(twin *catalogue.Twin) Memory {
	switch search := countSearch(context.Background(), twin, 4); {
	case search.Comparisons > 0:
		return KeepsQueens
	case search.SquaresTried >= search.Boards(): // some tries made no board
		return KeepsFlags
	}
	return KeepsMasks
}

// Flags says which lines hold a queen. With row and col counted from 0, a
// square is on Cols[col], Diag[col-row+n-1] and Anti[col+row].
type Flags struct {
	Cols []bool `json:"cols"`
	Diag []bool `json:"diag"`
	Anti []bool `json:"anti"`
}

// Masks says which squares of one row are attacked. Bit 0 is the first column.
type Masks struct {
	Row  int    `json:"row"` // the row that the search is in, counted from 1
	Cols uint32 `json:"cols"`
	Diag uint32 `json:"diag"`
	Anti uint32 `json:"anti"`
	// Free has the squares that are in none of the three, and are still to be tried.
	Free uint32 `json:"free"`
}

// remembered returns the columns, counted from 0, of the queens that the search
// has marked. It only counts a queen in the last row, and never marks it.
func remembered(e Event, n int) []int {
	var cols []int
	for _, col := range e.Queens[:min(len(e.Queens), n-1)] {
		cols = append(cols, col-1)
	}
	return cols
}

func flagsAfter(e Event, n int) *Flags {
	f := &Flags{Cols: make([]bool, n), Diag: make([]bool, 2*n-1), Anti: make([]bool, 2*n-1)}
	for row, col := range remembered(e, n) {
		f.Cols[col], f.Diag[col-row+n-1], f.Anti[col+row] = true, true, true
	}
	return f
}

func masksAfter(e Event, n int) *Masks {
	queens := remembered(e, n)
	attacks, board := backtrack.AttacksOf(queens), uint32(1)<<n-1
	m := &Masks{Row: len(queens) + 1, Cols: attacks.Cols, Diag: attacks.Diag & board, Anti: attacks.Anti, Free: attacks.Free(n)}
	if m.Row == e.Row {
		m.Free &^= 1<<e.Col - 1 // the squares up to this step's have been tried
	}
	return m
}
