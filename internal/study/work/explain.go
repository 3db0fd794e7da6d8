package work

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/internal/timing"
)

// extraSizesAlone is how far past its quick size a rung goes when it is the only one: to about a minute.
const extraSizesAlone = 2

// Explain counts the work of some rungs, and gives each that can run here one quick timing.
func Explain(ctx context.Context, rungs []*catalogue.Rung, n int) ([]Work, error) {
	var all []Work
	var keys []results.Key
	for _, rung := range rungs {
		maxN := rung.QuickN
		if len(rungs) == 1 {
			maxN += extraSizesAlone
		}
		w, err := Count(ctx, rung, n, maxN)
		if err != nil {
			return nil, err
		}
		all = append(all, w)
		if w.Skipped == "" && rung.Available() {
			keys = append(keys, results.Key{Kind: results.Count, Name: rung.Name, N: n})
		}
	}
	benchmarks, err := timing.Rungs(keys)
	if err != nil {
		return nil, err
	}
	set, _, err := timing.Sampling{Samples: 1}.Take(ctx, benchmarks)
	if err != nil {
		return nil, err
	}
	for _, sample := range set.Samples {
		all[slices.IndexFunc(all, func(w Work) bool { return w.Rung == sample.Name })].Seconds = sample.Nanoseconds / 1e9
	}
	return all, nil
}

// Text returns the output of nqueens explain: the search trees, and then a table for each method of counting.
func Text(all []Work) string {
	var methods []string
	var skipped string
	byMethod := map[string][]Work{}
	for _, w := range all {
		if w.Skipped != "" {
			skipped += fmt.Sprintf("Skipped %s: %s.\n", w.Rung, w.Skipped)
			continue
		}
		method := w.Figures().Method
		if byMethod[method] == nil {
			methods = append(methods, method)
		}
		byMethod[method] = append(byMethod[method], w)
	}
	sections := treeCharts(byMethod[backtracking])
	for _, method := range methods {
		sections = append(sections, methodTable(byMethod[method]))
	}
	if sections != nil {
		sections = append(sections, "The counts are exact and the same on every machine. Each time is one quick sample.\n"+
			"Smaller counts mean less work; fewer ns per board mean the same work done faster.\n")
	}
	if skipped != "" {
		sections = append(sections, skipped)
	}
	return strings.Join(sections, "\n")
}

// methodTable has a row for each rung of one method. They all have the same figures.
func methodTable(rungs []Work) string {
	method := rungs[0].Figures()
	table := spell.Table{Title: fmt.Sprintf("%s, N=%d", method.Method, rungs[0].N), Indent: "  ", Columns: []spell.Column{spell.Left("variant")}}
	for _, figure := range method.Figures {
		table.Columns = append(table.Columns, spell.Right(figure.Label))
	}
	table.Columns = append(table.Columns, spell.Right("time"), spell.Right("ns per "+method.Item))
	for _, w := range rungs {
		row, figures := []string{w.Rung}, w.Figures().Figures
		for _, figure := range figures {
			row = append(row, spell.Count(figure.Value))
		}
		time, each := "unavailable", "-"
		if w.Seconds > 0 {
			time = spell.Duration(w.Seconds)
		}
		if items := figures[0].Value; w.Seconds > 0 && items > 0 {
			each = fmt.Sprintf("%.2f", w.Seconds*1e9/float64(items))
		}
		table.Add(append(row, time, each)...)
	}
	if method.Note != "" {
		table.Notes = []string{method.Note}
	}
	return table.Text()
}

// treeCharts draws the boards per row, once for each distinct search tree, all to one scale.
func treeCharts(searches []Work) (charts []string) {
	const longestBar = 40
	var trees [][]uint64
	var widest uint64
	names := map[int][]string{}
	for _, w := range searches {
		at := slices.IndexFunc(trees, func(tree []uint64) bool { return slices.Equal(tree, w.Search.NodesPerRow) })
		if at < 0 {
			at = len(trees)
			trees = append(trees, w.Search.NodesPerRow)
		}
		names[at] = append(names[at], w.Rung)
		widest = max(widest, slices.Max(w.Search.NodesPerRow))
	}
	for i, tree := range trees {
		table := spell.Table{Indent: "  ", Columns: []spell.Column{spell.Right("queens"), spell.Right("boards"), spell.Left("")}}
		for queens, boards := range tree {
			table.Add(fmt.Sprint(queens), spell.Count(boards), strings.Repeat("#", int((boards*longestBar+widest-1)/widest)))
		}
		charts = append(charts, "Boards per row: "+strings.Join(names[i], ", ")+"\n"+table.Text())
	}
	return charts
}
