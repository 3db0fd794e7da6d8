package unit

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens/internal/solver/isa"
)

// A Solver is a rung's code as the harness sees it, whatever its family.
type Solver struct {
	MaxN   int
	Scheme Scheme
	// Big says that Split and CountPiece also take the sizes past MaxN, up to MaxBigN.
	Big bool
	// Whole says that the solver is one function for the whole board. Its plans
	// have one unit, which cannot be interrupted, and it has no Scheme.
	Whole bool
	// Needs is the instruction set of its kernels, or nil if they are plain Go.
	Needs *isa.Set
	// Split divides a board of a size up to LargestN, if the solver is available.
	Split func(n int) Plan
	// Complete is the kernel of a backtracking solver, and nil for any other.
	Complete func(n int, prefix []int) uint64
	// Kernels holds any other driver's kernels, in that driver's own type, so that verify can check their contracts.
	Kernels any
	// CountPiece counts a small part of one unit, with its weight: the solutions
	// that resemble the given one, in a way that the driver documents. It lets
	// verify check a solver that does not backtrack on boards too large to count.
	CountPiece func(ctx context.Context, solution []int) (uint64, error)
	// CountWork counts a board with the solver's own kernels, and adds up what
	// they are given. It is nil where the driver cannot see their work.
	CountWork func(ctx context.Context, n int) (Work, error)
}

// Unavailable says why this machine or build cannot run the solver. It is empty if it can.
func (s *Solver) Unavailable() string { return s.Needs.Missing() }

// LargestN is the largest size that Split takes.
func (s *Solver) LargestN() int {
	if s.Big {
		return MaxBigN
	}
	return s.MaxN
}

// Plan splits a board of size n into units, or says why the solver cannot count it.
func (s *Solver) Plan(n int) (Plan, error) {
	if err := CheckSize(n); err != nil {
		return Plan{}, err
	}
	if reason := s.Unavailable(); reason != "" {
		return Plan{}, fmt.Errorf("this variant is unavailable (%s)", reason)
	}
	if n > s.MaxN {
		return Plan{}, fmt.Errorf("this variant counts boards up to size %d, not %d", s.MaxN, n)
	}
	return s.Split(n), nil
}

// Count counts a whole board on the calling goroutine, set-up included.
func (s *Solver) Count(n int) (uint64, error) {
	plan, err := s.Plan(n)
	if err != nil {
		return 0, err
	}
	return plan.Sum(context.Background())
}

// Work is what a solver does to count one board. It is exact, and does not
// depend on the machine. A solver gives either Search or Tallies.
type Work struct {
	Search  *Search
	Tallies *Tallies
}

// Search is the work of a solver that fills the board row by row.
type Search struct {
	NodesPerRow  []uint64 `json:"nodes_per_row"` // boards with 0, 1, 2... queens
	SquaresTried uint64   `json:"squares_tried"`
	Comparisons  uint64   `json:"comparisons"` // with earlier queens
}

// Boards is the number of boards in the search tree.
func (s *Search) Boards() (total uint64) {
	for _, boards := range s.NodesPerRow {
		total += boards
	}
	return total
}

// Tallies is the work of any other solver, in its own terms. Solvers with the
// same Method have the same figures, in the same order.
type Tallies struct {
	Method string // such as "Joining half boards"
	Note   string // defines the terms of the labels
	// Item names one of what the first labelled figure counts, for a time per item.
	Item    string
	Figures []Figure
}

// A Figure is one count of work.
type Figure struct {
	Key   string // in JSON
	Label string // in tables; without one, the figure is only in JSON
	Value uint64
}
