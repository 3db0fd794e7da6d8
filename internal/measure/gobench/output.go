package gobench

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// Text returns the comparison for a terminal.
func (c *Comparison) Text() string {
	var out strings.Builder
	for _, m := range c.matches {
		var rows []paired.Row
		for i, s := range m.sides {
			row := paired.Row{Name: c.entrants[s.contender].Name, Cost: m.measurement.Mean(i)}
			if i > 0 {
				row.Finding = new(c.finding(m, i))
			}
			rows = append(rows, row)
		}
		fmt.Fprintf(&out, "%s\n%s", m.sides[0].Name, paired.Table("an operation", rows))
		for _, s := range m.sides {
			var figures []string
			metrics := s.extraMetrics()
			for _, unit := range slices.Sorted(maps.Keys(metrics)) {
				figures = append(figures, fmt.Sprintf("%.5g %s", metrics[unit], input.Printable(unit)))
			}
			if figures != nil {
				fmt.Fprintf(&out, "  %s: %s\n", c.entrants[s.contender].Name, strings.Join(figures, ", "))
			}
		}
		out.WriteString("\n")
	}
	for _, note := range c.Notes() {
		fmt.Fprintln(&out, note)
	}
	for _, warning := range c.warnings {
		fmt.Fprintln(&out, "Warning:", warning)
	}
	return out.String()
}

// Notes says how the comparison was made, and what it leaves open.
func (c *Comparison) Notes() []string {
	if c.matches == nil {
		return nil
	}
	how := "The contenders alternated."
	if slices.ContainsFunc(c.matches, func(m *match) bool { return m.method == Together }) {
		how = "The contenders took turns on one CPU, with one thread each. Times are CPU time."
	}
	notes := []string{fmt.Sprintf("Measured for %.1f s. A ratio above 1 is faster than the base. %s", c.spent.Seconds(), how)}
	if c.comparisons() > 1 {
		notes = append(notes, "The intervals are widened, so that all of them together hold the truth 95% of the time.")
	}
	if c.layouts > 0 {
		return append(notes, fmt.Sprintf("The intervals include the spread over up to %d link layouts.", c.layouts))
	}
	return append(notes, "Link layouts were not checked, and alignment alone can move a loop by a few percent. Add --layouts to check.")
}

// trueSamples returns the side's samples, with custom metrics only where they did not share a CPU.
func (s *side) trueSamples() []Sample {
	if s.alone == nil {
		return s.samples
	}
	samples := slices.Clone(s.samples)
	for i := range samples {
		metrics := maps.Clone(samples[i].Metrics)
		maps.DeleteFunc(metrics, func(unit string, _ float64) bool { return !slices.Contains(usualUnits, unit) })
		if i%aloneEvery == 0 {
			alone := s.alone[i/aloneEvery]
			for _, unit := range alone.customUnits() {
				metrics[unit] = alone.Metrics[unit]
			}
		}
		samples[i].Metrics = metrics
	}
	return samples
}

// extraMetrics returns the means of the metrics that the table has no column for.
func (s *side) extraMetrics() map[string]float64 {
	values := map[string][]float64{}
	for _, sample := range s.trueSamples() {
		for _, unit := range append(sample.customUnits(), "MB/s") {
			if value, has := sample.Metrics[unit]; has && !math.IsNaN(value) && !math.IsInf(value, 0) {
				values[unit] = append(values[unit], value)
			}
		}
	}
	means := map[string]float64{}
	for unit := range values {
		means[unit] = stats.Mean(values[unit])
	}
	return means
}

// A Summary is a comparison as JSON.
type Summary struct {
	Base     string          `json:"base"`
	Results  []SummaryResult `json:"results"`
	Warnings []string        `json:"warnings"`
	Layouts  int             `json:"layouts"` // 0 if they were not checked
}

// A SummaryResult is one benchmark of one contender in a Summary.
type SummaryResult struct {
	Name string `json:"name"`
	SummaryCost
	Ratio        float64        `json:"ratio"`
	Low          float64        `json:"low"`
	High         float64        `json:"high"`
	Verdict      paired.Verdict `json:"verdict"`
	NeedsSeconds float64        `json:"needs_seconds,omitempty"`
	Method       Method         `json:"method"`
	Base         SummaryCost    `json:"base"`
}

// A SummaryCost is what one operation of a benchmark costs.
type SummaryCost struct {
	Benchmark string             `json:"benchmark"`
	Seconds   float64            `json:"seconds"`
	Allocs    float64            `json:"allocs"`
	Bytes     float64            `json:"bytes"`
	Metrics   map[string]float64 `json:"metrics,omitempty"`
}

// Summary returns the comparison for JSON.
func (c *Comparison) Summary() Summary {
	summary := Summary{Base: c.entrants[0].Name, Results: []SummaryResult{}, Warnings: append([]string{}, c.warnings...), Layouts: c.layouts}
	for _, m := range c.matches {
		cost := func(side int) SummaryCost {
			mean := m.measurement.Mean(side)
			return SummaryCost{m.sides[side].Name, mean.Seconds, mean.Allocs, mean.Bytes, m.sides[side].extraMetrics()}
		}
		for side := 1; side < len(m.sides); side++ {
			f := c.finding(m, side)
			summary.Results = append(summary.Results, SummaryResult{
				Name: c.entrants[m.sides[side].contender].Name, SummaryCost: cost(side), Base: cost(0), Method: m.method,
				Ratio: f.Ratio, Low: f.Low, High: f.High, Verdict: f.Verdict, NeedsSeconds: f.Needs.Seconds(),
			})
		}
	}
	return summary
}

// Samples returns a line for each round of each benchmark, in the Go benchmark format.
// It returns nil if nothing was compared.
func (c *Comparison) Samples() []byte {
	if c.matches == nil {
		return nil
	}
	var names []string
	for _, e := range c.entrants {
		names = append(names, e.Name)
	}
	names = builds.FitNames(names)
	// The go line would name this program's compiler. Each build's summary has its own.
	machine := slices.DeleteFunc(builds.Machine(), func(s builds.Fact) bool { return s.Key == "go" })
	machine = append(machine, builds.Fact{Key: "pkg", Value: c.entrants[0].build.Package.ImportPath})
	var built []builds.Fact
	for i, e := range c.entrants {
		built = append(built, builds.Fact{Key: names[i], Value: e.summary})
	}
	out := bytes.NewBuffer(builds.Header(machine, built))
	for _, m := range c.matches {
		for _, s := range m.sides {
			for _, sample := range s.trueSamples() {
				fmt.Fprintf(out, "Benchmark%s/contender=%s\t%d", s.Name, names[s.contender], sample.Ops)
				for _, unit := range slices.Concat(usualUnits, sample.customUnits()) {
					if value, has := sample.Metrics[unit]; has {
						fmt.Fprintf(out, "\t%s %s", strconv.FormatFloat(value, 'f', -1, 32), unit)
					}
				}
				out.WriteString("\n")
			}
		}
	}
	return out.Bytes()
}
