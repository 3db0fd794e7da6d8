package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/results"
)

// legend explains the marks that the tables use.
const legend = "Medians with benchstat's 95% interval. A gain is a ratio of medians; ~ marks one that is not significant (p > 0.05)."

// Text returns a set's tables for a terminal. base names the rung that every
// other is set against in the last column. If it is empty, or was not measured
// at a size, that is the textbook rung, or else the first rung in the set.
func Text(set *results.Set, base string) string {
	var out strings.Builder
	fmt.Fprintln(&out, machineText(set))
	for _, t := range tables(set, base) {
		out.WriteString("\n" + t.text())
	}
	fmt.Fprintf(&out, "\n%s\n", legend)
	return out.String()
}

func tables(set *results.Set, base string) []table {
	var all []table
	for _, l := range ladders(set, base) {
		all = append(all, l.table())
	}
	return append(all, ablationTables(set)...)
}

func (t table) header() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

func (t table) text() string {
	rows := append([][]string{t.header()}, t.Rows...)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := []string{t.Title}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			if t.Columns[i].Numeric {
				line += fmt.Sprintf("  %*s", widths[i], cell)
			} else {
				line += fmt.Sprintf("  %-*s", widths[i], cell)
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	for _, note := range t.Notes {
		lines = append(lines, "  "+note)
	}
	return strings.Join(lines, "\n") + "\n"
}
