package inspection

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// This file has the words and figures that the text and the page share.

// Caption says where totals come from.
func (s Source) Caption() string {
	if s == Hardware {
		return "from the CPU's hardware counters"
	}
	return "simulated by Valgrind, whose branch predictor is simpler than a real CPU's"
}

func (m Mean) String() string { return spell.Mean(float64(m)) }

// Notes spells the warnings.
func (in *Inspection) Notes() []string { return paired.Sentences(in.Warnings) }

// Tables returns the totals, and the times if they were taken on several threads.
func (in *Inspection) Tables() []*spell.Table {
	tables := []*spell.Table{in.totalsTable()}
	for _, side := range in.Sides() {
		if len(side.Timings) < 2 {
			continue
		}
		times := spell.NewTable(spell.Right("threads"), spell.Right("time"), spell.Right("CPU time"), spell.Right("CPUs kept busy"))
		for _, t := range side.Timings {
			times.Add(fmt.Sprint(t.Threads), spell.Duration(t.Elapsed), spell.Duration(t.CPU), fmt.Sprintf("%.1f", t.CPU/t.Elapsed))
		}
		caption := "Time for one %s of %s. The samples are of the last row. If the CPU time grows, the threads slow each other down. " +
			"If fewer CPUs are busy than there are threads, some have nothing to do, or the machine is busy with other work:"
		times.Title = sentenceLines(fmt.Sprintf(caption, side.Operation, side.Name))
		tables = append(tables, times)
	}
	return tables
}

// totalsTable sets the figures of one operation beside those of the other side, or else the parent's.
func (in *Inspection) totalsTable() *spell.Table {
	other := Inspection{Name: in.Parent, Totals: in.ParentTotals}
	if in.Against != nil {
		other = *in.Against.Other
	}
	caption := fmt.Sprintf("Totals for one %s", in.Operation)
	if totals := cmp.Or(in.Totals, other.Totals); totals != nil {
		caption += ". Instructions and branches are " + totals.Source.Caption()
		if other.Totals != nil && other.Totals.Source != totals.Source {
			other.Totals = nil
		}
	}
	table := spell.NewTable(spell.Left(""), spell.Right(in.Name))
	table.Title = sentenceLines(caption + ":")
	if in.Against != nil || other.Totals != nil {
		table.Columns = append(table.Columns, spell.Right(other.Name), spell.Right("change"))
	}
	own, others := in.totalFigures(), other.totalFigures()
	for i, label := range totalLabels {
		row := []string{label, cell(own[i]), cell(others[i]), ""}
		// A few cache misses are the noise between two runs.
		const instructionsPerMiss = 1000
		isNoise := own[i] != nil && others[i] != nil && in.Totals != nil && own[i] == in.Totals.CacheMisses &&
			instructionsPerMiss*max(*own[i], *others[i]) < in.Totals.Instructions
		if own[i] != nil && others[i] != nil && !isNoise {
			row[3] = Change(*own[i], *others[i])
		}
		if own[i] != nil || others[i] != nil {
			table.Add(row[:len(table.Columns)]...)
		}
	}
	return table
}

// cell spells a figure that may not be known.
func cell(m *Mean) string {
	if m == nil {
		return ""
	}
	return m.String()
}

var totalLabels = [...]string{"instructions", "branches", "mispredictions", "simulated cache misses", "allocations", "bytes allocated", "bounds checks reached", "runs of their lines"}

// totalFigures returns a column of the totals, with nil for what is not known.
func (in *Inspection) totalFigures() (column [len(totalLabels)]*Mean) {
	if t := in.Totals; t != nil {
		column[0], column[1], column[2], column[3] = &t.Instructions, t.Branches, &t.Mispredicts, t.CacheMisses
	}
	if in.Metrics != nil {
		checks, runs := in.boundsChecks()
		column[4], column[5], column[6], column[7] = &in.Allocations, &in.Bytes, new(Mean(checks)), &runs
	}
	return column
}

// boundsChecks returns the number of checks on the lines that ran, and how often those lines did.
// It takes all functions, because which are hot varies from run to run.
func (in *Inspection) boundsChecks() (checks int, runs Mean) {
	for _, line := range linesOf(in.Functions) {
		if line.BoundsChecks > 0 && line.ran() {
			checks += line.BoundsChecks
			runs += line.passes()
		}
	}
	return checks, runs
}

