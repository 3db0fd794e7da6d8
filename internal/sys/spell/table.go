package spell

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Table is rows of cells under a line of headings. A row may leave out its last cells.
type Table struct {
	Columns []Column
	Rows    [][]string
	// Text puts any Title above the table, and the Notes below it.
	Title  string
	Notes  []string
	Indent string // goes before each line of Text, except the title
}

// A Column has a heading, and a side to which its cells are aligned.
type Column struct {
	Heading string
	Right   bool
	Width   int // the least width, which keeps rows in line when they are printed one at a time
}

// Left returns a column of words.
func Left(heading string) Column { return Column{Heading: heading} }

// Right returns a column of numbers.
func Right(heading string) Column { return Column{Heading: heading, Right: true} }

// NewTable returns a table with no rows.
func NewTable(columns ...Column) *Table { return &Table{Columns: columns} }

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Headings returns the first line's cells.
func (t *Table) Headings() []string {
	headings := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		headings[i] = c.Heading
	}
	return headings
}

// Text lays the table out for a terminal. If no column has a heading, there is no line of headings.
func (t *Table) Text() string {
	rows := t.Rows
	if headings := t.Headings(); strings.Join(headings, "") != "" {
		rows = append([][]string{headings}, rows...)
	}
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	if t.Title != "" {
		out.WriteString(t.Title + "\n")
	}
	for _, row := range rows {
		out.WriteString(t.line(row, widths))
	}
	for _, note := range t.Notes {
		out.WriteString(t.Indent + note + "\n")
	}
	return out.String()
}

// Line lays out one row at the columns' least widths, for a table that is printed as it grows.
func (t *Table) Line(cells ...string) string { return t.line(cells, make([]int, len(cells))) }

func (t *Table) line(cells []string, widths []int) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		width := max(widths[i], t.Columns[i].Width)
		if !t.Columns[i].Right {
			width = -width
		}
		padded[i] = fmt.Sprintf("%*s", width, oneLine(cell))
	}
	return strings.TrimRight(t.Indent+strings.Join(padded, "  "), " ") + "\n"
}

// Markdown lays the table out for GitHub. Every cell stays text, whatever it holds.
func (t *Table) Markdown() string {
	var out strings.Builder
	writeRow := func(cells []string) {
		for _, cell := range cells {
			fmt.Fprintf(&out, "| %s ", MarkdownText(cell))
		}
		out.WriteString("|\n")
	}
	writeRow(t.Headings())
	var rule []string
	for _, c := range t.Columns {
		if c.Right {
			rule = append(rule, "---:")
		} else {
			rule = append(rule, "---")
		}
	}
	writeRow(rule)
	for _, row := range t.Rows {
		writeRow(row)
	}
	return out.String()
}

// MarkdownText disarms the characters that Markdown or inline HTML would act on within a line.
func MarkdownText(text string) string {
	text = oneLine(text)
	var out strings.Builder
	for i, r := range text {
		// No tag starts with "<0", so p<0.001 can stay as it is.
		if strings.ContainsRune("\\`*_[]<>|&~#$", r) && !strings.HasPrefix(text[i:], "<0.") {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// oneLine puts a space for each control character, which could end a row or steer the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
