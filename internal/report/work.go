package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/study"
)

const barColumns = 40

// WorkText returns the output of nqueens explain.
func WorkText(all []study.Work) string {
	n := all[0].N
	searches := table{Title: fmt.Sprintf("Backtracking, N=%d", n), Columns: []column{
		{"variant", false}, {"boards", true}, {"squares tried", true}, {"queens compared", true}, {"time", true}, {"ns per board", true},
	}}
	joins := table{Title: fmt.Sprintf("Joining half boards, N=%d", n), Columns: []column{
		{"variant", false}, {"half boards", true}, {"pairs", true}, {"probes", true}, {"time", true}, {"ns per half board", true},
	}, Notes: []string{"A pair is a top and a bottom on matching columns. One probe settles up to 256 pairs, and most need none."}}
	var skipped string
	for _, w := range all {
		switch {
		case w.Search != nil:
			row := []string{w.Variant, grouped(w.Boards()), grouped(w.SquaresTried), grouped(w.Comparisons)}
			searches.Rows = append(searches.Rows, append(row, timingCells(w, w.Boards())...))
		case w.Join != nil:
			row := []string{w.Variant, grouped(w.HalfBoards), grouped(w.Pairs), grouped(w.Probes)}
			joins.Rows = append(joins.Rows, append(row, timingCells(w, w.HalfBoards)...))
		default:
			skipped += fmt.Sprintf("Skipped %s: %s.\n", w.Variant, w.Skipped)
		}
	}
	sections := treeCharts(all)
	for _, t := range []table{searches, joins} {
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

func timingCells(w study.Work, items uint64) []string {
	switch {
	case w.Seconds == 0:
		return []string{"unavailable", absent}
	case items == 0:
		return []string{results.Duration(w.Seconds), absent}
	}
	return []string{results.Duration(w.Seconds), fmt.Sprintf("%.2f", w.Seconds*1e9/float64(items))}
}

// treeCharts draws the boards per row, once for each distinct search tree, all to one scale.
func treeCharts(all []study.Work) (charts []string) {
	var trees [][]uint64
	var names [][]string
	var widest uint64
	for _, w := range all {
		if w.Search == nil {
			continue
		}
		at := slices.IndexFunc(trees, func(tree []uint64) bool { return slices.Equal(tree, w.NodesPerRow) })
		if at < 0 {
			at, trees, names = len(trees), append(trees, w.NodesPerRow), append(names, nil)
		}
		names[at], widest = append(names[at], w.Variant), max(widest, slices.Max(w.NodesPerRow))
	}
	for i, tree := range trees {
		t := table{Title: "Boards per row: " + strings.Join(names[i], ", "), Columns: []column{{"queens", true}, {"boards", true}, {"", false}}}
		for queens, boards := range tree {
			bar := strings.Repeat("#", int((boards*barColumns+widest-1)/widest))
			t.Rows = append(t.Rows, []string{fmt.Sprint(queens), grouped(boards), bar})
		}
		charts = append(charts, t.text())
	}
	return charts
}

// grouped spells a count with commas.
func grouped(count uint64) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%s,%03d", grouped(count/1000), count%1000)
}
