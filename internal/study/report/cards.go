package report

import (
	"context"
	"fmt"
	"go/doc/comment"
	"html/template"
	"slices"
	"time"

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
	Figures []figure
	Remarks []string       // on what the figures mean, and on what the card lacks
	Lesson  *source.Lesson // what nqueens show prints; nil if the rung's code could not be read
}

// A figure's label names the size that it is for.
type figure struct{ Value, Label string }

func (d *Document) cards(ctx context.Context) (cards []card, err error) {
	for _, rung := range catalogue.All() {
		c := card{Rung: rung}
		c.addGains(d)
		c.addWork(countWork(ctx, rung, workPatience))
		c.Lesson, err = source.Read(rung)
		if err != nil {
			c.Remarks = append(c.Remarks, "Its code cannot be shown: "+err.Error()+".")
		}
		cards = append(cards, c)
	}
	return cards, ctx.Err()
}

// Notes returns the lesson's notes, with their headings below the card's own.
func (c card) Notes() template.HTML {
	printer := comment.Printer{HeadingLevel: 4, HeadingID: func(*comment.Heading) string { return "" }, DocLinkBaseURL: "https://pkg.go.dev"}
	return template.HTML(printer.HTML(c.Lesson.Notes))
}

// addGains gives the rung's gains over its parent and over the textbook.
func (c *card) addGains(d *Document) {
	if c.Parent == "" {
		return
	}
	for _, base := range slices.Compact([]string{c.Parent, catalogue.Textbook.Name}) {
		if l := d.ladderWith(c.Name, base); l != nil {
			c.Figures = append(c.Figures, figure{gainText(l.timing(c.Name).Over(l.timing(base))), "over " + base + " at " + l.title()})
		} else if base == c.Parent {
			c.Figures = append(c.Figures, figure{notMeasured, "against " + base})
		}
	}
}

// ladderWith returns the largest ladder that has two rungs, from the last run that has one, or else nil.
// Timings in process are preferred.
func (d *Document) ladderWith(a, b string) *ladder {
	for _, kind := range []results.Kind{results.Count, results.Process} {
		for _, r := range slices.Backward(d.runs) {
			for _, l := range slices.Backward(r.ladders) {
				if l.Kind == kind && l.timing(a) != nil && l.timing(b) != nil {
					return l
				}
			}
		}
	}
	return nil
}

// addWork gives the rung's work counts, or says why there are none.
func (c *card) addWork(counted work.Work) {
	if counted.Skipped != "" {
		c.Remarks = append(c.Remarks, fmt.Sprintf("Its work at N=%d is not counted: %s.", workN, counted.Skipped))
		return
	}
	shown := counted.Figures()
	for _, f := range shown.Figures {
		c.Figures = append(c.Figures, figure{spell.Count(f.Value), fmt.Sprintf("%s at N=%d", f.Label, workN)})
	}
	if shown.Note != "" {
		c.Remarks = append(c.Remarks, shown.Note)
	}
}

// countWork may run a user's own kernels. One that fails, panics or never
// returns costs the page only its figures.
func countWork(ctx context.Context, rung *catalogue.Rung, patience time.Duration) work.Work {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	done := make(chan work.Work, 1)
	go func() {
		counted, err := work.Count(ctx, rung, workN, workN)
		if err != nil {
			counted.Skipped = "its code failed, so run nqueens verify --variant " + rung.Name
		}
		done <- counted
	}()
	select {
	case <-ctx.Done():
	case counted := <-done:
		if ctx.Err() == nil {
			return counted
		}
	}
	return work.Work{Skipped: fmt.Sprint("that took more than ", patience)}
}
