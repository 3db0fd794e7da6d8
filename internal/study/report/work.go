package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

const barColumns = 40

// WorkText returns the output of nqueens explain.
func WorkText(all []work.Work) string {
	n := all[0].N
	searches := table{Title: fmt.Sprintf("Backtracking, N=%d", n), Columns: []column{
		{"variant", false}, {"boards", true}, {"squares tried", true}, {"queens compared", true}, {"time", true}, {"ns per board", true},
	}}
	var methods []table // one for each other way to count
	var skipped string
	for _, w := range all {
		switch {
		case w.Search != nil:
			row := []string{w.Variant, spell.Count(w.Search.Boards()), spell.Count(w.Search.SquaresTried), spell.Count(w.Search.Comparisons)}
			searches.Rows = append(searches.Rows, append(row, timingCells(w, w.Search.Boards())...))
		case w.Tallies != nil:
			methods = addTallies(methods, w)
		default:
			skipped += fmt.Sprintf("Skipped %s: %s.\n", w.Variant, w.Skipped)
		}
	}
	sections := treeCharts(all)
	for _, t := range append([]table{searches}, methods...) {
		if t.Rows != nil {
			sections = append(sections, t.text())
		}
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

// addTallies adds a rung's row to the table of its method.
func addTallies(methods []table, w work.Work) []table {
	shown := labelled(w.Tallies)
	title := fmt.Sprintf("%s, N=%d", w.Tallies.Method, w.N)
	at := slices.IndexFunc(methods, func(t table) bool { return t.Title == title })
	if at < 0 {
		t := table{Title: title, Columns: []column{{"variant", false}}, Notes: []string{w.Tallies.Note}}
		for _, figure := range shown {
			t.Columns = append(t.Columns, column{figure.Label, true})
		}
		t.Columns = append(t.Columns, column{"time", true}, column{"ns per " + w.Tallies.Item, true})
		at = len(methods)
		methods = append(methods, t)
	}
	row := []string{w.Variant}
	for _, figure := range shown {
		row = append(row, spell.Count(figure.Value))
	}
	methods[at].Rows = append(methods[at].Rows, append(row, timingCells(w, shown[0].Value)...))
	return methods
}

// labelled returns the figures that are meant for tables.
func labelled(t *unit.Tallies) []unit.Figure {
	return slices.DeleteFunc(slices.Clone(t.Figures), func(f unit.Figure) bool { return f.Label == "" })
}

func timingCells(w work.Work, items uint64) []string {
	switch {
	case w.Seconds == 0:
		return []string{"unavailable", absent}
	case items == 0:
		return []string{spell.Duration(w.Seconds), absent}
	}
	return []string{spell.Duration(w.Seconds), fmt.Sprintf("%.2f", w.Seconds*1e9/float64(items))}
}

// treeCharts draws the boards per row, once for each distinct search tree, all to one scale.
func treeCharts(all []work.Work) (charts []string) {
	var trees [][]uint64
	var names [][]string
	var widest uint64
	for _, w := range all {
		if w.Search == nil {
			continue
		}
		at := slices.IndexFunc(trees, func(tree []uint64) bool { return slices.Equal(tree, w.Search.NodesPerRow) })
		if at < 0 {
			at = len(trees)
			trees = append(trees, w.Search.NodesPerRow)
			names = append(names, nil)
		}
		names[at] = append(names[at], w.Variant)
		widest = max(widest, slices.Max(w.Search.NodesPerRow))
	}
	for i, tree := range trees {
		t := table{Title: "Boards per row: " + strings.Join(names[i], ", "), Columns: []column{{"queens", true}, {"boards", true}, {"", false}}}
		for queens, boards := range tree {
			bar := strings.Repeat("#", int((boards*barColumns+widest-1)/widest))
			t.Rows = append(t.Rows, []string{fmt.Sprint(queens), spell.Count(boards), bar})
		}
		charts = append(charts, t.text())
	}
	return charts
}
