package compare

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing"
)

// judge fills in the comparison from what was measured.
func (c *Comparison) judge(outcome *timing.Outcome, terms paired.Terms) {
	c.outcome, c.Terms = outcome, terms
	c.Base, c.Operation = c.Names[0], "a count"
	c.Heading = fmt.Sprintf("N=%d, on one thread.", c.N)
	if c.threads > 1 {
		c.Heading = fmt.Sprintf("N=%d, on %d threads.", c.N, c.threads)
	}
	if c.built {
		c.Layouts = len(outcome.Rounds)
	}
	var sides []paired.Side
	for _, name := range c.Names {
		sides = append(sides, paired.Side{Contender: name})
	}
	c.Results = outcome.Results(sides, paired.Method(outcome.Method), terms.Precision, len(sides)-1)
	c.Warnings = append(c.Warnings, outcome.Warnings()...)
	c.Notes = c.notes()
}

// notes says how the comparison was made, and what it leaves open.
func (c *Comparison) notes() []string {
	m := c.outcome
	how := fmt.Sprintf("%d turns in %.1f s, each on the same units. Every unit and total was checked.", m.Turns, m.Spent.Seconds())
	switch {
	case m.Method == timing.Whole:
		how = fmt.Sprintf("Whole counts were timed, for %.1f s. Every total was checked.", m.Spent.Seconds())
	case m.Covered < 1:
		how = fmt.Sprintf("%d turns in %.1f s, on a random %.2g%% of the units, with the set-up in proportion. "+
			"The contenders agreed on each unit; totals were checked only on small boards.", m.Turns, m.Spent.Seconds(), min(100*m.Covered, 99))
	}
	notes := []string{how}
	if c.choseSize {
		notes = append(notes, fmt.Sprintf("N=%d was chosen as too large for the CPU to learn its branches by heart. --size sets another.", c.N))
	} else if c.N < unlearnedN {
		notes = append(notes, fmt.Sprintf("At N=%d the CPU can learn the branches by heart, which flatters code that branches. Judge an idea at N=%d or above.", c.N, unlearnedN))
	}
	if c.built {
		notes = append(notes, fmt.Sprintf("The interval includes the spread over %d link layouts. They move whole functions: "+
			"a loop's place within its function can still be worth a few percent.", len(m.Rounds)))
	} else {
		notes = append(notes, "Link layouts were not checked, and alignment alone can move a loop by a few percent. Add --layouts to move the functions about.")
	}
	return notes
}

// samples returns the timings for benchstat and nqueens report. With layouts,
// each gives one sample, so that their spread shows there too.
func (c *Comparison) samples() *results.Set {
	var keys []results.Key
	samples := make([][]paired.Cost, len(c.Names))
	for i, name := range builds.FitNames(c.Names) {
		keys = append(keys, results.Key{Kind: results.Count, Name: name, N: c.N})
		if !c.built && c.outcome.Method != timing.Sampled { // which has no laps to deal
			samples[i] = c.outcome.Subjects[i].Deal(len(c.outcome.Rounds))
			continue
		}
		for _, round := range c.outcome.Rounds {
			samples[i] = append(samples[i], round[i])
		}
	}
	set := timing.NewSet(keys, samples)
	set.Build = c.settings
	for i, setting := range set.Machine {
		if setting.Key == "go" && c.built {
			set.Machine[i].Value = c.compiler
		}
	}
	return set
}
