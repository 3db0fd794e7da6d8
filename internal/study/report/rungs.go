package report

import (
	"context"
	"fmt"
	"go/doc/comment"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/docs"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/study/source"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// workN is the size of the page's work counts: the largest that the textbook rung does quickly. Tests lower it.
var workN = 12

// workPatience is how long the page waits for one rung's work counts. Ours need a fraction of a second.
const workPatience = 10 * time.Second

// A card is the page's account of one rung.
type card struct {
	*catalogue.Rung
	Figures  []figure
	WorkNote string   // what the work counts mean, if they are not a search's
	Remarks  []string // on what the card lacks, and why
	Notes    template.HTML
	Guide    guide
	Terms    []term
	Lesson   *source.Lesson // nil if the rung's code could not be read
}

// A figure's label names the size that it is for.
type figure struct{ Value, Label string }

func (d *Document) cards(ctx context.Context) (cards []card, err error) {
	pages := manual{docs.Files}
	glossary, err := pages.glossary()
	if err != nil {
		return nil, err
	}
	for _, rung := range catalogue.All() {
		c := card{Rung: rung}
		c.addGains(d)
		c.addWork(ctx, workPatience)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		c.addLesson()
		c.Guide, err = pages.guide(rung)
		if err != nil {
			return nil, err
		}
		c.Terms = usedIn(rung.Idea+" "+c.WorkNote+" "+string(c.Notes)+string(c.Guide.Example)+string(c.Guide.Terms), glossary, c.Guide)
		cards = append(cards, c)
	}
	return cards, nil
}

// addGains gives the rung's gains over its parent and over the textbook.
func (c *card) addGains(d *Document) {
	if c.Parent == "" {
		return
	}
	for _, base := range slices.Compact([]string{c.Parent, catalogue.Textbook.Name}) {
		if l := d.ladderWith(c.Name, base); l != nil {
			c.Figures = append(c.Figures, figure{gainText(l.timing(c.Name).Over(l.timing(base))), "over " + base + " at " + l.place()})
		} else if base == c.Parent {
			c.Figures = append(c.Figures, figure{notMeasured, "against " + base})
			c.Remarks = append(c.Remarks, c.howToMeasure())
		}
	}
}

func (c *card) howToMeasure() string {
	if !c.Available() {
		return "It cannot run on the machine that made this page: " + c.Unavailable() + "."
	}
	return fmt.Sprintf("To measure it against its parent, run `nqueens compare %s %s`.", c.Parent, c.Name)
}

// ladderWith returns the largest ladder that has two rungs, from the last run that has one, or else nil.
// Timings in process are preferred.
func (d *Document) ladderWith(a, b string) *ladder {
	for _, kind := range []results.Kind{results.Count, results.Process} {
		for _, r := range slices.Backward(d.runs) {
			for _, l := range slices.Backward(r.laddersOf(kind)) {
				if l.timing(a) != nil && l.timing(b) != nil {
					return &l
				}
			}
		}
	}
	return nil
}

// addWork gives the rung's work counts, or says why there are none.
func (c *card) addWork(ctx context.Context, patience time.Duration) {
	counted := countWork(ctx, c.Rung, patience)
	if counted.Skipped != "" {
		c.Figures = append(c.Figures, figure{"not counted", fmt.Sprint("work at N=", workN)})
		if saidWhy := !c.Available() && c.Remarks != nil; !saidWhy {
			c.Remarks = append(c.Remarks, strings.ToUpper(counted.Skipped[:1])+counted.Skipped[1:]+".")
		}
		return
	}
	for _, f := range counted.Figures().Figures {
		c.Figures = append(c.Figures, figure{spell.Count(f.Value), fmt.Sprintf("%s at N=%d", f.Label, workN)})
	}
	c.WorkNote = counted.Figures().Note
}

// countWork may run a user's own kernels. One that fails, panics or never
// returns costs the page only its figures.
func countWork(ctx context.Context, rung *catalogue.Rung, patience time.Duration) work.Work {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	done := make(chan work.Work, 1)
	go func() {
		result := work.Work{Skipped: "its work is not counted, because its code failed: run `nqueens verify --variant " + rung.Name + "`"}
		defer func() {
			recover()
			done <- result
		}()
		if counted, err := work.Count(ctx, rung, workN, workN); err == nil {
			result = counted
		}
	}()
	select {
	case <-ctx.Done():
	case result := <-done:
		if ctx.Err() == nil {
			return result
		}
	}
	return work.Work{Skipped: fmt.Sprintf("its work is not counted, because that took more than %v", patience)}
}

// addLesson gives the rung's notes and code, as nqueens show does.
func (c *card) addLesson() {
	lesson, err := source.Read(c.Rung)
	if err != nil {
		c.Remarks = append(c.Remarks, "Its code cannot be shown: "+err.Error()+".")
		return
	}
	c.Lesson = lesson
	printer := comment.Printer{HeadingLevel: 4, HeadingID: func(*comment.Heading) string { return "" }, DocLinkBaseURL: "https://pkg.go.dev"}
	c.Notes = template.HTML(printer.HTML(lesson.Notes))
}
