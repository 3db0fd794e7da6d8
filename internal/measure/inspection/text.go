package inspection

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// Text returns the inspection for a terminal, with or without each line's machine code.
// A comparison has the source of its two sides only with the machine code.
func (in *Inspection) Text(withCode bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s.\n", in.Title)
	caption, rows := in.totalsTable()
	for i := range rows {
		rows[i] = append(rows[i], "")
	}
	fmt.Fprintf(&out, "\n%s:\n", caption)
	writeColumns(&out, rows)
	for _, note := range in.Notes {
		fmt.Fprintf(&out, "\n%s\n", note)
	}
	for _, side := range in.sides() {
		side.writeHottest(&out)
	}
	if in.Against != nil {
		fmt.Fprintf(&out, "\n%s\n", in.reason())
	}
	if in.Against == nil || withCode {
		for _, side := range in.sides() {
			side.writeSource(&out, withCode)
		}
	}
	return out.String()
}

// writeHottest writes the hottest lines, and the busiest of those that let a value escape.
func (in *Inspection) writeHottest(out *strings.Builder) {
	fmt.Fprintf(out, "\nThe hottest lines of %s:\n", in.Name)
	var rows [][]string
	for _, line := range in.hottestLines() {
		rows = append(rows, []string{in.share(line.Samples, line.SetUpSamples), line.place().String(), line.withRemarks(strings.TrimSpace(line.Text))})
	}
	if rows == nil {
		rows = [][]string{{"None has a sample, as happens if the code mostly waits."}}
	}
	writeColumns(out, rows)

	rows = nil
	for _, line := range in.escapingLines() {
		rows = append(rows, []string{plural(line.passes(), "run"), line.place().String(), strings.Join(line.Escapes, ", ")})
	}
	if rows != nil {
		fmt.Fprintf(out, "\nWhat escapes to the heap in %s, on the lines that run most:\n", in.Name)
		writeColumns(out, rows)
	}
}

func (in *Inspection) writeSource(out *strings.Builder, withCode bool) {
	fmt.Fprintf(out, "\n%s\n", strings.ReplaceAll(in.summary()+" "+in.legend(), ". ", ".\n"))
	for _, function := range in.hot() {
		fmt.Fprintf(out, "\n%s, %s, at %s\n", function.Name, in.functionShare(function), function.place())
		writeColumns(out, in.functionRows(function, withCode))
	}
}

func (l *Line) withRemarks(text string) string {
	text = strings.ReplaceAll(text, "\t", "    ")
	if l.remarks() == "" {
		return text
	}
	return text + "   <- " + l.remarks()
}

func (in *Inspection) functionRows(function *Function, withCode bool) [][]string {
	rows := [][]string{append(in.figureNames(), "line", "")}
	for lines := function.Lines; len(lines) > 0; {
		if idle := idleLines(lines); idle > 0 {
			rows = append(rows, append(in.figures(new(Mean(0)), 0, 0), "", fmt.Sprintf("... %d lines that never ran", idle)))
			lines = lines[idle:]
			continue
		}
		line := lines[0]
		lines = lines[1:]
		rows = append(rows, append(in.figures(line.Runs, line.Samples, line.Mispredicts), fmt.Sprint(line.Number), line.withRemarks(line.Text)))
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
