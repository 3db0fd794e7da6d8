package inspection

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// Text returns the inspection for a terminal, with or without each line's machine code.
// A comparison has the source of its two sides only with the machine code.
func (in *Inspection) Text(withCode bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s.\n", in.Title)
	caption, totals := in.totalsTable()
	fmt.Fprintf(&out, "\n%s:\n%s", caption, totals.Text())
	for _, note := range paired.Sentences(in.Warnings) {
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
	table := spell.NewTable(spell.Right(""), spell.Left(""), spell.Left(""))
	for _, line := range in.hottestLines() {
		table.Add(in.share(line.Samples, line.SetUpSamples), line.place().String(), line.withRemarks(strings.TrimSpace(line.Text)))
	}
	out.WriteString(cmp.Or(table.Text(), "None has a sample, as happens if the code mostly waits.\n"))

	table.Rows = nil
	for _, line := range in.escapingLines() {
		table.Add(plural(line.passes(), "run"), line.place().String(), strings.Join(line.Escapes, ", "))
	}
	if table.Rows != nil {
		fmt.Fprintf(out, "\nWhat escapes to the heap in %s, on the lines that run most:\n%s", in.Name, table.Text())
	}
}

func (in *Inspection) writeSource(out *strings.Builder, withCode bool) {
	fmt.Fprintf(out, "\n%s\n", strings.ReplaceAll(in.summary()+" "+in.legend(), ". ", ".\n"))
	for _, function := range in.hot() {
		fmt.Fprintf(out, "\n%s, %s, at %s\n", function.Name, in.functionShare(function), function.place())
		out.WriteString(in.sourceTable(function, withCode).Text())
	}
}

func (l *Line) withRemarks(text string) string {
	text = strings.ReplaceAll(text, "\t", "    ")
	if l.remarks() == "" {
		return text
	}
	return text + "   <- " + l.remarks()
}

func (in *Inspection) sourceTable(function *Function, withCode bool) *spell.Table {
	table := spell.NewTable()
	for _, name := range append(in.figureNames(), "line") {
		table.Columns = append(table.Columns, spell.Right(name))
	}
	table.Columns = append(table.Columns, spell.Left(""))
	for lines := function.Lines; len(lines) > 0; {
		if idle := idleLines(lines); idle > 0 {
			table.Add(append(in.figures(new(Mean(0)), 0, 0), "", fmt.Sprintf("... %d lines that never ran", idle))...)
			lines = lines[idle:]
			continue
		}
		line := lines[0]
		lines = lines[1:]
		table.Add(append(in.figures(line.Runs, line.Samples, line.Mispredicts), fmt.Sprint(line.Number), line.withRemarks(line.Text))...)
		if !withCode {
			continue
		}
		for _, i := range line.Code {
			figures := in.figures(i.Runs, i.Samples, i.Mispredicts)
			if function.isAssembly() && len(line.Code) == 1 {
				clear(figures) // they are the line's
			}
			table.Add(append(figures, "", fmt.Sprintf("        | %-16s %-20s %s", i.label(), i.Bytes, i.Text))...)
		}
	}
	return table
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
