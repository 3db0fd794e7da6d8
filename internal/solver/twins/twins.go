// Package twins has a twin for each backtracking rung, and lists solutions through them.
// A twin makes its rung's search visible, so that the timed code carries no hooks.
package twins

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/twins/observe"
)

// newTwin does a driver's job for an observed kernel: it walks the part of the first row that the symmetry leaves.
func newTwin(maxN int, symmetry backtrack.Symmetry, complete func(n int, prefix []int, obs observe.Observer) uint64) *observe.Twin {
	walk := func(n int, obs observe.Observer) uint64 {
		var count uint64
		for col := 0; col < n && symmetry.Weight(n, col) > 0; col++ {
			obs.Try(0, col)
			if !obs.Place(0, col) {
				return count
			}
			count += symmetry.Weight(n, col) * complete(n, []int{col}, obs)
			obs.Lift(0)
		}
		return count
	}
	return &observe.Twin{MaxN: maxN, Symmetry: symmetry, Walk: walk}
}

// List calls yield with each solution of size n, as the column of each row's
// queen, until yield returns false or ctx ends. yield may keep the slice.
// Without a mirror the order is lexical.
func List(ctx context.Context, twin *observe.Twin, n int, yield func(queens []int) bool) error {
	l := &lister{ctx: ctx, weight: twin.Symmetry.Weight, queens: make([]int, n), yield: yield}
	twin.Walk(n, l)
	return l.err
}

// A lister is the observer that collects solutions.
type lister struct {
	observe.Nothing
	ctx     context.Context
	weight  func(n, col int) uint64
	queens  []int
	yield   func([]int) bool
	stopped bool
	err     error
}

func (l *lister) Place(row, col int) bool {
	if l.stopped {
		return false
	}
	l.err = l.ctx.Err()
	l.queens[row] = col
	l.stopped = l.err != nil || row == len(l.queens)-1 && !l.solution()
	return !l.stopped
}

// solution yields the board, and its mirror image if the search leaves that out.
func (l *lister) solution() bool {
	n := len(l.queens)
	if !l.yield(slices.Clone(l.queens)) {
		return false
	}
	if l.weight(n, l.queens[0]) == 1 {
		return true
	}
	image := make([]int, n)
	for row, col := range l.queens {
		image[row] = n - 1 - col
	}
	return l.yield(image)
}
