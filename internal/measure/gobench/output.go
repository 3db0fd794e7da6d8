package gobench

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// Paired returns the comparison for the front end.
func (c *Comparison) Paired() *paired.Comparison {
	p := &paired.Comparison{Terms: c.terms, Base: c.entrants[0].Name, Operation: "an operation", Layouts: c.layouts, Notes: c.Notes(), Samples: c.Samples()}
	for _, text := range c.warnings {
		p.Warnings = append(p.Warnings, paired.Warning{Text: text})
	}
	for _, name := range c.broken {
		p.Warnings = append(p.Warnings, paired.Warning{Kind: paired.Broken, Name: name, Text: "has no ratio."})
	}
	for _, m := range c.matches {
		var sides []paired.Side
		for _, s := range m.sides {
			sides = append(sides, paired.Side{Contender: c.entrants[s.contender].Name, Benchmark: s.Name, Metrics: s.extraMetrics()})
		}
		for i, r := range m.measurement.Results(sides, paired.Method(m.method), c.terms.Precision, c.comparisons()) {
			r.Label = m.sides[i+1].label
			p.Results = append(p.Results, r)
		}
	}
	return p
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
