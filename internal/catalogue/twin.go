package catalogue

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
)

// An Observer is told each step of a search. Rows and columns count from 0.
// Every Try is followed by any Compare calls and then by one Reject or Place.
// A Place on the last row is a solution.
type Observer interface {
	// Try says that the search looks at a square.
	Try(row, col int)
	// Compare says that the square is checked against the queen of an earlier
	// row. Only the scan state compares, and it stops at the first attacker.
	Compare(earlier int)
	// Reject says that the square is attacked.
	Reject(row, col int)
	// Place says that the square gets a queen. To end the search, return false
	// from then on; a few more events arrive while it unwinds.
	Place(row, col int) bool
	// Lift says that the queen of a row is taken back.
	Lift(row int)
}

// A Twin is a backtracking rung's search, generated a second time with calls to an
// Observer. It makes the search visible, so that the timed code carries no hooks.
type Twin struct {
	MaxN     int
	Symmetry backtrack.Symmetry
	// Walk searches a board of size 1 to MaxN and returns its count.
	Walk func(n int, obs Observer) uint64
}

// Unobserved is an Observer that ignores every step. Embed it to handle only some.
type Unobserved struct{}

func (Unobserved) Try(row, col int)        {}
func (Unobserved) Compare(earlier int)     {}
func (Unobserved) Reject(row, col int)     {}
func (Unobserved) Place(row, col int) bool { return true }
func (Unobserved) Lift(row int)            {}

// newTwin does a driver's job for an observed kernel: it walks the part of the first row that the symmetry leaves.
func newTwin(maxN int, symmetry backtrack.Symmetry, complete func(n int, prefix []int, obs Observer) uint64) *Twin {
	walk := func(n int, obs Observer) uint64 {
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
	return &Twin{MaxN: maxN, Symmetry: symmetry, Walk: walk}
}

// List calls yield with each solution of size n, as the column of each row's
// queen, until yield returns false or ctx ends. yield may keep the slice.
// Without a mirror the order is lexical.
func List(ctx context.Context, twin *Twin, n int, yield func(queens []int) bool) error {
	l := &lister{ctx: ctx, weight: twin.Symmetry.Weight, queens: make([]int, n), yield: yield}
	twin.Walk(n, l)
	return l.err
}

// A lister is the observer that collects solutions.
type lister struct {
	Unobserved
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
