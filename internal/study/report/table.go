package report

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// legend explains the marks that the tables use.
const legend = "Medians with benchstat's 95% interval. A gain is a ratio of medians; ~ marks one that is not significant (p > 0.05)."

const notMeasured = "not measured"

// A table is figures that are ready to show, as text, Markdown or HTML.
type table struct {
	*spell.Table
	Tones []string // for each row, if it is set: "slower", "faster" or empty
}

func newTable(title string, columns ...spell.Column) table {
	return table{Table: &spell.Table{Title: title, Columns: columns, Indent: "  "}}
}

func (r *run) ladderTables() (all []table) {
	for _, l := range r.ladders {
		all = append(all, l.table())
	}
	return all
}

func (l *ladder) table() table {
	t := newTable(l.title(), spell.Left("variant"), spell.Right("median"), spell.Right("95%"),
		spell.Left("parent"), spell.Right("over parent"), spell.Left("significant"), spell.Right("over "+l.Base))
	standIns, outsiders := false, false
	for _, c := range l.Contenders {
		against, gain, significant, overBase := "none", "baseline", "", "baseline"
		if c.Gain != nil {
			against, gain, significant = c.Against, ratioText(c.Gain), significance(c.Gain)
		}
		if c.Gain != nil && (c.Outside || c.Against != c.Parent) {
			against = "(" + against + ")"
			standIns, outsiders = standIns || c.Against != c.Parent, outsiders || c.Against == c.Parent
		}
		if c.OverBase != nil {
			overBase = gainText(c.OverBase)
		}
		t.Add(c.Name, spell.Duration(c.Timing.Center), intervalText(c.Timing), against, gain, significant, overBase)

		control := l.run.timings[results.Key{Kind: results.Control, Name: c.Name, N: l.N}]
		inProcess := l.run.timings[results.Key{Kind: results.Count, Name: c.Name, N: l.N}]
		// A control repeats the call in process, unless the run had only whole processes.
		if control != nil && (l.Kind == results.Count || inProcess == nil) {
			t.Notes = append(t.Notes, noiseNote(c.Name, control.Over(c.Timing)))
		}
	}
	if standIns {
		t.Notes = append(t.Notes, "Where a parent was not measured, the name in brackets stands in: the nearest measured ancestor, or else "+l.Base+".")
	}
	if outsiders {
		t.Notes = append(t.Notes, l.outsider()+" is compared with the slowest rung that beats it, or else with the fastest.")
	}
	return t
}

// outsider says what a contender is that the catalogue does not hold.
func (l *ladder) outsider() string {
	if l.Kind == results.Process {
		return "An outside program"
	}
	return "A solver that is no rung of this build"
}

// noiseNote describes the apparent gain of one solver over itself.
func noiseNote(name string, g *results.Gain) string {
	remark := "not significant"
	if g.TooFew {
		remark = "from too few samples to tell"
	} else if g.Significant {
		remark = "which passes for significant, so distrust gains of this size"
	}
	return fmt.Sprintf("Noise floor: %s measured twice differs by %s (%s), %s.", name, spell.Percent(math.Abs(1/g.Ratio-1), 1), pText(g.P), remark)
}

func intervalText(t *results.Timing) string {
	if !t.HasInterval() {
		return "±∞" // as benchstat has it
	}
	return "±" + t.PctRangeString()
}

// ratioText spells a loss out, so that nobody reads 0.8x as a gain.
func ratioText(g *results.Gain) string {
	switch {
	case g == nil:
		return notMeasured
	case g.Ratio < 1:
		return spell.Times(1/g.Ratio) + " slower"
	}
	return spell.Times(g.Ratio)
}

// gainText is ratioText with benchstat's mark for a difference that may be noise.
func gainText(g *results.Gain) string {
	if g != nil && !g.Significant {
		return "~" + ratioText(g)
	}
	return ratioText(g)
}

func significance(g *results.Gain) string {
	switch {
	case g.TooFew:
		return "too few samples"
	case g.Significant:
		return "yes, " + pText(g.P)
	}
	return "no, " + pText(g.P)
}

func pText(p float64) string {
	if p < 0.001 {
		return "p<0.001"
	}
	return fmt.Sprintf("p=%.3f", p)
}

// Text returns a set's tables for a terminal. base names the rung that every
// other is set against in the last column. If it is empty, or was not measured
// at a size, that is the textbook rung, or else the first rung in the set.
func Text(set *results.Set, base string) string {
	r := newRun(set, "", base)
	sections := []string{r.description() + "\n"}
	for _, t := range slices.Concat(r.ladderTables(), r.ablationTables()) {
		sections = append(sections, t.Text())
	}
	return strings.Join(append(sections, legend+"\n"), "\n")
}

func (d *Document) markdown(context.Context) ([]byte, error) {
	var w markdownWriter
	for _, s := range d.changes {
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
