package inspection

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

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

// totalsTable sets the figures of one operation beside those of the other side, or else the parent's.
func (in *Inspection) totalsTable() (caption string, table *spell.Table) {
	other := Inspection{Name: in.Parent, Totals: in.ParentTotals}
	if in.Against != nil {
		other = *in.Against.Other
	}
	caption = fmt.Sprintf("Totals for one %s", in.Operation)
	if totals := cmp.Or(in.Totals, other.Totals); totals != nil {
		caption += ". Instructions and branches are " + totals.Source.Caption()
		if other.Totals != nil && other.Totals.Source != totals.Source {
			other.Totals = nil
		}
	}
	table = spell.NewTable(spell.Left(""), spell.Right(in.Name))
	if in.Against != nil || other.Totals != nil {
		table.Columns = append(table.Columns, spell.Right(other.Name), spell.Right("change"))
	}
	own, others := in.totalFigures(), other.totalFigures()
	for i, label := range totalLabels {
		row := []string{label, cell(own[i]), cell(others[i]), ""}
		if own[i] != nil && others[i] != nil {
			row[3] = Change(*own[i], *others[i])
		}
		if own[i] != nil || others[i] != nil {
			table.Add(row[:len(table.Columns)]...)
		}
	}
	return caption, table
}

// cell spells a figure that may not be known.
func cell(m *Mean) string {
	if m == nil {
		return ""
	}
	return m.String()
}

var totalLabels = [...]string{"instructions", "branches", "mispredictions", "allocations", "bytes allocated", "bounds checks reached", "runs of their lines"}

// totalFigures returns a column of the totals, with nil for what is not known.
func (in *Inspection) totalFigures() (column [len(totalLabels)]*Mean) {
	if t := in.Totals; t != nil {
		column[0], column[1], column[2] = &t.Instructions, t.Branches, &t.Mispredicts
	}
	if in.Metrics != nil {
		checks, runs := in.boundsChecks()
		column[3], column[4], column[5], column[6] = new(in.allocations()), new(Mean(in.Metrics["B/op"])), new(Mean(checks)), &runs
	}
	return column
}

func (in *Inspection) allocations() Mean { return Mean(in.Metrics["allocs/op"]) }

// boundsChecks returns the number of checks on the lines that ran, and how often those lines did.
// It takes all functions, because which are hot varies from run to run.
func (in *Inspection) boundsChecks() (checks int, runs Mean) {
	for _, function := range in.Functions {
		for _, line := range function.Lines {
			if line.BoundsChecks > 0 && line.ran() {
				checks += line.BoundsChecks
				runs += line.passes()
			}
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

// topLines returns the few lines of some functions that have the most of something.
func topLines(functions []*Function, amount func(*Line) float64) (top []*Line) {
	const few = 5
	for _, function := range functions {
		top = append(top, function.Lines...)
	}
	top = slices.DeleteFunc(top, func(l *Line) bool { return amount(l) == 0 })
	slices.SortStableFunc(top, func(a, b *Line) int { return cmp.Compare(amount(b), amount(a)) })
	return top[:min(few, len(top))]
}

func (in *Inspection) hottestLines() []*Line {
	return topLines(in.hot(), func(l *Line) float64 { return float64(l.Samples) })
}

func (in *Inspection) escapingLines() []*Line {
	functions := slices.DeleteFunc(slices.Clone(in.Functions), func(f *Function) bool { return !f.Hot && !f.isOwn })
	return topLines(functions, func(l *Line) float64 { return float64(l.passes()) * float64(min(len(l.Escapes), 1)) })
}

// summary says where the samples are, and how much of the whole the hot functions are.
func (in *Inspection) summary() string {
	var shown int64
	var checks int
	for _, function := range in.hot() {
		shown += function.Samples
		for _, line := range function.Lines {
			checks += line.BoundsChecks
		}
	}
	return fmt.Sprintf("Of the %s CPU samples of %s, %s are in %s, %s in set-up, and %s elsewhere, as in the garbage collector. "+
		"The code below has %s of them, and the compiler lists %s in it.",
		Mean(in.Samples), in.Name, in.percent(in.Samples-in.SetUpSamples-in.RuntimeSamples), in.Work,
		in.percent(in.SetUpSamples), in.percent(in.RuntimeSamples), in.percent(shown), plural(Mean(checks), "bounds check"))
}

func (in *Inspection) legend() string {
	text := fmt.Sprintf(`"runs" is how often a line was reached in one %s. "samples" is its share of the CPU's time, which varies from run to run.`, in.Operation)
	if in.Simulated {
		text += ` "missed" is its mispredicted branches, as simulated.`
	}
	return text
}

// share spells some samples, and says so if most of them are set-up.
func (in *Inspection) share(samples, setUp int64) string {
	if 2*setUp > samples {
		return in.percent(samples) + " (set-up)"
	}
	return in.percent(samples)
}

func (in *Inspection) functionShare(function *Function) string {
	var setUp int64
	for _, line := range function.Lines {
		setUp += line.SetUpSamples
	}
	return in.share(function.Samples, setUp) + " of the samples"
}

func (in *Inspection) percent(samples int64) string {
	return spell.Percent(float64(samples)/float64(max(in.Samples, 1)), 1)
}

// figures returns the cells of a line or an instruction: runs, samples and, if simulated, mispredictions.
func (in *Inspection) figures(runs *Mean, samples int64, mispredicts Mean) []string {
	cells := make([]string, len(in.figureNames()))
	cells[0] = cell(runs)
	if samples > 0 {
		cells[1] = in.percent(samples)
	}
	// A small fraction is the noise between two runs, unless the whole operation has few.
	if mispredicts >= 1 || mispredicts > 0 && 100*mispredicts > max(in.Totals.Mispredicts, 1) {
		cells[2] = mispredicts.String()
	}
	return cells
}

func (in *Inspection) figureNames() []string {
	if in.Simulated {
		return []string{"runs", "samples", "missed"}
	}
	return []string{"runs", "samples"}
}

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
	add("escapes to the heap: ", l.Escapes)
	return strings.Join(parts, "; ")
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
