// Package work shows why a rung is faster: it traces a rung's search and counts
// its work. Both watch the rung's twin, which is the same search, generated
// with a call to an observer at each step.
package work

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/backtrack"
)

// A Kind is what happens in a step.
type Kind string

// Each square that is tried gives one Accept or one Reject.
const (
	Accept    Kind = "accept"
	Reject    Kind = "reject"
	Solution  Kind = "solution"
	Backtrack Kind = "backtrack"
)

// An Event is one step of a search. Rows and columns count from 1.
type Event struct {
	Step int64 `json:"step"`
	Kind Kind  `json:"event"`
	// Row and Col are the square that is tried, or whose queen is taken back or completes the board.
	Row int `json:"row"`
	Col int `json:"col"`
	// Compared is the number of earlier queens that the try looked at.
	Compared int       `json:"compared"`
	Attacker *Attacker `json:"attacker,omitempty"`
	// Queens has the column of each row's queen after the step.
	Queens    []int  `json:"queens"`
	Solutions uint64 `json:"solutions"` // so far, with any mirror images
	// Flags or Masks is what the search remembers after the step, if it has more than its queens.
	Flags *Flags `json:"flags,omitempty"`
	Masks *Masks `json:"masks,omitempty"`
	// Mirrored says that a solution also stands for its mirror image.
	Mirrored bool `json:"mirrored,omitempty"`
	// Last says that the search ends with this step.
	Last bool `json:"-"`
}

// An Attacker is the first queen that the search finds to attack a square.
type Attacker struct {
	Row  int    `json:"row"`
	Col  int    `json:"col"`
	Line string `json:"line"` // "column", "diagonal" (down to the right) or "antidiagonal"
}

// The lines along which a queen attacks.
const (
	column       = "column"
	diagonal     = "diagonal"
	antidiagonal = "antidiagonal"
)

// slopes has the number of columns that each line moves to the right in a row.
var slopes = map[string]int{column: 0, diagonal: 1, antidiagonal: -1}

// Traceable returns the rungs whose search can be followed: those that have a twin.
func Traceable() []*catalogue.Rung {
	return slices.DeleteFunc(catalogue.All(), func(r *catalogue.Rung) bool { return r.Twin == nil })
}

// Follow yields the steps of a rung's search on a board of size n.
func Follow(rung *catalogue.Rung, n int) (iter.Seq[Event], error) {
	if rung.Twin == nil {
		var names []string
		for _, r := range Traceable() {
			names = append(names, r.Name)
		}
		return nil, fmt.Errorf("variant %s has no twin that reports its steps: trace one of %s, or see how often each line runs with nqueens inspect %[1]s", rung.Name, strings.Join(names, ", "))
	}
	if n > rung.Twin.MaxN {
		return nil, fmt.Errorf("variant %s is traced up to size %d: use %s for size %d", rung.Name, rung.Twin.MaxN, catalogue.Standard.Name, n)
	}
	return func(yield func(Event) bool) {
		rung.Twin.Walk(n, &tracer{n: n, twin: rung.Twin, memory: MemoryOf(rung.Twin), yield: yield})
	}, nil
}

// A tracer is the observer that turns a search's steps into events.
type tracer struct {
	n         int
	twin      *catalogue.Twin
	memory    Memory
	yield     func(Event) bool
	stopped   bool
	queens    []int // counted from 1, as in an Event
	compared  int
	steps     int64
	solutions uint64
}

func (t *tracer) emit(e Event) {
	if t.stopped {
		return
	}
	t.steps++
	e.Step, e.Queens, e.Solutions = t.steps, append([]int{}, t.queens...), t.solutions
	switch t.memory {
	case KeepsFlags:
		e.Flags = flagsAfter(e, t.n)
	case KeepsMasks:
		e.Masks = masksAfter(e, t.n)
	}
	t.stopped = !t.yield(e)
}

func (t *tracer) Try(row, col int)    { t.compared = 0 }
func (t *tracer) Compare(earlier int) { t.compared = earlier + 1 }

func (t *tracer) Reject(row, col int) {
	if t.stopped {
		return
	}
	t.emit(Event{Kind: Reject, Row: row + 1, Col: col + 1, Compared: t.compared, Attacker: t.attacker(row+1, col+1)})
}

// attacker returns the queen that made the search reject a square.
func (t *tracer) attacker(row, col int) *Attacker {
	// The flags are read in this order. A scan stops at its attacker, so that is the last queen compared.
	for _, line := range []string{column, diagonal, antidiagonal} {
		for i, queen := range t.queens {
			isCandidate := t.memory == KeepsFlags || i+1 == t.compared
			if isCandidate && queen+slopes[line]*(row-(i+1)) == col {
				return &Attacker{Row: i + 1, Col: queen, Line: line}
			}
		}
	}
	panic("a twin rejected a square that no queen attacks")
}

func (t *tracer) Place(row, col int) bool {
	if t.stopped {
		return false
	}
	t.queens = append(t.queens, col+1)
	t.emit(Event{Kind: Accept, Row: row + 1, Col: col + 1, Compared: t.compared})
	if len(t.queens) == t.n {
		weight := t.twin.Symmetry.Weight(t.n, t.queens[0]-1)
		t.solutions += weight
		t.emit(Event{Kind: Solution, Row: row + 1, Col: col + 1, Mirrored: weight > 1})
	}
	return !t.stopped
}

func (t *tracer) Lift(row int) {
	if t.stopped {
		return
	}
	col := t.queens[row]
	t.queens = t.queens[:row]
	// Counted from 0, col is the next column.
	isLast := row == 0 && (col == t.n || t.twin.Symmetry.Weight(t.n, col) == 0)
	t.emit(Event{Kind: Backtrack, Row: row + 1, Col: col, Last: isLast})
}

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
