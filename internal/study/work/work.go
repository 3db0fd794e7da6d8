package work

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Work is what one rung does to count one board. Either Search or Tallies is
// set, unless the rung was skipped.
type Work struct {
	N       int
	Rung    string
	Skipped string // why
	unit.Work
	// Seconds is a timing of the rung itself, if one was made.
	Seconds float64
}

const backtracking = "Backtracking"

// Figures returns the work that tables show, in one form for every method. The rung must not have been skipped.
func (w Work) Figures() unit.Tallies {
	if s := w.Search; s != nil {
		return unit.Tallies{Method: backtracking, Item: "board", Figures: []unit.Figure{
			{Label: "boards", Value: s.Boards()},
			{Label: "squares tried", Value: s.SquaresTried},
			{Label: "queens compared", Value: s.Comparisons},
		}}
	}
	shown := *w.Tallies
	shown.Figures = slices.DeleteFunc(slices.Clone(shown.Figures), func(f unit.Figure) bool { return f.Label == "" })
	return shown
}

// MarshalJSON writes one flat object, with the figures that the rung has.
func (w Work) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(struct {
		N       int    `json:"n"`
		Variant string `json:"variant"`
		Skipped string `json:"skipped,omitempty"`
		*unit.Search
	}{w.N, w.Rung, w.Skipped, w.Search})
	if err != nil {
		return nil, err
	}
	text = bytes.TrimSuffix(text, []byte("}"))
	if w.Tallies != nil {
		for _, figure := range w.Tallies.Figures {
			text = fmt.Appendf(text, ",%q:%d", figure.Key, figure.Value)
		}
	}
	if w.Seconds != 0 {
		text = fmt.Appendf(text, `,"seconds":%v`, w.Seconds)
	}
	return append(text, '}'), nil
}

// Count counts a rung's work on a board of size n, or skips it if n is above
// maxN. The figures come from the rung's own twin or kernels, or there are none.
func Count(ctx context.Context, rung *catalogue.Rung, n, maxN int) (w Work, err error) {
	w = Work{N: n, Rung: rung.Name}
	maxN = min(maxN, rung.MaxN)
	if rung.Twin != nil {
		maxN = min(maxN, rung.Twin.MaxN)
	}
	switch {
	case n > maxN:
		w.Skipped = fmt.Sprintf("it would take too long above N=%d", maxN)
	case rung.Twin != nil:
		w.Search, err = countSearch(ctx, rung.Twin, n), ctx.Err()
	case rung.CountWork == nil:
		w.Skipped = "it has no twin that reports its steps. For its run counts, use nqueens inspect " + rung.Name
	case !rung.Available():
		w.Skipped = "it cannot run here: " + rung.Unavailable()
	default:
		err = unit.Guard(rung.Name, n, func() (err error) {
			w.Work, err = rung.CountWork(ctx, n)
			return err
		})
	}
	return w, err
}

func countSearch(ctx context.Context, twin *catalogue.Twin, n int) *unit.Search {
	c := &counter{ctx: ctx, Search: unit.Search{NodesPerRow: make([]uint64, n+1)}}
	c.NodesPerRow[0] = 1
	twin.Walk(n, c)
	return &c.Search
}

// A counter is the observer that adds up a search's steps.
type counter struct {
	catalogue.Unobserved
	unit.Search
	ctx context.Context
}

func (c *counter) Try(row, col int)    { c.SquaresTried++ }
func (c *counter) Compare(earlier int) { c.Comparisons++ }

func (c *counter) Place(row, col int) bool {
	c.NodesPerRow[row+1]++
	return c.ctx.Err() == nil
}
