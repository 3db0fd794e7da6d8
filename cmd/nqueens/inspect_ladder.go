package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// ladderTotals is what inspect --all prints: the totals of every rung at one size.
type ladderTotals struct {
	N     int          `json:"n"`
	Rungs []rungTotals `json:"rungs"`
	Notes []string     `json:"notes"`
}

type rungTotals struct {
	Variant string             `json:"variant"`
	Parent  string             `json:"parent"`
	Totals  *inspection.Totals `json:"totals"`
}

// ladder measures every rung at size n.
func (p *probe) ladder(ctx context.Context, n int) (*ladderTotals, error) {
	measured := make([]*inspection.Inspection, len(p.rungs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range p.rungs {
		group.Go(func() (err error) {
			measured[i], err = p.totals(ctx, r, n)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	ladder := &ladderTotals{N: n, Notes: []string{}}
	for i, r := range p.rungs {
		ladder.Rungs = append(ladder.Rungs, rungTotals{r.Name, r.Parent, measured[i].Totals})
		ladder.Notes = append(ladder.Notes, paired.Sentences(measured[i].Warnings)...)
	}
	return ladder, nil
}

func (l *ladderTotals) text() string {
	table := spell.NewTable(spell.Left("rung"), spell.Right("instructions"), spell.Right("against parent"),
		spell.Right("branches"), spell.Right("mispredictions"), spell.Right("against parent"))
	// The further digits vary with the runtime's own work.
	rounded := func(m inspection.Mean) string { return spell.Mean(spell.Round(float64(m), 3)) }
	var sources []string
	for _, r := range l.Rungs {
		t := r.Totals
		if t == nil {
			continue
		}
		if !slices.Contains(sources, t.Source.Caption()) {
			sources = append(sources, t.Source.Caption())
		}
		row := []string{r.Variant, rounded(t.Instructions), "-", "-", rounded(t.Mispredicts), "-"}
		if t.Branches != nil {
			row[3] = rounded(*t.Branches)
		}
		for _, other := range l.Rungs {
			if parent := other.Totals; other.Variant == r.Parent && parent != nil && parent.Source == t.Source {
				row[2], row[5] = inspection.Change(t.Instructions, parent.Instructions), inspection.Change(t.Mispredicts, parent.Mispredicts)
			}
		}
		table.Add(row...)
	}
	notes := strings.Join(append(l.Notes, ""), "\n")
	if sources == nil {
		return notes
	}
	return fmt.Sprintf("Totals for N=%d, %s:\n\n%s%s", l.N, strings.Join(sources, ", or "), table.Text(), notes)
}
