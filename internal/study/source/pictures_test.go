package source

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the golden outputs and the lessons' pictures")

// golden compares a file, named from the root of the checkout, with what it should hold.
func golden(t *testing.T, name, want string) {
	t.Helper()
	name = filepath.Join(root, name)
	if *update {
		if err := os.WriteFile(name, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), want); diff != "" {
		t.Errorf("%s is out of date; go test ./internal/study/source -update rewrites it:\n%s", name, diff)
	}
}

// A panel is one board of a picture.
type panel struct {
	title  string
	n      int
	queens []square
	blue   []int // the rows whose white squares are tinted
	orange []int
	// byColour draws each queen in the colour of its square.
	byColour bool
	// cut draws the line between the halves, and marks writes the letters of meet's ranks.
	cut, marks bool
}

const (
	side   = 24 // of a square
	margin = 30 // around a board
)

// draw checks a picture in docs. Queens that share a diagonal are joined by a red line.
func draw(t *testing.T, name, description string, panels ...panel) {
	t.Helper()
	var svg strings.Builder
	size := panels[0].n*side + 2*margin
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="system-ui, sans-serif" font-size="12" text-anchor="middle" fill="#1c2128" role="img" aria-label=%q>
<!-- Drawn by the tests of internal/study/source. -->
<defs><path id="queen" d="M-8 8h16v-2h-16zM-7.5 4.5l-2.4-10.6 5.4 5.3 4.5-8.5 4.5 8.5 5.4-5.3-2.4 10.6z"/></defs>
<rect width="100%%" height="100%%" rx="8" fill="#fff"/>
`, size*len(panels), size+20, description)
	for i, p := range panels {
		fmt.Fprintf(&svg, "<g transform=\"translate(%d %d)\">\n", i*size+margin, margin+20)
		p.drawBoard(&svg)
		p.drawQueens(&svg)
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	golden(t, "docs/"+name, svg.String())
}

func centre(line int) int { return line*side + side/2 }

func (p panel) drawBoard(svg *strings.Builder) {
	width := p.n * side
	fmt.Fprintf(svg, "<text x=\"%d\" y=\"-28\" font-size=\"14\" font-weight=\"600\">%s</text>\n", width/2, p.title)
	fmt.Fprintf(svg, "<rect width=\"%d\" height=\"%[1]d\" fill=\"#c3a77f\"/>\n", width)
	for row := range p.n {
		fill := "#f1e7d3"
		if slices.Contains(p.blue, row) {
			fill = "#9ccbf5"
		} else if slices.Contains(p.orange, row) {
			fill = "#ffb35c"
		}
		fmt.Fprintf(svg, `<text x="-11" y="%d">%d</text><text x="%d" y="-6">%[2]d</text><path fill="%[4]s" d="`, centre(row)+4, row, centre(row), fill)
		for col := row % 2; col < p.n; col += 2 {
			fmt.Fprintf(svg, "M%d %dh%d v%[3]d h-%[3]dz", col*side, row*side, side)
		}
		svg.WriteString("\"/>\n")
	}
	if p.cut {
		fmt.Fprintf(svg, "<path d=\"M0 %dh%d\" stroke=\"#1c2128\" stroke-width=\"2\"/>\n", width/2, width)
	}
	if p.marks {
		fmt.Fprintf(svg, "<path d=\"M%d 0v%d\" stroke=\"#1c2128\" stroke-width=\"2\"/>\n", width/2, width)
		columns, rows := marks(p.queens)
		for i := range p.n {
			fmt.Fprintf(svg, "<g font-weight=\"700\"><text x=\"%d\" y=\"%d\">%s</text><text x=\"%d\" y=\"%d\">%s</text></g>\n",
				centre(i), width+16, columns[i], width+11, centre(i)+4, rows[i])
		}
	}
}

func (p panel) drawQueens(svg *strings.Builder) {
	for i, q := range p.queens {
		for _, other := range p.queens[i+1:] {
			if q.attacks(other) {
				fmt.Fprintf(svg, "<path d=\"M%d %dL%d %d\" stroke=\"#cf222e\" stroke-width=\"3\"/>\n", centre(q.col), centre(q.row), centre(other.col), centre(other.row))
			}
		}
	}
	for _, q := range p.queens {
		fill := "#1c2128"
		if p.byColour && q.colour() == white {
			fill = "#fff"
		}
		fmt.Fprintf(svg, "<use href=\"#queen\" x=\"%d\" y=\"%d\" fill=\"%s\" stroke=\"#1c2128\"/>\n", centre(q.col), centre(q.row), fill)
	}
}
