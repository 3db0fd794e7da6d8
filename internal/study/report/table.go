package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A table is figures that are ready to show, as text, Markdown or HTML.
type table struct {
	Title   string
	Columns []column
	Rows    [][]string
	Notes   []string // a command stands in backticks
	// NamesRungs says that a rung's name in a cell means the rung, and so can be a link.
	NamesRungs bool
	Tones      []string // for each row, if it is set: "slower", "faster" or empty
}

type column struct {
	Name    string
	Numeric bool // and so aligned to the right
}

const (
	notMeasured = "not measured"
)

func (l ladder) title() string {
	title := fmt.Sprint("N=", l.N)
	if l.Kind == results.Process {
		title += ", whole processes"
	}
	return joined(" in ", title, l.Run)
}

func (l ladder) table() table {
	t := table{Title: l.title(), NamesRungs: true, Columns: []column{
		{"variant", false}, {"median", true}, {"95%", true},
		{"parent", false}, {"over parent", true}, {"significant", false}, {"over " + l.Base, true},
	}}
	standIns, outsiders := false, false
	for _, s := range l.Steps {
		against, gain, verdict, overBase := "none", "baseline", "", "baseline"
		if s.Gain != nil {
			against, gain, verdict = s.Against, ratioText(s.Gain), verdictText(s.Gain)
		}
		if s.Gain != nil && (s.Outside || s.Against != s.Parent) {
			against = "(" + against + ")"
			standIns, outsiders = standIns || s.Against != s.Parent, outsiders || s.Against == s.Parent
		}
		if s.OverBase != nil {
			overBase = gainText(s.OverBase)
		}
		t.Rows = append(t.Rows, []string{s.Name, spell.Duration(s.Timing.Center), intervalText(s.Timing), against, gain, verdict, overBase})
	}
	if l.Noise != nil {
		t.Notes = append(t.Notes, l.Noise.text())
	}
	if standIns {
		t.Notes = append(t.Notes, "Where a parent was not measured, the name in brackets stands in: the nearest measured ancestor, or else "+l.Base+".")
	}
	if outsiders {
		t.Notes = append(t.Notes, l.outsider()+" is compared with the slowest rung that beats it, or else with the fastest.")
	}
	return t
}

// outsider says what a contender is that the catalogue does not hold.
func (l ladder) outsider() string {
	if l.Kind == results.Process {
		return "An outside program"
	}
	return "A solver that is no rung of this build"
}

func (n *noise) text() string {
	verdict := "not significant"
	if n.TooFew {
		verdict = "from too few samples to tell"
	} else if n.Significant {
		verdict = "which passes for significant, so distrust gains of this size"
	}
	return fmt.Sprintf("Noise floor: %s measured twice differs by %.1f%% (%s), %s.", n.Name, 100*math.Abs(1/n.Ratio-1), pText(n.P), verdict)
}

func intervalText(t *results.Timing) string {
	if !t.HasInterval() {
		return "±∞" // as benchstat has it
	}
	return "±" + t.PctRangeString()
}

// ratioText spells a loss out, so that nobody reads 0.8x as a gain.
func ratioText(g *results.Gain) string {
	switch {
	case g == nil:
		return notMeasured
	case g.Ratio < 1:
		return spell.Times(1/g.Ratio) + " slower"
	}
	return spell.Times(g.Ratio)
}

// gainText is ratioText with benchstat's mark for a difference that may be noise.
func gainText(g *results.Gain) string {
	if g != nil && !g.Significant {
		return "~" + ratioText(g)
	}
	return ratioText(g)
}

func verdictText(g *results.Gain) string {
	switch {
	case g.TooFew:
		return "too few samples"
	case g.Significant:
		return "yes, " + pText(g.P)
	}
	return "no, " + pText(g.P)
}

func pText(p float64) string {
	if p < 0.001 {
		return "p<0.001"
	}
	return fmt.Sprintf("p=%.3f", p)
}

// buildText gives the commit and the build settings, or "" if they are not recorded.
func buildText(set *results.Set) string {
	var parts []string
	for _, setting := range set.Build {
		value := withoutDirectories(setting.Value)
		if strings.Contains(value, " ") && strings.Contains(value, "=") {
			value = "(" + value + ")" // a list, such as the settings of one contender of nqueens compare
		}
		parts = append(parts, setting.Key+" "+value)
	}
	return strings.Join(parts, ", ")
}

// machineText describes the machine and the number of samples in one line.
func machineText(set *results.Set) string {
	var parts []string
	for _, setting := range set.Machine {
		parts = append(parts, setting.Value)
	}
	if parts == nil {
		parts = []string{"machine not recorded"}
	}
	fewest, most := math.MaxInt, 0
	for _, t := range set.Timings() {
		fewest, most = min(fewest, t.Samples()), max(most, t.Samples())
	}
	samples := fmt.Sprintf("%d samples each", most)
	if fewest != most {
		samples = fmt.Sprintf("%d to %d samples each", fewest, most)
	} else if most == 1 {
		samples = "1 sample each"
	}
	if set.Build != nil {
		samples = buildText(set) + "; " + samples
	}
	return strings.Join(parts, ", ") + "; " + samples
}

// Warnings returns what a reader must know before trusting a set's figures.
func Warnings(set *results.Set) []string {
	timings := set.Timings()
	few := 0
	for _, t := range timings {
		if !t.HasInterval() {
			few++
		}
	}
	if few == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of %d benchmarks have too few samples for an interval: it needs 6, so measure with --count 10", few, len(timings))}
}
