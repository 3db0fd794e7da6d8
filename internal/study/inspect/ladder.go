package inspect

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/measure/inspection"
)

// A Ladder is the totals of every rung at one size.
type Ladder struct {
	N     int      `json:"n"`
	Rungs []Step   `json:"rungs"`
	Notes []string `json:"notes"`
}

// A Step is one rung of a Ladder.
type Step struct {
	Variant string             `json:"variant"`
	Parent  string             `json:"parent"`
	Totals  *inspection.Totals `json:"totals"`
}

// Ladder measures every rung at size n. If n is 0, it chooses a size at which each takes seconds.
func (c *Checkout) Ladder(ctx context.Context, n int) (*Ladder, error) {
	if n == 0 {
		n = defaultSize(c.rungs)
	}
	ladder := &Ladder{N: n, Rungs: make([]Step, len(c.rungs)), Notes: []string{}}
	notes := make([]string, len(c.rungs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range c.rungs {
		group.Go(func() (err error) {
			ladder.Rungs[i] = Step{Variant: r.Name, Parent: r.Parent}
			ladder.Rungs[i].Totals, notes[i], err = c.totals(ctx, r, n)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, note := range notes {
		if note != "" && !slices.Contains(ladder.Notes, note) {
			ladder.Notes = append(ladder.Notes, note)
		}
	}
	return ladder, nil
}

// Text returns the ladder as a table that reads well on a terminal, and is Markdown too.
func (l *Ladder) Text() string {
	rows := [][]string{{"rung", "instructions", "against parent", "branches", "mispredictions", "against parent"}}
	var sources []string
	for _, step := range l.Rungs {
		t := step.Totals
		if t == nil {
			continue
		}
		if !slices.Contains(sources, t.Source.Caption()) {
			sources = append(sources, t.Source.Caption())
		}
		row := []string{step.Variant, t.Instructions.Rounded(), "-", "-", t.Mispredicts.Rounded(), "-"}
		if t.Branches != nil {
			row[3] = t.Branches.Rounded()
		}
		for _, other := range l.Rungs {
			if parent := other.Totals; other.Variant == step.Parent && parent != nil && parent.Source == t.Source {
				row[2], row[5] = inspection.Change(t.Instructions, parent.Instructions), inspection.Change(t.Mispredicts, parent.Mispredicts)
			}
		}
		rows = append(rows, row)
	}
	var paragraphs []string
	if len(sources) > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("Totals for N=%d, %s:\n", l.N, strings.Join(sources, ", or ")), markdownTable(rows))
	}
	if len(l.Notes) > 0 {
		paragraphs = append(paragraphs, strings.Join(l.Notes, "\n\n")+"\n")
	}
	return strings.Join(paragraphs, "\n")
}

// markdownTable aligns the first column to the left, and the others to the right.
func markdownTable(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var out strings.Builder
	for _, row := range slices.Insert(rows, 1, rule) {
		fmt.Fprintf(&out, "| %-*s |", widths[0], row[0])
		for i, cell := range row[1:] {
			fmt.Fprintf(&out, " %*s |", widths[i+1], cell)
		}
		out.WriteString("\n")
	}
	return out.String()
}
