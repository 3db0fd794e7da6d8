package report

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// Text returns a set's tables for a terminal. base names the rung that every
// other is set against in the last column. If it is empty, or was not measured
// at a size, that is the textbook rung, or else the first rung in the set.
func Text(set *results.Set, base string) string {
	r := newRun(set, "", base)
	sections := []string{r.description() + "\n"}
	for _, t := range slices.Concat(r.ladderTables(), r.ablationTables()) {
		section := t.Title + "\n" + t.Text()
		for _, note := range t.Notes {
			section += t.Indent + note + "\n"
		}
		sections = append(sections, section)
	}
	return strings.Join(append(sections, legend+"\n"), "\n")
}

func (d *Document) markdown(context.Context) ([]byte, error) {
	var w markdownWriter
	for _, c := range d.changes {
		s := c.summary()
		w.heading(s.Table.Title)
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
	w.paragraph(d.headline())
	w.paragraph("Measured on " + strings.Join(d.machines(), "; ") + ". " + legend)
	for _, warning := range d.Warnings {
		w.paragraph("Warning: " + warning + ".")
	}
	for _, r := range d.runs {
		for _, t := range slices.Concat(r.ladderTables(), r.ablationTables()) {
			w.heading(t.Title)
			w.table(t)
		}
	}
	return bytes.TrimSuffix(w.Bytes(), []byte("\n")), nil
}

type markdownWriter struct{ bytes.Buffer }

func (w *markdownWriter) heading(text string) {
	w.WriteString("### ")
	w.paragraph(text)
}

func (w *markdownWriter) paragraph(text string) {
	if text != "" {
		w.WriteString(spell.MarkdownText(text) + "\n\n")
	}
}

func (w *markdownWriter) table(t table) {
	w.WriteString(t.Markdown() + "\n")
	for _, note := range t.Notes {
		w.paragraph(note)
	}
}
