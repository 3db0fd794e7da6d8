package gobench

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// report puts all that was found into the comparison.
func (s *schedule) report(c *paired.Comparison, pairings []*pairing) {
	spent := time.Since(s.start)
	for _, p := range pairings {
		c.Warnings = append(c.Warnings, p.warnings...)
		for _, m := range p.matches {
			c.Warnings = append(c.Warnings, m.warnings...)
			if m.measurement == nil {
				continue
			}
			c.Warnings = append(c.Warnings, m.doubts()...)
			m.measurement.Spent = spent // the budget that a finding asks for is that of the whole comparison
			c.Results = append(c.Results, s.results(p, m)...)
		}
		c.Results = append(c.Results, p.untimed...)
	}
	c.Notes = s.notes(spent, c.Layouts)
	c.Samples = samplesFile(pairings)
}

func (s *schedule) results(p *pairing, m *match) []paired.Result {
	var sides []paired.Side
	for i, side := range m.sides {
		sides = append(sides, paired.Side{Contender: p.listings[side.contender].Name, Benchmark: side.Name, Metrics: m.extraMetrics(i)})
	}
	results := m.measurement.Results(sides, m.method, s.Precision, s.chances())
	for i := range results {
		results[i].Package, results[i].Label = m.pkg, m.sides[i+1].label
	}
	return results
}

// doubts returns the warnings that come from a match's measurement.
func (m *match) doubts() []paired.Warning {
	warnings := m.measurement.Warnings()
	for i, s := range m.sides {
		seconds := m.measurement.Mean(i).Seconds
		if seconds > emptyLoop || s.Sample.seen.Goroutines > 0 {
			continue
		}
		w := paired.Warning{Name: s.label, Text: "takes about as long as an empty loop, so the compiler may have deleted its work. Loop on b.Loop(), which prevents that."}
		if m.measurement.Mean(0).Seconds > max(emptyLoop, 2*seconds) {
			w.Kind = paired.Unjudged // the gain may be no more than that
		}
		warnings = append(warnings, w)
	}
	return warnings
}

// extraMetrics returns the means of a side's metrics that the table has no column for.
func (m *match) extraMetrics(side int) map[string]float64 {
	values := map[string][]float64{}
	for _, r := range m.rounds {
		for unit, value := range r[side].Metrics {
			if (unit == "MB/s" || !slices.Contains(usualUnits, unit)) && !math.IsNaN(value) && !math.IsInf(value, 0) {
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

// notes says how the matches were measured.
func (s *schedule) notes(spent time.Duration, layouts int) []string {
	count := map[method]int{}
	var threads []string
	for _, m := range s.matches {
		if m.measurement == nil {
			continue
		}
		count[m.method]++
		for _, sample := range m.rounds[0] {
			if number := strconv.Itoa(sample.seen.Threads); m.method == alternating && !slices.Contains(threads, number) {
				threads = append(threads, number)
			}
		}
	}
	measured := count[together] + count[alternating]
	if measured == 0 {
		return nil
	}
	notes := []string{fmt.Sprintf("Measured for %.1f s. Link layouts: %d.", spent.Seconds(), layouts)}
	hows := map[method]string{
		together:    "took turns on one CPU, with one thread each, and times are CPU time.",
		alternating: "alternated, with GOMAXPROCS at " + strings.Join(threads, " and ") + ", and times are by the clock.",
	}
	for _, method := range []method{together, alternating} {
		if count[method] == measured {
			notes = append(notes, "The contenders "+hows[method])
		} else if count[method] > 0 {
			notes = append(notes, fmt.Sprintf("In %d of %d benchmarks the contenders %s", count[method], measured, hows[method]))
		}
	}
	return notes
}

// samplesFile returns a line for each round of each side, in the Go benchmark format, or nil if nothing was timed.
// All sides of a match go by the base's name, so that benchstat sets them in one row.
func samplesFile(pairings []*pairing) []byte {
	var out bytes.Buffer
	for _, p := range pairings {
		if !slices.ContainsFunc(p.matches, func(m *match) bool { return m.measurement != nil }) {
			continue
		}
		var names []string
		for _, l := range p.listings {
			names = append(names, l.Name)
		}
		names = builds.FitNames(names)
		// The go line would name this program's compiler. Each build's summary has its own.
		machine := slices.DeleteFunc(builds.Machine(), func(f builds.Fact) bool { return f.Key == "go" })
		var built []builds.Fact
		for i, l := range p.listings {
			if l.program != nil {
				built = append(built, builds.Fact{Key: names[i], Value: l.program.Summary()})
			}
		}
		out.Write(builds.Header(append(machine, builds.Fact{Key: "pkg", Value: p.pkg}), built))
		for _, m := range p.matches {
			m.writeSamples(&out, names)
		}
	}
	return out.Bytes()
}

func (m *match) writeSamples(out *bytes.Buffer, contenders []string) {
	if m.measurement == nil {
		return
	}
	for i, s := range m.sides {
		for _, r := range m.rounds {
			fmt.Fprintf(out, "%s%s/contender=%s\t%d", prefix, m.sides[0].Name, contenders[s.contender], r[i].Ops)
			custom := slices.DeleteFunc(slices.Sorted(maps.Keys(r[i].Metrics)), func(unit string) bool { return slices.Contains(usualUnits, unit) })
			for _, unit := range slices.Concat(usualUnits, custom) {
				if value, has := r[i].Metrics[unit]; has {
					fmt.Fprintf(out, "\t%s %s", strconv.FormatFloat(value, 'f', -1, 32), unit)
				}
			}
			out.WriteString("\n")
		}
	}
}
