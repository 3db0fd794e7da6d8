package report

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"strings"
)

//go:embed page
var pageFiles embed.FS

// execute fills in a template. They are parsed on demand, so that other commands start no slower for them.
func execute(name string, data any) ([]byte, error) {
	templates := template.Must(template.New("").Funcs(template.FuncMap{
		"add":        func(a, b int) int { return a + b },
		"lines":      func(text string) []string { return strings.Split(text, "\n") },
		"tabs":       func(line string) int { return len(line) - len(strings.TrimLeft(line, "\t")) },
		"unindented": func(line string) string { return strings.TrimLeft(line, "\t") },
	}).ParseFS(pageFiles, "page/*"))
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
	p := page{Headline: d.headline(), Legend: legend, Machines: d.machines(), Warnings: d.Warnings, Changes: d.changes}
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
