package report

import (
	"bytes"
	"context"
	"fmt"
	"strings"
)

// escapeMarkdown disarms the characters that Markdown or inline HTML would act on.
func escapeMarkdown(text string) string {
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

type markdownWriter struct{ bytes.Buffer }

func (w *markdownWriter) heading(text string) { fmt.Fprintf(w, "### %s\n\n", escapeMarkdown(text)) }

func (w *markdownWriter) paragraph(text string) {
	for _, s := range commands(text) {
		if s.isCommand && s.text != "" {
			w.WriteString("`" + s.text + "`")
		} else {
			w.WriteString(escapeMarkdown(s.text))
		}
	}
	w.WriteString("\n\n")
}

func (w *markdownWriter) row(cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(w, "| %s ", escapeMarkdown(cell))
	}
	w.WriteString("|\n")
}

func (w *markdownWriter) table(t table) {
	w.row(t.header())
	rule := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		rule[i] = map[bool]string{false: "---", true: "---:"}[c.Numeric]
	}
	w.row(rule)
	for _, cells := range t.Rows {
		w.row(cells)
	}
	w.WriteString("\n")
	for _, note := range t.Notes {
		w.paragraph(note)
	}
}

func (d *Document) markdown(context.Context) ([]byte, error) {
	var w markdownWriter
	for _, c := range d.changes {
		s := c.summary(d.size)
		w.heading(s.Title)
		w.paragraph(s.Tally)
		for _, f := range s.Findings {
			w.paragraph(f.Text)
		}
		w.paragraph(s.Caveat)
		w.table(s.Table)
	}
	if d.changes != nil {
		w.heading("The runs")
	}
	if headline := d.headline(); headline != nil {
		w.paragraph(strings.Join(headline, " "))
	}
	w.paragraph("Measured on " + strings.Join(d.machines(), "; ") + ". " + legend)
	for _, warning := range d.Warnings {
		w.paragraph("Warning: " + warning + ".")
	}
	for _, t := range d.tables() {
		w.heading(t.Title)
		w.table(t)
	}
	return bytes.TrimSuffix(w.Bytes(), []byte("\n")), nil
}
