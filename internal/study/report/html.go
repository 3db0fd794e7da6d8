package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"strings"

	"github.com/nqueens/nqueens/internal/study/source"
)

//go:embed page
var pageFiles embed.FS

// execute fills in a template. They are parsed on demand, so that other commands start no slower for them.
func execute(name string, data any) ([]byte, error) {
	asset := func(name string) (string, error) {
		text, err := pageFiles.ReadFile("page/" + name)
		return string(text), err
	}
	templates := template.Must(template.New("").Funcs(template.FuncMap{
		"style":      func(name string) (template.CSS, error) { text, err := asset(name); return template.CSS(text), err },
		"script":     func(name string) (template.JS, error) { text, err := asset(name); return template.JS(text), err },
		"add":        func(a, b int) int { return a + b },
		"lines":      func(text string) []string { return strings.Split(text, "\n") },
		"tabs":       func(line string) int { return len(line) - len(strings.TrimLeft(line, "\t")) },
		"unindented": func(line string) string { return strings.TrimLeft(line, "\t") },
		"edit": func(e source.Edit) string {
			return map[source.Edit]string{source.Kept: "kept", source.Removed: "removed", source.Added: "added"}[e]
		},
	}).ParseFS(pageFiles, "page/*.html", "page/*.svg"))
	var out bytes.Buffer
	err := templates.ExecuteTemplate(&out, name, data)
	return out.Bytes(), err
}

type page struct {
	Headline, Legend   string
	Machines, Warnings []string
	Changes            []summary
	Featured           *ladderChart
	OtherCharts        []ladderChart
	Growth             []growthChart
	Tables, Ablation   []table
	Cards              []card
	Recordings         []recording
}

func (d *Document) html(ctx context.Context) (text []byte, err error) {
	p := d.page()
	p.Cards, err = d.cards(ctx)
	if err != nil {
		return nil, err
	}
	p.Recordings, err = recordings()
	if err != nil {
		return nil, err
	}
	return execute("page.html", p)
}

// page returns the part of the page that comes from the results.
func (d *Document) page() page {
	p := page{Headline: d.headline(), Legend: legend, Machines: d.machines(), Warnings: d.Warnings}
	for _, c := range d.changes {
		p.Changes = append(p.Changes, c.summary())
	}
	for _, r := range d.runs {
		p.Growth = append(p.Growth, r.growthCharts()...)
		p.Tables = append(p.Tables, r.ladderTables()...)
		p.Ablation = append(p.Ablation, r.ablationTables()...)
		for _, l := range r.ladders {
			if chart := l.chart(); l == d.featured {
				p.Featured = &chart
			} else {
				p.OtherCharts = append(p.OtherCharts, chart)
			}
		}
	}
	return p
}
