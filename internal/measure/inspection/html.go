package inspection

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"path"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

type page struct {
	Title, TotalsCaption, Summary, Legend string
	Totals                                *spell.Table
	Reason                                string
	Notes                                 []string
	Hottest                               []hotLink
	Sections                              []section
	Style                                 template.CSS
	Script                                template.JS
}

// A hotLink leads to one of the hottest lines.
type hotLink struct{ Key, Share, Place, Text string }

// A section is one function: its source beside its machine code.
type section struct {
	Name, Place, Share string
	FigureNames        []string
	Source, Code       []pageRow
}

// A pageRow is a line of source or an instruction.
type pageRow struct {
	Key     string // the line of source, which links the two
	Figures []string
	Heat    int // from 0 to 100: its share of the samples, beside the hottest line's
	Label   string
	Text    string
	Remarks string
	// An instruction has its bytes, the line that it comes from, and a heading if it starts a function.
	Bytes, From, Heading string
}

// HTML returns a page that needs no other file, with source and machine code linked line by line.
func (in *Inspection) HTML() ([]byte, error) {
	p := page{Title: in.Title, Summary: in.summary(), Legend: in.legend(), Notes: paired.Sentences(in.Warnings), Style: template.CSS(pageStyle), Script: template.JS(pageScript)}
	p.TotalsCaption, p.Totals = in.totalsTable()
	if in.Against != nil {
		p.Reason = in.reason()
	}
	for i, side := range in.sides() {
		prefix, hottest := "", int64(1)
		if in.Against != nil {
			prefix = side.Name + ": "
		}
		for _, line := range side.hottestLines() {
			hottest = max(hottest, line.Samples)
			p.Hottest = append(p.Hottest, hotLink{key(i, line.place()), side.share(line.Samples, line.SetUpSamples), prefix + line.place().String(), line.Text})
		}
		for _, function := range side.hot() {
			s := side.section(function, i, hottest)
			s.Name = prefix + s.Name
			p.Sections = append(p.Sections, s)
		}
	}
	parsed, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, p)
	return out.Bytes(), err
}

// key names a line of one side of a comparison. Two revisions have files of the same names.
func key(side int, at place) string { return fmt.Sprintf("%d:%s", side, at) }

func (in *Inspection) section(function *Function, side int, hottest int64) section {
	s := section{Name: function.Name, Place: function.place().String(), Share: in.functionShare(function), FigureNames: in.figureNames()}
	for _, line := range function.Lines {
		s.Source = append(s.Source, pageRow{
			Key:     key(side, line.place()),
			Figures: in.figures(line.Runs, line.Samples, line.Mispredicts), Heat: int(100 * line.Samples / hottest),
			Label: fmt.Sprint(line.Number), Text: line.Text, Remarks: line.remarks(),
		})
	}
	symbol := ""
	for _, i := range function.Code {
		at, from := i.place, fmt.Sprint(i.place.line)
		if !function.holds(at) {
			// An inlined instruction belongs to the line of its call.
			at, from = i.caller, fmt.Sprintf("%d, from %s", i.caller.line, path.Base(i.place.String()))
		}
		row := pageRow{
			Key:     key(side, at),
			Figures: in.figures(i.Runs, i.Samples, i.Mispredicts), Heat: int(100 * i.Samples / hottest),
			Label: fmt.Sprint(i.Offset), Text: i.Text, Bytes: i.Bytes, From: from,
		}
		if i.Symbol != symbol {
			symbol, row.Heading = i.Symbol, i.Symbol
		}
		s.Code = append(s.Code, row)
	}
	return s
}
