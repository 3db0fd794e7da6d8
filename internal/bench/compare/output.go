package compare

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/measure/results"
)

// Text returns the comparison for a terminal.
func (c *Comparison) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "N=%d, on one thread. A ratio above 1 is faster than the base.\n\n", c.N)
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  contender\ta count\tratio\t95% interval\tverdict")
	fmt.Fprintf(table, "  %s\t%s\t\t\tthe base\n", c.Names[0], results.Duration(c.measurement.Seconds(0)))
	for i, f := range c.Findings {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s to %s\t%s\n", c.Names[i+1], results.Duration(c.measurement.Seconds(i+1)),
			paired.RatioText(f.Ratio), paired.RatioText(f.Low), paired.RatioText(f.High), f.Words())
	}
	table.Flush()
	fmt.Fprintf(&out, "\n%s\n", strings.Join(c.Notes(), "\n"))
	return out.String()
}

// Notes says how the comparison was made, and what it leaves open.
func (c *Comparison) Notes() []string {
	m := c.measurement
	how := fmt.Sprintf("%d turns in %.1f s, each on the same units. Every unit and total was checked.", m.Turns, m.Spent.Seconds())
	switch {
	case m.Method == paired.Whole:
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
		return append(notes, fmt.Sprintf("The interval includes the spread over %d link layouts.", len(m.Rounds)))
	}
	return append(notes, "Link layouts were not checked, and alignment alone can move a loop by a few percent. Add --layouts to check.")
}

// A Summary is a comparison as JSON.
type Summary struct {
	N       int             `json:"n"`
	Base    string          `json:"base"`
	Results []SummaryResult `json:"results"`
	Method  paired.Method   `json:"method"`
	Layouts int             `json:"layouts"` // 0 if they were not checked
}

// A SummaryResult is one contender in a Summary.
type SummaryResult struct {
	Name         string         `json:"name"`
	Ratio        float64        `json:"ratio"`
	Low          float64        `json:"low"`
	High         float64        `json:"high"`
	Verdict      paired.Verdict `json:"verdict"`
	NeedsSeconds float64        `json:"needs_seconds,omitempty"`
}

// Summary returns the comparison for JSON.
func (c *Comparison) Summary() Summary {
	s := Summary{N: c.N, Base: c.Names[0], Method: c.measurement.Method}
	if c.built {
		s.Layouts = len(c.measurement.Rounds)
	}
	for i, f := range c.Findings {
		s.Results = append(s.Results, SummaryResult{c.Names[i+1], f.Ratio, f.Low, f.High, f.Verdict, f.Needs.Seconds()})
	}
	return s
}

// Samples returns the timings for benchstat and nqueens report. With layouts,
// each gives one sample, so that their spread shows there too.
func (c *Comparison) Samples() *results.Set {
	rounds := c.measurement.Rounds
	if !c.built {
		rounds = c.measurement.Dealt()
	}
	set := &results.Set{Machine: measure.Machine(), Build: c.settings}
	names := benchmarkNames(c.Names)
	for _, round := range rounds {
		for i, name := range names {
			key := results.Key{Kind: results.Count, Name: name, N: c.N}
			set.Samples = append(set.Samples, measure.NewSample(key, round.Seconds[i], round.Counts))
		}
	}
	return set
}

// benchmarkNames makes names fit the benchmark format, which reserves spaces
// and slashes. A name that comes again is numbered, or its samples would be pooled.
func benchmarkNames(names []string) []string {
	var fitted []string
	for _, name := range names {
		name = strings.Map(func(r rune) rune {
			if r == '/' || unicode.IsSpace(r) {
				return '_'
			}
			return r
		}, name)
		unique := name
		for number := 2; slices.Contains(fitted, unique); number++ {
			unique = fmt.Sprintf("%s#%d", name, number)
		}
		fitted = append(fitted, unique)
	}
	return fitted
}
