package paired

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// These keep the summary of a large suite within a screen. JSON has everything.
const (
	mostRows     = 32
	mostWarnings = 8
	mostNames    = 6 // in a warning
)

// Text returns the comparison for a terminal.
func (c *Comparison) Text() string {
	table, below := c.table()
	block := withRows(table, table.Text()) + strings.Join(below, "\n")
	if title := c.title(); title != "" {
		block = title + "\n" + block
	}
	return paragraphs(c.Heading, block, strings.Join(append(c.Remarks(), c.warningLines()...), "\n"))
}

// Markdown returns the comparison for a pull request or a job's page.
func (c *Comparison) Markdown() string {
	table, below := c.table()
	var warnings []string
	for _, line := range c.warningLines() {
		warnings = append(warnings, "- "+spell.MarkdownText(line))
	}
	return paragraphs("**"+spell.MarkdownText(c.outcome())+"**", spell.MarkdownText(c.Heading), spell.MarkdownText(c.title()),
		withRows(table, table.Markdown()), spell.MarkdownText(strings.Join(below, " ")),
		strings.Join(warnings, "\n"), spell.MarkdownText(strings.Join(c.Remarks(), " ")))
}

// title names the benchmark, if there is just one, and else the base, which then has no row.
func (c *Comparison) title() string {
	if c.isOfOneBenchmark() {
		return c.Results[0].Base.Benchmark
	}
	return fmt.Sprintf("The base is %q.", c.Base)
}

// outcome says what the exit status does, since a pasted summary has none.
func (c *Comparison) outcome() string {
	if err := c.Check(); err != nil {
		return fmt.Sprintf("Benchmarks: %v.", err)
	}
	if c.Gate.isSet() && !c.Unfinished {
		return "Benchmarks: the gate passes."
	}
	return "Benchmarks"
}

// withRows returns a table's text, or nothing if it has no rows.
func withRows(table *spell.Table, text string) string {
	if table.Rows == nil {
		return ""
	}
	return text
}

func paragraphs(texts ...string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	for i, text := range texts {
		texts[i] = strings.TrimSuffix(text, "\n") + "\n"
	}
	return strings.Join(texts, "\n")
}

// Remarks returns the sentences that say how to read the results, and how they were measured.
func (c *Comparison) Remarks() (remarks []string) {
	timed := c.count(func(r Result) bool { return r.Other.timed() })
	switch {
	case timed == 1:
		remarks = append(remarks, "A ratio above 1 is faster than the base.")
	case timed > 1:
		remarks = append(remarks, "A ratio above 1 is faster than the base. The intervals are widened, so that all of them together hold the truth 95% of the time.")
	}
	if c.count(func(r Result) bool { return r.Method == Identical }) > 0 {
		remarks = append(remarks, "Where the builds are the same program, nothing was timed.")
	}
	if c.Unfinished {
		remarks = append(remarks, "The comparison was interrupted, so these are only the results that were finished.")
	}
	return append(remarks, c.Notes...)
}

func (c *Comparison) count(counts func(Result) bool) (number int) {
	for _, r := range c.Results {
		if counts(r) {
			number++
		}
	}
	return number
}

// warningLines puts the gravest warnings first.
func (c *Comparison) warningLines() (lines []string) {
	warnings := slices.Clone(c.Warnings)
	slices.SortStableFunc(warnings, func(a, b Warning) int { return cmp.Compare(b.Kind, a.Kind) })
	all := sentences(warnings, mostNames)
	for _, sentence := range all[:min(len(all), mostWarnings)] {
		lines = append(lines, "Warning: "+sentence)
	}
	if len(all) > mostWarnings {
		lines = append(lines, fmt.Sprintf("--json has %d more warnings.", len(all)-mostWarnings))
	}
	return lines
}

// table returns the results, and the lines that go below them.
func (c *Comparison) table() (*spell.Table, []string) {
	if c.isOfOneBenchmark() {
		return c.contenderTable()
	}
	return c.suiteTable()
}

