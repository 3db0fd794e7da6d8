package report

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

func init() { workN = 8 }

func TestCardsHaveTheIdeaAndLabelTheirFigures(t *testing.T) {
	cards, err := load(t, madeUp(6, results.Count, rungTimes)).cards(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]card{}
	for _, c := range cards {
		byName[c.Name] = c
		for _, f := range c.Figures {
			if f.Value != notMeasured && !strings.Contains(f.Label, " at N=") {
				t.Errorf("%s has the figure %q", c.Name, f)
			}
		}
	}
	mustMatch(t, fmt.Sprint(byName["bitmask"].Figures), `^\[\{~1.00x over tables at N=12\} \{4.00x over recursive at N=12\} \{2,057 boards at N=8\}`)
	mustNotMatch(t, string(byName["colourjoin"].Notes), `#rung-colour"`)
	mustMatch(t, fmt.Sprint(byName["colourjoin"].Terms), "<strong>bit slicing</strong>")
	mustMatch(t, fmt.Sprint(byName["meet"].Remarks), "nqueens compare mirror meet")
	mustMatch(t, fmt.Sprint(byName["meet"].Lesson.Code), "internal/solver/halfboard/")
	mustMatch(t, string(byName["meetsimd"].Guide.Example), `<img src="data:image/svg\+xml;base64,`, "<table>")
	mustMatch(t, fmt.Sprint(byName["meetsimd"].Terms), "<strong>population count</strong>")
	mustNotMatch(t, fmt.Sprint(byName["recursive"].Terms), "population count")
}

func TestABrokenRungCostsOnlyItsWorkCounts(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	for _, broken := range []struct {
		count    func(context.Context, int) (unit.Work, error)
		patience time.Duration
		want     string
	}{
		{nil, time.Hour, "is not counted"},
		{func(context.Context, int) (unit.Work, error) { return unit.Work{}, errors.New("wrong") }, time.Hour, "its code failed"},
		{func(context.Context, int) (unit.Work, error) { panic("out of range") }, time.Hour, "its code failed"},
		{func(context.Context, int) (unit.Work, error) { <-stuck; return unit.Work{}, nil }, time.Millisecond, "took more than 1ms"},
	} {
		c := card{Rung: &catalogue.Rung{Name: "mine", Solver: &unit.Solver{MaxN: workN, CountWork: broken.count}}}
		c.addWork(t.Context(), broken.patience)
		mustMatch(t, fmt.Sprint(c.Figures, c.Remarks), "not counted work at N=8", broken.want)
	}
}

func TestACardSaysOnceThatItsRungCannotRun(t *testing.T) {
	count := func(context.Context, int) (unit.Work, error) { return unit.Work{}, nil }
	solver := &unit.Solver{MaxN: workN, CountWork: count, Needs: &isa.Set{Name: "wide", Arch: "other"}}
	c := card{Rung: &catalogue.Rung{Name: "mine", Parent: "bitmask", Solver: solver}}
	c.addGains(load(t, madeUp(6, results.Count, rungTimes)))
	c.addWork(t.Context(), time.Hour)
	if len(c.Remarks) != 1 || !strings.Contains(c.Remarks[0], "cannot run") {
		t.Errorf("the remarks are %q", c.Remarks)
	}
}

func TestAGuideComesFromTheNearestAncestorsPage(t *testing.T) {
	const page = "# Title\n\nOpening.\n\n## A worked Example\n\nSee [the *code*](../x.go) of `tables`. <script>\n\n" +
		"```\n## not a heading\n```\n\n### Part\n\n![A board](board.svg)\n\n## An example of `mirror`\n\nFigures.\n\n## Terms\n\n- **lane**: Of a half board.\n"
	pages := manual{fstest.MapFS{
		"recursive.md": {Data: []byte("## An example\n\nFarther.\n")},
		"tables.md":    {Data: []byte(strings.ReplaceAll(page, "\n", "\r\n"))},
		"board.svg":    {Data: []byte("<svg/>")},
		glossaryPage:   {Data: []byte("- **lane**: General.\n- **half board**: Half.\n- **key**: Unused.\n- **Q(n)**: Count.\n")},
	}}
	g, err := pages.guide(rungOf("unrolled"))
	if err != nil || g.Rung != "tables" || g.Title != "A worked Example" {
		t.Fatalf("the guide is %+v, %v", g, err)
	}
	mustMatch(t, string(g.Example), `See the <em>code</em> of <a href="#rung-tables"><code>tables</code></a>`, "## not a heading", "<h4>Part",
		`<img src="data:image/svg\+xml;base64,PHN2Zy8\+" alt="A board"`)
	mustNotMatch(t, string(g.Example), "Opening", "Figures", "<script", "x.go")
	if own, err := pages.guide(rungOf("simd")); err != nil || own.Rung != "mirror" || own.Title != "An example of mirror" {
		t.Errorf("the guide of a descendant of mirror is %+v, %v", own, err)
	}

	glossary, err := pages.glossary()
	if terms := usedIn("Lanes of half\nboards, on a monkey, make Q(8).", glossary, g); err != nil || len(terms) != 2 || !strings.Contains(string(terms[0].Definition), "Half.") {
		t.Errorf("the terms are %v, %v", terms, err)
	}
}
