package inspection

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"path"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

//go:embed page
var pageFiles embed.FS

// A section is one function: its source beside its machine code.
type section struct {
	Name, Place, Share string
	Source, Code       []pageRow
}

// A pageRow is a line of source or an instruction.
type pageRow struct {
	Place   string // the line of source, which links the two
	Figures []string
	Heat    float64 // from 0 to 100: its share of the samples, beside the hottest line's
	Label   string
	Text    string
	Remarks string
	// An instruction has its bytes, the line that it comes from, and a heading if it starts a function.
	Bytes, From, Heading string
}

// HTML returns a page that needs no other file, with source and machine code linked line by line.
func (in *Inspection) HTML() ([]byte, error) {
	page, err := template.ParseFS(pageFiles, "page/*")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.ExecuteTemplate(&out, "page.html", in)
	return out.Bytes(), err
}

// Sections returns the page's section for each function that is worth reading.
func (in *Inspection) Sections() (all []section) {
	hottest := int64(1)
	for _, line := range linesOf(in.Functions) {
		hottest = max(hottest, line.Samples+line.InlinedSamples)
	}
	for _, function := range in.hot() {
		all = append(all, in.section(function, hottest))
	}
	return all
}

func (in *Inspection) section(function *Function, hottest int64) section {
	row := func(l *Line, at place, label int, text string) pageRow {
		heat := spell.Round(float64(100*(l.Samples+l.InlinedSamples))/float64(hottest), 3)
		return pageRow{Place: at.String(), Figures: in.figures(l), Heat: heat, Label: fmt.Sprint(label), Text: text, Remarks: l.remarks()}
	}
	s := section{Name: function.Name, Place: function.place().String(), Share: in.share(function.Lines...)}
	isShown := map[place]bool{}
	for _, line := range function.folded() {
		s.Source = append(s.Source, row(line, line.place(), line.Number, line.Text))
		isShown[line.place()] = true
	}
	symbol := ""
	for _, i := range function.Code {
		at, from := i.place, fmt.Sprint(i.place.line)
		if !function.holds(at) {
			// An inlined instruction belongs to the line of its call.
			at, from = i.caller, fmt.Sprintf("%d, from %s", i.caller.line, path.Base(i.place.String()))
		}
		if !isShown[at] {
			continue
		}
		code := row(i.asLine(), at, i.Offset, i.Text)
		code.Bytes, code.From = i.Bytes, from
		if i.Symbol != symbol {
			symbol, code.Heading = i.Symbol, i.Symbol
		}
		s.Code = append(s.Code, code)
	}
	return s
}
