package inspect

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/nqueens/nqueens/internal/study/source"
	"github.com/nqueens/nqueens/internal/sys/digits"
)

// Text returns the inspection for a terminal, with or without each line's machine code.
func (in *Inspection) Text(withCode bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s.\n", in.title())
	caption, rows := in.totalsTable()
	if rows != nil {
		fmt.Fprintf(&out, "\n%s:\n", caption)
		for i := range rows {
			rows[i] = append(rows[i], "")
		}
		writeColumns(&out, rows)
	}
	for _, note := range in.Notes {
		fmt.Fprintf(&out, "\n%s\n", note)
	}
	fmt.Fprintf(&out, "\n%s\n%s\n", in.summary(), strings.ReplaceAll(in.legend(), ". ", ".\n"))
	for _, function := range in.hot() {
		fmt.Fprintf(&out, "\n%s, %s of the samples, at %s\n", function.Name, in.percent(function.Samples), function.place())
		writeColumns(&out, in.functionRows(function, withCode))
	}
	return out.String()
}

func (in *Inspection) functionRows(function *Function, withCode bool) [][]string {
	rows := [][]string{append(in.figureNames(), "line", "")}
	for lines := function.Lines; len(lines) > 0; {
		if idle := idleLines(lines); idle > 0 {
			rows = append(rows, append(in.figures(new(uint64(0)), 0, 0), "", fmt.Sprintf("... %d lines that never ran", idle)))
			lines = lines[idle:]
			continue
		}
		line := lines[0]
		lines = lines[1:]
		text := source.ExpandTabs(line.Text)
		if line.remarks() != "" {
			text += "   <- " + line.remarks()
		}
		rows = append(rows, append(in.figures(line.Runs, line.Samples, line.Mispredicts), fmt.Sprint(line.Number), text))
		if !withCode {
			continue
		}
		for _, i := range line.Code {
			figures := in.figures(i.Runs, i.Samples, i.Mispredicts)
			if function.isAssembly() && len(line.Code) == 1 {
				clear(figures) // they are the line's
			}
			rows = append(rows, append(figures, "", fmt.Sprintf("        | %-16s %-20s %s", i.label(), i.Bytes, i.Text)))
		}
	}
	return rows
}

// idleLines returns the number of lines at the start that never ran and have
// no bounds check, if there are enough of them to be worth leaving out.
func idleLines(lines []*Line) int {
	const fewest = 8
	idle := slices.IndexFunc(lines, func(l *Line) bool {
		return l.Runs == nil || *l.Runs > 0 || l.Samples > 0 || l.BoundsChecks > 0
	})
	if idle < fewest {
		return 0
	}
	return idle
}

// writeColumns aligns all cells to the right, but for the last of each row.
func writeColumns(out *strings.Builder, rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range rows {
		last := len(row) - 1
		fmt.Fprintf(columns, "%s\t  %s\n", strings.Join(row[:last], "\t"), row[last])
	}
	columns.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(out, strings.TrimRight(line, " \n"))
	}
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
		sources = withNote(sources, t.Source.caption())
		var parent Totals
		for _, other := range l.Rungs {
			if other.Variant == step.Parent && other.Totals != nil && other.Totals.Source == t.Source {
				parent = *other.Totals
			}
		}
		rows = append(rows, []string{
			step.Variant, rounded(t.Instructions), change(t.Instructions, parent.Instructions),
			rounded(t.Branches), rounded(t.Mispredicts), change(t.Mispredicts, parent.Mispredicts),
		})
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

// rounded keeps three digits of a count. The others vary with the runtime's own work.
func rounded(count uint64) string {
	unit := uint64(1)
	for count/unit >= 1000 {
		unit *= 10
	}
	return digits.Grouped((count + unit/2) / unit * unit)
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
