// Package batch is the driver of the branchless and simd rungs.
//
// It keeps a buffer of boards for each row. A kernel advances the top boards
// of one buffer by one square each, which fills the buffer below. The driver
// goes down when that holds a full batch and back up when it runs low, so the
// search is depth-first in batches and its memory is fixed.
package batch

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

const (
	// Size is the most boards that one step advances.
	Size = 256
	// MaxPadding is the room after the last board, for a step that writes past it.
	MaxPadding = 16
	// IndexMask covers every index that holds a board. A buffer gets at most one
	// batch more while it has less than one, so it never holds two.
	IndexMask = 2*Size - 1

	capacity = 2*Size + MaxPadding
	// stepsPerPoll is how often a search asks whether to stop: too rarely to cost
	// time, and still every few milliseconds.
	stepsPerPoll = 1024
)

// Boards is the buffer of one row, with an array for each field so that a
// vector can load the same field of several boards. Free holds the squares of
// the row that are still to be tried, and is never empty.
type Boards struct{ Cols, Diag, Anti, Free [capacity]uint32 }

// A Step gives each of the boards parent[from:to] a queen on its lowest free
// square. Boards with further squares stay in parent, packed from index from.
// New boards whose next row has a free square are appended to child, which
// holds children boards. all has a bit for each column. Step returns the new
// lengths of parent and child, and may overwrite anything beyond them.
type Step func(parent, child *Boards, from, to, children int, all uint32) (int, int)

// A Rung is a solver that advances batches of boards.
type Rung struct {
	Symmetry backtrack.Symmetry
	Step     Step
	Padding  int      // how many boards Step may write past the last, at most MaxPadding
	Needs    *isa.Set // the instruction set of Step, or nil if it is plain Go
}

// Solver returns the solver that searches with the rung's step.
func (r Rung) Solver() *unit.Solver {
	return &unit.Solver{
		MaxN: unit.MaxN, Scheme: r.Symmetry.Scheme(), Needs: r.Needs,
		Split: func(n int) unit.Plan {
			return backtrack.PrefixPlan(n, r.Symmetry, func() backtrack.Finisher { return r.newSearch(n).finish })
		},
		Complete: func(n int, prefix []int) uint64 {
			count, _ := r.newSearch(n).finish(context.Background(), prefix) // fails only if its context ends
			return count
		},
		Kernels:   r.Step,
		CountWork: r.countWork,
	}
}

// A search is one worker's buffers. rows[r] holds boards with r queens.
type search struct {
	step      Step
	rows      []Boards
	length    [unit.MaxN]int // the number of boards in each row
	solutions uint64
	steps     uint
}

func (r Rung) newSearch(n int) *search {
	if r.Padding > MaxPadding {
		panic("the step needs more padding than batch.MaxPadding")
	}
	return &search{step: r.Step, rows: make([]Boards, n)}
}

// finish counts the solutions whose first rows have their queens in the columns of prefix.
func (s *search) finish(ctx context.Context, prefix []int) (uint64, error) {
	n, top := len(s.rows), len(prefix)
	if top == n {
		return 1, ctx.Err()
	}
	start := backtrack.AttacksOf(prefix)
	if start.Free(n) == 0 {
		return 0, ctx.Err()
	}
	// The search starts with one board, in the first row that has no queen.
	first := &s.rows[top]
	first.Cols[0], first.Diag[0], first.Anti[0], first.Free[0] = start.Cols, start.Diag, start.Anti, start.Free(n)
	clear(s.length[:])
	s.length[top], s.solutions = 1, 0

	// Once a row is empty, no more boards come to the row below, so we can empty that too.
	for row := top; row < n; row++ {
		if err := s.advance(ctx, row, 1); err != nil {
			return 0, err
		}
	}
	return s.solutions, ctx.Err()
}

// advance steps the boards of a row for as long as it has at least the given number.
func (s *search) advance(ctx context.Context, row, least int) error {
	n := len(s.rows)
	if row == n-1 {
		// One column is left, so each board here is one solution.
		s.solutions += uint64(s.length[row])
		s.length[row] = 0
		return nil
	}
	for s.length[row] >= least {
		s.steps++
		if s.steps%stepsPerPoll == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		// Step the last batch of this row, which adds boards to the row below.
		from := max(s.length[row]-Size, 0)
		s.length[row], s.length[row+1] = s.step(&s.rows[row], &s.rows[row+1], from, s.length[row], s.length[row+1], 1<<n-1)
		// Use up every full batch there, to make room for the next step.
		if err := s.advance(ctx, row+1, Size); err != nil {
			return err
		}
	}
	return nil
}

// countWork counts a board with the rung's step wrapped to add up the boards
// that it is given, so the timed code carries no counters.
func (r Rung) countWork(ctx context.Context, n int) (unit.Work, error) {
	boards := make([]uint64, n+1) // by their number of queens
	boards[0] = 1
	s := r.newSearch(n)
	s.step = func(parent, child *Boards, from, to, children int, all uint32) (int, int) {
		queens := bits.OnesCount32(parent.Cols[from])
		boards[queens+1] += uint64(to - from) // each board of the batch gets one queen
		return r.Step(parent, child, from, to, children, all)
	}
	for col := range n {
		if r.Symmetry.Weight(n, col) == 0 {
			continue
		}
		solutions, err := s.finish(ctx, []int{col})
		if err != nil {
			return unit.Work{}, err
		}
		if n > 1 {
			boards[1]++
		}
		boards[n] += solutions
	}
	work := &unit.Search{NodesPerRow: boards}
	work.SquaresTried = work.Boards() - 1 // only free squares are tried, and each makes a board
	return unit.Work{Search: work}, nil
}
