package timing

import (
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
)

// A Comparison is what was found on one board.
type Comparison struct {
	paired.Comparison
	N int

	contenders []builds.Contender // the base first, each with its threads in CPU
	choseSize  bool
	compiler   string // of the contenders; empty if they were not built
	varied     bool   // whether each round had a layout of its own
	facts      []builds.Fact
	outcome    *Outcome
}

func (c *Comparison) names() (names []string) {
	for _, contender := range c.contenders {
		names = append(names, contender.Name)
	}
	return names
}

func (c *Comparison) mostThreads() (most int) {
	for _, contender := range c.contenders {
		most = max(most, contender.CPU)
	}
	return most
}

// judge fills in the comparison from what was measured.
func (c *Comparison) judge(outcome *Outcome, terms paired.Terms) {
	c.outcome, c.Comparison = outcome, outcome.Comparison(terms)
	threads := "one thread"
	if most := c.mostThreads(); slices.ContainsFunc(c.contenders, func(c builds.Contender) bool { return c.CPU < most }) {
		threads = fmt.Sprintf("up to %d threads", most)
	} else if most > 1 {
		threads = fmt.Sprintf("%d threads", most)
	}
	c.Heading = fmt.Sprintf("N=%d, on %s.", c.N, threads)
	if c.varied {
		c.Layouts = len(outcome.Rounds)
	}
	c.Notes = c.notes()
}

// notes says how the comparison was made, and what it leaves open.
func (c *Comparison) notes() []string {
	m := c.outcome
	how := fmt.Sprintf("%d turns in %.1f s, each on the same units. Every unit and total was checked.", m.Turns, m.Spent.Seconds())
	switch {
	case m.Method == Whole:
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
	switch {
	case c.varied:
		return append(notes, fmt.Sprintf("The interval includes the spread over %d link layouts, which move every loop about.", c.Layouts))
	case c.compiler != "":
		return append(notes, "Each rung was built with its functions at the start of a cache line. --layouts tells whether a small gain holds wherever its loops lie.")
	}
	return append(notes, "Link layouts were not checked, and alignment alone can move a loop's time. In a checkout, with the go command, the rungs are built alike.")
}

// samples returns the timings for benchstat and nqueens report. With layouts,
// each gives one sample, so that their spread shows there too.
func (c *Comparison) samples() *results.Set {
	var keys []results.Key
	samples := make([][]paired.Cost, len(c.contenders))
	for i, name := range builds.FitNames(c.names()) {
		keys = append(keys, results.Key{Kind: results.Count, Name: name, N: c.N})
		if !c.varied && c.outcome.Method != Sampled { // which has no laps to deal
			samples[i] = c.outcome.Subjects[i].deal(len(c.outcome.Rounds))
			continue
		}
		for _, round := range c.outcome.Rounds {
			samples[i] = append(samples[i], round[i])
		}
	}
	set := newSet(keys, samples)
	set.Build = c.facts
	for i, fact := range set.Machine {
		if fact.Key == "go" && c.compiler != "" {
			set.Machine[i].Value = c.compiler
		}
	}
	return set
}