// Change spells a ratio out, so that nobody has to guess which way it goes.
func Change(now, before Mean) string {
	if now != before && (now == 0 || before == 0) {
		return "-"
	}
	ratio, direction := float64(now/before), "more"
	if ratio < 1 {
		ratio, direction = 1/ratio, "fewer"
	}
	if now == before || ratio < 1.005 {
		return "same"
	}
	return spell.Times(ratio) + " " + direction
}

// hot returns the functions that are worth reading.
func (in *Inspection) hot() []*Function {
	return slices.DeleteFunc(slices.Clone(in.Functions), func(f *Function) bool { return !f.Hot })
}

func linesOf(functions []*Function) (lines []*Line) {
	for _, function := range functions {
		lines = append(lines, function.Lines...)
	}
	return lines
}

// A ranking lists the lines that have the most of something.
type ranking struct {
	Heading string
	Rows    []rankedLine
}

type rankedLine struct {
	Figure, Place, Text, Remarks string
}

// Rankings returns those of time and of allocations, if they have any lines.
func (in *Inspection) Rankings() (all []ranking) {
	rank := func(heading string, most int, amount func(*Line) Mean, figure func(*Line) string) {
		lines := slices.DeleteFunc(linesOf(in.hot()), func(l *Line) bool { return amount(l) <= 0 })
		slices.SortStableFunc(lines, func(a, b *Line) int { return cmp.Compare(amount(b), amount(a)) })
		r := ranking{Heading: heading}
		for _, l := range lines[:min(most, len(lines))] {
			r.Rows = append(r.Rows, rankedLine{figure(l), l.place().String(), strings.TrimSpace(l.Text), l.remarks()})
		}
		if r.Rows != nil {
			all = append(all, r)
		}
	}
	const few = 5
	if in.workSamples >= fewestSamples {
		rank("The hottest lines of "+in.Name, few,
			func(l *Line) Mean { return Mean(l.Samples) }, func(l *Line) string { return in.share(l) })
	}
	rank("The lines of "+in.Name+" that allocate, in one "+in.Operation, math.MaxInt,
		func(l *Line) Mean { return l.Allocations + l.Bytes/1e12 }, // the bytes break ties
		func(l *Line) string { return plural(l.Allocations, "allocation") + ", " + plural(l.Bytes, "byte") })
	return all
}

// Summary says where the samples are.
func (in *Inspection) Summary() string {
	elsewhere := in.Samples - in.workSamples - in.SetUpSamples - in.collectorSamples - in.schedulerSamples
	return fmt.Sprintf("Of the %s CPU samples of %s, %s are in %s, %s in set-up, %s in the garbage collector, %s in Go's scheduler, and %s elsewhere.",
		Mean(in.Samples), in.Name, in.percent(in.workSamples), in.Work, in.percent(in.SetUpSamples), in.percent(in.collectorSamples),
		in.percent(in.schedulerSamples), in.percent(elsewhere))
}

// Legend explains the figures beside each line.
func (in *Inspection) Legend() string {
	text := fmt.Sprintf(`"runs" is how often a line was reached in one %s. "samples" is its share of the CPU's time, which varies from run to run. `+
		`A share after a plus is that of the code inlined there.`, in.Operation)
	if in.Simulated {
		text += ` "missed" is its mispredicted branches, and "cache" its reads and writes that missed a cache of 32 KB, both as simulated.`
	}
	return text
}

// share spells the samples of some lines, and says so if most of them are set-up.
func (in *Inspection) share(lines ...*Line) string {
	var samples, setUp int64
	for _, line := range lines {
		samples, setUp = samples+line.Samples, setUp+line.SetUpSamples
	}
	if 2*setUp > samples {
		return in.percent(samples) + " (set-up)"
	}
	return in.percent(samples)
}

func (in *Inspection) percent(samples int64) string {
	return spell.Percent(float64(samples)/float64(max(in.Samples, 1)), 1)
}

