package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// headline says how much faster than the textbook solver the top of the ladder
// is, or else how to find that out. Its first sentence is the answer.
func (d *Document) headline() (sentences []string) {
	if d.featured == nil {
		return nil
	}
	textbook := catalogue.Textbook.Name
	sizes := d.featuredRun.laddersOf(d.featured.Kind)
	// The top rung is the fastest on the largest board. On a small board its set-up may hide that.
	largest := sizes[len(sizes)-1]
	if d.size != 0 {
		sizes, largest = nil, *d.featured
	}
	top := largest.bySpeed()[0]

	shown := *d.featured
	for _, l := range sizes {
		if d.featured.timing(textbook) == nil && l.timing(textbook) != nil {
			shown = l
		}
	}
	best := shown.bySpeed()[0]
	if best.OverBase != nil {
		base := shown.Base
		if base == textbook {
			base = "the textbook solver, " + base
		}
		sentences = append(sentences, fmt.Sprintf("At %s, %s is %s.", shown.place(), best.Name, asFastAs(best.OverBase, base)))
	} else if len(shown.Steps) > 1 {
		next := shown.bySpeed()[1]
		sentences = append(sentences, fmt.Sprintf("At %s, %s is the fastest: %s.", shown.place(), best.Name, asFastAs(best.Timing.Over(next.Timing), next.Name)))
	}
	gain := shown.timing(top.Name).Over(shown.timing(shown.Base))
	if !top.Outside && top.Name != best.Name && top.Name != shown.Base && gain != nil {
		sentences = append(sentences, fmt.Sprintf("The top rung is %s, the fastest at N=%d%s. At N=%d it is %s.",
			top.Name, largest.N, largest.lead(top.Name, best.Name), shown.N, asFastAs(gain, shown.Base)))
	}
	if largest.timing(textbook) == nil && !top.Outside {
		sentences = append(sentences, withoutTextbook(largest.N, shown, plainName(top.Name)))
	}
	if d.unrelated {
		sentences = append(sentences, fmt.Sprintf("%s and %s have no benchmark in common, so there is no before and after.", d.runs[0].file, d.runs[len(d.runs)-1].file))
	}
	return sentences
}

func (r *run) laddersOf(kind results.Kind) []ladder {
	return slices.DeleteFunc(slices.Clone(r.ladders), func(l ladder) bool { return l.Kind != kind })
}

// bySpeed returns the steps, the fastest first.
func (l ladder) bySpeed() []step {
	return slices.SortedStableFunc(slices.Values(l.Steps), func(a, b step) int { return cmp.Compare(a.Timing.Center, b.Timing.Center) })
}

// place is a ladder's title, for use in a sentence.
func (l ladder) place() string {
	place := fmt.Sprint("N=", l.N)
	if l.Kind == results.Process {
		place += " as whole processes"
	}
	return joined(" in ", place, l.Run)
}

func asFastAs(g *results.Gain, base string) string {
	text := spell.Times(g.Ratio) + " as fast as " + base
	if g.Ratio < 1 {
		text = ratioText(g) + " than " + base
	}
	switch {
	case g.TooFew:
		return text + ", from too few samples to be sure"
	case !g.Significant:
		return text + ", which may be noise"
	}
	return text
}

// lead is a clause on how far one solver is ahead of another. It is "" unless the ladder has both.
func (l ladder) lead(ahead, behind string) string {
	gain := l.timing(ahead).Over(l.timing(behind))
	if gain == nil {
		return ""
	}
	return ", where it is " + asFastAs(gain, behind)
}

// sizesWorthWaiting is how far past its quick size a rung is measured in a few minutes.
// Each further size takes a backtracker about six times as long.
const sizesWorthWaiting = 2

// withoutTextbook says that the textbook solver is missing at size n, and how
// to measure a rung against it. It suggests no command that would take hours.
func withoutTextbook(n int, shown ladder, rung string) string {
	textbook := catalogue.Textbook
	missing := fmt.Sprintf("The textbook solver, %s, was not measured at N=%d", textbook.Name, n)
	bearable := textbook.QuickN + sizesWorthWaiting
	switch {
	case n <= textbook.QuickN:
		return fmt.Sprintf("%s. For the gain over it there, run `%s`.", missing, benchCommandLine(n, textbook.Name, rung))
	case n <= bearable:
		return fmt.Sprintf("%s, where it is slow. For the gain over it there, run `%s`.", missing, benchCommandLine(n, textbook.Name, rung))
	case shown.N >= bearable && shown.timing(textbook.Name) != nil:
		return missing + ", where it is far too slow."
	}
	return fmt.Sprintf("%s, where it is far too slow. For the gain over it at N=%d, run `%s`.", missing, bearable, benchCommandLine(bearable, textbook.Name, rung))
}

// benchCommandLine returns the command that measures some rungs at one size.
func benchCommandLine(n int, rungs ...string) string {
	return fmt.Sprintf("nqueens bench --variant %s --sizes %d", joined(",", rungs...), n)
}

// skipped names the rungs that a ladder lacks although its run measured them at another size. It is "" if there are none.
func (r *run) skipped(l ladder) string {
	var names []string
	allSlow, wait := true, ""
	for _, rung := range catalogue.All() {
		has := func(other ladder) bool { return other.Kind == l.Kind && other.timing(rung.Name) != nil }
		if !has(l) && slices.ContainsFunc(r.ladders, has) {
			names = append(names, rung.Name)
			allSlow = allSlow && l.N > rung.QuickN
			if l.N > rung.QuickN+sizesWorthWaiting {
				wait = ", which may take hours or far longer"
			}
		}
	}
	if names == nil {
		return ""
	}
	why := "Not measured"
	if allSlow {
		why = "Skipped as too slow"
	}
	return fmt.Sprintf("%s at N=%d: %s. To measure every rung at this size, run `nqueens bench --sizes %d`%s.", why, l.N, strings.Join(names, ", "), l.N, wait)
}
