// Package batch is the driver of the branchless and simd rungs.
//
// It keeps a buffer of boards for each row. A kernel advances the top boards
// of one buffer by one square each, which fills the buffer below. The driver
// goes down when that holds a full batch and back up when it runs low, so the
// search is depth-first in batches and its memory is fixed.
package batch

import (
	"context"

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
	step Step
	rows []Boards
}

func (r Rung) newSearch(n int) *search {
	if r.Padding > MaxPadding {
		panic("the step needs more padding than batch.MaxPadding")
	}
	return &search{step: r.Step, rows: make([]Boards, n)}
}

// finish counts the completions of prefix.
func (s *search) finish(ctx context.Context, prefix []int) (uint64, error) {
	n, top := len(s.rows), len(prefix)
	if top == n {
		return 1, ctx.Err()
	}
	start := backtrack.AttacksOf(prefix)
	if start.Free(n) == 0 {
		return 0, ctx.Err()
	}
	first := &s.rows[top]
	first.Cols[0], first.Diag[0], first.Anti[0], first.Free[0] = start.Cols, start.Diag, start.Anti, start.Free(n)
	var length [unit.MaxN]int // the number of boards in each row
	length[top] = 1

	// top is the first row that still has boards. No more will come to it, so it
	// is the only row that takes a step with less than a full batch.
	var count uint64
	all, last := uint32(1)<<n-1, n-1
	for row, steps := top, 0; top < last; {
		switch {
		case row == last:
			// One column is left, so each board here is one solution.
			count += uint64(length[last])
			length[last] = 0
			row--
		case length[row+1] >= Size: // the row below has a full batch
			row++
		case length[row] >= Size || row == top && length[row] > 0:
			steps++
			if steps%stepsPerPoll == 0 && ctx.Err() != nil {
				return 0, ctx.Err()
			}
			from := max(length[row]-Size, 0)
			length[row], length[row+1] = s.step(&s.rows[row], &s.rows[row+1], from, length[row], length[row+1], all)
		case row == top: // and it is empty
			top++
			row++
		default: // too few boards here, so the row above must make more
			row--
		}
	}
	return count + uint64(length[last]), ctx.Err()
}