// figures returns the cells of a line: runs, samples and, if simulated, mispredictions and cache misses.
func (in *Inspection) figures(l *Line) []string {
	samples := ""
	if l.Samples > 0 {
		samples = in.percent(l.Samples)
	}
	if l.InlinedSamples > 0 {
		samples += "+" + in.percent(l.InlinedSamples)
	}
	if !in.Simulated {
		return []string{cell(l.Runs), samples}
	}
	return []string{cell(l.Runs), samples, notable(l.Mispredicts, &in.Totals.Mispredicts), notable(l.CacheMisses, in.Totals.CacheMisses)}
}

// asLine gives an instruction's figures the form of a line's.
func (i *Instruction) asLine() *Line {
	return &Line{Runs: i.Runs, Samples: i.Samples, Mispredicts: i.Mispredicts, CacheMisses: i.CacheMisses}
}

// notable spells a part of a total. A small fraction is the noise between two runs, unless the total is small too.
func notable(part Mean, total *Mean) string {
	if part >= 1 || part > 0 && 100*part > max(*total, 1) {
		return part.String()
	}
	return ""
}

// FigureNames returns the headings of the figures beside each line.
func (in *Inspection) FigureNames() []string {
	if in.Simulated {
		return []string{"runs", "samples", "missed", "cache"}
	}
	return []string{"runs", "samples"}
}

func (l *Line) allocates() bool { return l.Allocations > 0 || l.Bytes > 0 }

// remarks says what the compiler did on the line, and how often a loop went round.
func (l *Line) remarks() string {
	var parts []string
	if l.Iterations != nil && *l.Iterations > 0 {
		parts = append(parts, plural(*l.Iterations, "iteration"))
	}
	if l.BoundsChecks > 0 {
		parts = append(parts, plural(Mean(l.BoundsChecks), "bounds check"))
	}
	add := func(label string, items []string) {
		if len(items) > 0 {
			parts = append(parts, label+strings.Join(items, ", "))
		}
	}
	add("inlined: ", l.Inlined)
	add("not inlined: ", l.Calls)
	// A value that escapes is often never made, or has room already. So this only explains what was measured.
	if l.allocates() {
		parts = append(parts, plural(l.Allocations, "allocation"))
		add("escapes to the heap: ", l.Escapes)
		add("allocates inside ", slices.Sorted(slices.Values(l.allocators)))
	}
	return strings.Join(parts, "; ")
}

// folded returns the function's lines, with one in the place of each stretch that is no part of the operation.
func (f *Function) folded() (lines []*Line) {
	for rest := f.Lines; len(rest) > 0; {
		idle := idleLines(rest)
		if idle < 2 {
			lines, rest = append(lines, rest[0]), rest[1:]
			continue
		}
		text := fmt.Sprintf("%s... %d lines that no operation ran", rest[0].indentation(), idle)
		lines, rest = append(lines, &Line{File: f.File, Number: rest[0].Number, Text: text, Runs: new(Mean(0))}), rest[idle:]
	}
	return lines
}

// idleLines returns the number of lines at the start that did not run, with the braces that close them.
func idleLines(lines []*Line) (idle int) {
	if !lines[0].isSetUp() {
		return 0
	}
	for i, l := range lines {
		if l.passes() > 0 || l.Samples > 0 || l.InlinedSamples > 0 || l.allocates() {
			break
		}
		text := strings.TrimSpace(l.Text)
		if isOutside := text != "" && len(l.indentation()) < len(lines[0].indentation()); isOutside {
			break
		}
		if l.Runs != nil || text == "}" {
			idle = i + 1
		}
	}
	return idle
}

func (l *Line) indentation() string {
	return strings.TrimSuffix(l.Text, strings.TrimLeft(l.Text, " \t"))
}

// label names an instruction by its function, without the package, and its offset.
func (i *Instruction) label() string {
	_, function, _ := strings.Cut(i.Symbol, ".")
	return fmt.Sprintf("%s+%d", function, i.Offset)
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func (l *Line) place() place { return place{l.File, l.Number} }

func (f *Function) place() place { return f.Lines[0].place() }

func (f *Function) isAssembly() bool { return path.Ext(f.File) == ".s" }

func plural(count Mean, noun string) string {
	if count.String() == "1" {
		return "1 " + noun
	}
	return count.String() + " " + noun + "s"
}
