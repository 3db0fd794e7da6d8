package study

import (
	"context"
	"fmt"

	"github.com/nqueens/nqueens/internal/join"
	"github.com/nqueens/nqueens/internal/twins"
	"github.com/nqueens/nqueens/internal/twins/observe"
	"github.com/nqueens/nqueens/internal/unit"
	"github.com/nqueens/nqueens/variants"
)

// Work is what one rung does to count one board. It is exact, and the same on
// every machine. Either Search or Join is set, unless the rung was skipped.
type Work struct {
	N       int    `json:"n"`
	Variant string `json:"variant"`
	Skipped string `json:"skipped,omitempty"` // why
	*Search
	*Join
	// Seconds is a timing of the rung itself, if one was made.
	Seconds float64 `json:"seconds,omitempty"`
}

// Search is the work of a backtracking rung.
type Search struct {
	NodesPerRow  []uint64 `json:"nodes_per_row"` // boards with 0, 1, 2... queens
	SquaresTried uint64   `json:"squares_tried"`
	Comparisons  uint64   `json:"comparisons"` // with earlier queens
}

// Join is the work of a rung that joins half boards.
type Join = join.Work

// Boards is the number of boards in the search tree.
func (s *Search) Boards() (total uint64) {
	for _, boards := range s.NodesPerRow {
		total += boards
	}
	return total
}

// Count counts a rung's work on a board of size n, or skips it if n is above maxN.
func Count(ctx context.Context, v variants.Variant, n, maxN int) (w Work, err error) {
	w = Work{N: n, Variant: v.Name}
	twin, backtracks := twinOf(v)
	if backtracks {
		maxN = min(maxN, twin.MaxN)
	}
	switch {
	case n > maxN:
		w.Skipped = fmt.Sprintf("it would take too long above N=%d", maxN)
	case backtracks:
		c := &counter{ctx: ctx, Search: Search{NodesPerRow: make([]uint64, n+1)}}
		c.NodesPerRow[0] = 1
		twin.Walk(n, c)
		w.Search, err = &c.Search, ctx.Err()
	default:
		rung := v.Name
		if !v.Available() {
			rung = v.Parent // the same work, in Go
		}
		w.Join = new(Join)
		*w.Join, err = join.CountWork(ctx, rung, n)
	}
	return w, err
}

// twinOf returns the twin that walks a backtracking rung's tree. The batch
// rungs have none of their own: they visit mirror's boards in another order.
func twinOf(v variants.Variant) (observe.Twin, bool) {
	if unit.Registered(v.Name).Scheme == unit.ColumnSets {
		return observe.Twin{}, false
	}
	for _, twin := range twins.All() {
		if twin.Name == v.Name {
			return twin, true
		}
	}
	parent, _ := variants.Lookup(v.Parent)
	return twinOf(parent)
}

// A counter is the observer that adds up a search's steps.
type counter struct {
	observe.Nothing
	Search
	ctx context.Context
}

func (c *counter) Try(row, col int)    { c.SquaresTried++ }
func (c *counter) Compare(earlier int) { c.Comparisons++ }

func (c *counter) Place(row, col int) bool {
	c.NodesPerRow[row+1]++
	return c.ctx.Err() == nil
}