// contenderTable has a row for each contender.
func (c *Comparison) contenderTable() (table *spell.Table, metrics []string) {
	table = spell.NewTable(spell.Left("contender"), spell.Right(c.Operation), spell.Right("ratio"), spell.Left("95% interval"),
		spell.Left("verdict"), spell.Right("allocations"), spell.Right("bytes"))
	table.Indent = "  "
	add := func(s Side, ratio, interval, verdict string) {
		table.Add(s.Contender, spell.Duration(s.Cost.Seconds), ratio, interval, verdict, spell.Mean(s.Cost.Allocs), spell.Mean(s.Cost.Bytes))
		var figures []string
		for _, unit := range slices.Sorted(maps.Keys(s.Metrics)) {
			figures = append(figures, fmt.Sprintf("%.5g %s", s.Metrics[unit], input.Printable(unit)))
		}
		if figures != nil {
			metrics = append(metrics, "  "+s.Contender+": "+strings.Join(figures, ", "))
		}
	}
	add(c.Results[0].Base, "", "", "the base")
	for _, r := range c.Results {
		add(r.Other, spell.Ratio(r.Ratio), r.Interval.text(), r.Words())
	}
	return table, metrics
}

func (i Interval) text() string { return spell.Ratio(i.Low) + " to " + spell.Ratio(i.High) }

// suiteTable has a row for each result, the changes first. If those are many, it only counts the rest.
func (c *Comparison) suiteTable() (table *spell.Table, below []string) {
	sorted := slices.Clone(c.Results)
	slices.SortStableFunc(sorted, func(a, b Result) int {
		return cmp.Or(cmp.Compare(c.rank(a), c.rank(b)), cmp.Compare(math.Abs(math.Log(b.Ratio)), math.Abs(math.Log(a.Ratio))))
	})
	rows := len(sorted)
	if rows > mostRows {
		rows = min(c.count(func(r Result) bool { return c.rank(r) < unchanged }), mostRows)
	}
	table = spell.NewTable(spell.Left("benchmark"), spell.Right("base"), spell.Right("other"), spell.Right("ratio"),
		spell.Left("95% interval"), spell.Left("verdict"), spell.Right("allocations"))
	for _, r := range sorted[:rows] {
		if !r.Other.timed() {
			table.Add(r.Label, "", "", "", "", r.kind(), "")
			continue
		}
		allocations := spell.Mean(r.Base.Cost.Allocs)
		if after := spell.Mean(r.Other.Cost.Allocs); after != allocations {
			allocations += " to " + after
		}
		verdict := r.Words()
		if r.Verdict == Unresolved {
			verdict = r.kind()
		}
		table.Add(r.Label, spell.Duration(r.Base.Cost.Seconds), spell.Duration(r.Other.Cost.Seconds), spell.Ratio(r.Ratio), r.Interval.text(), verdict, allocations)
	}
	below = c.geometricMeans()
	if rest := sorted[rows:]; len(rest) > 0 {
		below = append(below, fmt.Sprintf("Not shown: %s. --json has them all.", tally(rest)))
	}
	return table, below
}

// The ranks order the rows of a suite.
const (
	failsGate = iota
	holdsGateOpen
	changed
	added
	unchanged
	untimed
)

func (c *Comparison) rank(r Result) int {
	switch standing := c.Gate.Judge(r.Finding); {
	case standing == Fails:
		return failsGate
	case standing == Open:
		return holdsGateOpen
	case r.Verdict == Faster || r.Verdict == Slower || r.Allocations == Fails || r.Other.Cost.Allocs < r.Base.Cost.Allocs-0.5:
		return changed
	case r.Verdict == New:
		return added
	case r.Other.timed():
		return unchanged
	}
	return untimed
}

// kind is the verdict in the fewest words.
func (r Result) kind() string {
	if r.Method == Identical {
		return "the same (identical)"
	} else if r.Verdict == Same {
		return "the same"
	}
	return string(r.Verdict)
}

// tally counts results by their kinds, as in "12 the same, 3 unresolved".
func tally(results []Result) string {
	counts := map[string]int{}
	for _, r := range results {
		counts[r.kind()]++
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind))
	}
	return strings.Join(parts, ", ")
}

// geometricMeans returns a sentence for each contender that has several timed results.
func (c *Comparison) geometricMeans() (lines []string) {
	ratios := map[string][]float64{}
	for _, r := range c.Results {
		if r.Other.timed() {
			ratios[r.Other.Contender] = append(ratios[r.Other.Contender], r.Ratio)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(ratios)) {
		line := fmt.Sprintf("The geometric mean of the %d timed ratios", len(ratios[name]))
		if len(ratios) > 1 {
			line += " of " + name
		}
		if len(ratios[name]) > 1 {
			lines = append(lines, line+" is "+spell.Ratio(stats.GeoMean(ratios[name]))+".")
		}
	}
	return lines
}
