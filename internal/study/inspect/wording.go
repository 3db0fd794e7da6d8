package inspect

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/digits"
)

// This file has the words and figures that the text and the page share.

func (in *Inspection) title() string {
	return fmt.Sprintf("%s counts %s solutions for N=%d", in.Variant, digits.Grouped(in.Solutions), in.N)
}

func (s Source) caption() string {
	if s == Hardware {
		return "from the CPU's hardware counters"
	}
	return "simulated by Valgrind, whose branch predictor is simpler than a real CPU's"
}

// totalsTable sets the rung's totals beside its parent's. The first row is the header. It is nil if there are none.
func (in *Inspection) totalsTable() (caption string, rows [][]string) {
	own, parent := in.Totals, in.ParentTotals
	if own != nil && parent != nil && own.Source != parent.Source {
		parent = nil
	}
	rows = [][]string{{""}, {"instructions"}, {"branches"}, {"mispredictions"}}
	addColumn := func(cells ...string) {
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	addTotals := func(name string, t *Totals) {
		if t != nil {
			caption = "Totals for the count alone, " + t.Source.caption()
			addColumn(name, digits.Grouped(t.Instructions), digits.Grouped(t.Branches), digits.Grouped(t.Mispredicts))
		}
	}
	addTotals(in.Variant, own)
	addTotals(in.Parent, parent)
	if caption == "" {
		return "", nil
	}
	if own != nil && parent != nil {
		addColumn("change", change(own.Instructions, parent.Instructions), change(own.Branches, parent.Branches), change(own.Mispredicts, parent.Mispredicts))
	}
	return caption, rows
}

// change spells a ratio out, so that nobody has to guess which way it goes.
func change(now, before uint64) string {
	if now == 0 || before == 0 {
		return "-"
	}
	ratio, direction := float64(now)/float64(before), "more"
	if ratio < 1 {
		ratio, direction = 1/ratio, "fewer"
	}
	switch {
	case ratio < 1.005:
		return "same"
	case ratio < 9.995:
		return fmt.Sprintf("%.2fx %s", ratio, direction)
	}
	return fmt.Sprintf("%.1fx %s", ratio, direction)
}

// hot returns the functions that are worth reading.
func (in *Inspection) hot() []*Function {
	return slices.DeleteFunc(slices.Clone(in.Functions), func(f *Function) bool { return !f.Hot })
}

// summary says how much of the whole the hot functions are.
func (in *Inspection) summary() string {
	var samples int64
	checks := 0
	for _, function := range in.hot() {
		samples += function.Samples
		for _, line := range function.Lines {
			checks += line.BoundsChecks
		}
	}
	return fmt.Sprintf("The code below has %s of %s CPU samples. The compiler lists %s in it.",
		in.percent(samples), digits.Grouped(uint64(in.Samples)), plural(uint64(checks), "bounds check"))
}

func (in *Inspection) legend() string {
	text := `"runs" is exactly how often a line was reached in one count. "samples" is its share of the CPU's time, which varies from run to run.`
	if in.Simulated {
		text += ` "missed" is its mispredicted branches, as simulated.`
	}
	return text
}

func (in *Inspection) percent(samples int64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(samples)/float64(max(in.Samples, 1)))
}

// figures returns the cells of a line or an instruction: runs, samples and, if simulated, mispredictions.
func (in *Inspection) figures(runs *uint64, samples int64, mispredicts uint64) []string {
	cells := make([]string, len(in.figureNames()))
	if runs != nil {
		cells[0] = digits.Grouped(*runs)
	}
	if samples > 0 {
		cells[1] = in.percent(samples)
	}
	if mispredicts > 0 {
		cells[2] = digits.Grouped(mispredicts)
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
		parts = append(parts, plural(uint64(l.BoundsChecks), "bounds check"))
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

func (f *Function) place() string { return fmt.Sprintf("%s:%d", f.File, f.Lines[0].Number) }

func (f *Function) isAssembly() bool { return path.Ext(f.File) == ".s" }

func plural(count uint64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return digits.Grouped(count) + " " + noun + "s"
}
