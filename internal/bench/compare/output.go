package compare

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
)

// Text returns the comparison for a terminal.
func (c *Comparison) Text() string {
	threads := "one thread"
	if c.threads > 1 {
		threads = fmt.Sprintf("%d threads", c.threads)
	}
	rows := []paired.Row{{Name: c.Names[0], Cost: c.outcome.Mean(0)}}
	for i := range c.Findings {
		rows = append(rows, paired.Row{Name: c.Names[i+1], Cost: c.outcome.Mean(i + 1), Finding: &c.Findings[i]})
	}
	return fmt.Sprintf("N=%d, on %s. A ratio above 1 is faster than the base.\n\n%s\n%s\n",
		c.N, threads, paired.Table("a count", rows), strings.Join(c.Notes(), "\n"))
}

// Notes says how the comparison was made, and what it leaves open.
func (c *Comparison) Notes() []string {
	m := c.outcome
	how := fmt.Sprintf("%d turns in %.1f s, each on the same units. Every unit and total was checked.", m.Turns, m.Spent.Seconds())
	switch {
	case m.Method == slicing.Whole:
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
	for _, warning := range c.Warnings {
		notes = append(notes, "Warning: "+warning)
	}
	return notes
}

// A Summary is a comparison as JSON.
type Summary struct {
	N        int             `json:"n"`
	Base     string          `json:"base"`
	Results  []SummaryResult `json:"results"`
	Method   slicing.Method  `json:"method"`
	Layouts  int             `json:"layouts"` // 0 if they were not checked
	BaseCost SummaryCost     `json:"base_cost"`
	Warnings []string        `json:"warnings"`
}

// A SummaryCost is the mean cost of a count.
type SummaryCost struct {
	Seconds float64 `json:"seconds"`
	Allocs  float64 `json:"allocs"`
	Bytes   float64 `json:"bytes"`
}

func (c *Comparison) summaryCost(contender int) SummaryCost {
	mean := c.outcome.Mean(contender)
	return SummaryCost{mean.Seconds, mean.Allocs, mean.Bytes}
}

// A SummaryResult is one contender in a Summary.
type SummaryResult struct {
	Name         string         `json:"name"`
	Ratio        float64        `json:"ratio"`
	Low          float64        `json:"low"`
	High         float64        `json:"high"`
	Verdict      paired.Verdict `json:"verdict"`
	NeedsSeconds float64        `json:"needs_seconds,omitempty"`
	Cost         SummaryCost    `json:"cost"`
}

// Summary returns the comparison for JSON.
func (c *Comparison) Summary() Summary {
	s := Summary{N: c.N, Base: c.Names[0], Method: c.outcome.Method, BaseCost: c.summaryCost(0)}
	s.Warnings = append([]string{}, c.Warnings...) // never null
	if c.built {
		s.Layouts = len(c.outcome.Rounds)
	}
	for i, f := range c.Findings {
		s.Results = append(s.Results, SummaryResult{c.Names[i+1], f.Ratio, f.Low, f.High, f.Verdict, f.Needs.Seconds(), c.summaryCost(i + 1)})
	}
	return s
}

// Samples returns the timings for benchstat and nqueens report. With layouts,
// each gives one sample, so that their spread shows there too.
func (c *Comparison) Samples() *results.Set {
	var keys []results.Key
	samples := make([][]paired.Cost, len(c.Names))
	for i, name := range builds.FitNames(c.Names) {
		keys = append(keys, results.Key{Kind: results.Count, Name: name, N: c.N})
		if !c.built && c.outcome.Method != slicing.Sampled { // which has no laps to deal
			samples[i] = c.outcome.Subjects[i].Deal(len(c.outcome.Rounds))
			continue
		}
		for _, round := range c.outcome.Rounds {
			samples[i] = append(samples[i], round[i])
		}
	}
	set := slicing.NewSet(keys, samples)
	set.Build = c.settings
	for i, setting := range set.Machine {
		if setting.Key == "go" && c.built {
			set.Machine[i].Value = c.compiler
		}
	}
	return set
}
