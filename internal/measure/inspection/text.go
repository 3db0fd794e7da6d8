package inspection

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

// Text returns the inspection for a terminal, with or without each line's machine code.
// A comparison has the source of its two sides only with the machine code.
func (in *Inspection) Text(withCode bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s.\n", in.Title)
	for _, table := range in.Tables() {
		fmt.Fprintf(&out, "\n%s", table.Text())
	}
	for _, warning := range in.Notes() {
		fmt.Fprintf(&out, "\n%s\n", warning)
	}
	for _, side := range in.Sides() {
		for _, ranked := range side.Rankings() {
			table := spell.NewTable(spell.Right(""), spell.Left(""), spell.Left(""))
			for _, row := range ranked.Rows {
				table.Add(row.Figure, row.Place, withRemarks(row.Text, row.Remarks))
			}
			fmt.Fprintf(&out, "\n%s:\n%s", ranked.Heading, table.Text())
		}
	}
	if in.Against != nil {
		fmt.Fprintf(&out, "\n%s\n", sentenceLines(in.Reason()))
		if !withCode {
			return out.String()
		}
	}
	for _, side := range in.Sides() {
		fmt.Fprintf(&out, "\n%s\n", sentenceLines(side.Summary()+" "+side.Legend()))
		for _, function := range side.hot() {
			fmt.Fprintf(&out, "\n%s, %s of the samples, at %s\n%s", function.Name, side.share(function.Lines...), function.place(), side.sourceTable(function, withCode).Text())
		}
	}
	return out.String()
}

// sentenceLines gives each sentence a line of its own.
func sentenceLines(text string) string { return strings.ReplaceAll(text, ". ", ".\n") }

func withRemarks(text, remarks string) string {
	text = strings.ReplaceAll(text, "\t", "    ")
	if remarks == "" {
		return text
	}
	return text + "   <- " + remarks
}

func (in *Inspection) sourceTable(function *Function, withCode bool) *spell.Table {
	table := spell.NewTable()
	for _, name := range append(in.FigureNames(), "line") {
		table.Columns = append(table.Columns, spell.Right(name))
	}
	table.Columns = append(table.Columns, spell.Left(""))
	for _, line := range function.folded() {
		table.Add(append(in.figures(line), fmt.Sprint(line.Number), withRemarks(line.Text, line.remarks()))...)
		if !withCode {
			continue
		}
		for _, i := range line.Code {
			figures := in.figures(i.asLine())
			if function.isAssembly() && len(line.Code) == 1 {
				clear(figures) // they are the line's
			}
			table.Add(append(figures, "", fmt.Sprintf("        | %-16s %-20s %s", i.label(), i.Bytes, i.Text))...)
		}
	}
	return table
}
