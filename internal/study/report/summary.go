package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// shownChanges is how many differences the summary spells out.
const shownChanges = 6

// A summary is a change, ready to show.
type summary struct {
	Tally    string
	Caveat   string // stands right under the findings
	Findings []finding
	Table    table
}

func (c change) summary() summary {
	return summary{Tally: c.tally(), Caveat: c.caveat(), Findings: c.findings(), Table: c.table()}
}

// inWords spells a gain as "1.25x faster" or "2.00x slower".
func inWords(g *results.Gain) string {
	if g.Ratio < 1 {
		return ratioText(g)
	}
	return ratioText(g) + " faster"
}

// label names the benchmark, without its size.
func (d difference) label() string {
	switch d.Kind {
	case results.Process:
		return d.Name + " as a process"
	case results.Spec:
		return "the spec " + strings.NewReplacer("state=", "", "control=", "", "symmetry=", "").Replace(d.Name)
	}
	return d.Name
}

// A finding is a sentence of a change's summary. Its tone is "slower", "faster" or empty.
type finding struct{ Text, Tone string }

func (v verdict) tone() string { return map[verdict]string{slower: "slower", faster: "faster"}[v] }

// tally counts the verdicts, in one sentence.
func (c change) tally() string {
	counts := map[verdict]int{}
	for _, d := range c.differences {
		counts[d.verdict]++
	}
	parts := []string{fmt.Sprintf("Benchmarks: %d slower, %d faster", counts[slower], counts[faster])}
	if counts[slower]+counts[faster] == 0 {
		parts = []string{"Nothing is clearly faster or slower"}
	}
	words := [...]string{mayBeDrift: "that may be drift", tooFewSamples: "with too few samples", notSignificant: "with no significant change", inOneRun: "in one file only"}
	for v := mayBeDrift; v <= inOneRun; v++ {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprint(counts[v], " ", words[v]))
		}
	}
	return strings.Join(parts, "; ") + "."
}

// findings spells out the largest differences. Those that may be drift get a word only if none is clear.
func (c change) findings() (all []finding) {
	shown := slices.DeleteFunc(slices.Clone(c.differences), func(d difference) bool { return d.verdict > faster })
	if len(shown) == 0 {
		shown = slices.DeleteFunc(slices.Clone(c.differences), func(d difference) bool { return d.verdict != mayBeDrift })
	}
	slices.SortStableFunc(shown, func(a, b difference) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(distance(b.Gain), distance(a.Gain))) // rungs before specs
	})
	for _, d := range shown[:min(len(shown), shownChanges)] {
		text := fmt.Sprintf("At N=%d, %s is %s.", d.N, d.label(), inWords(d.Gain))
		if d.verdict == mayBeDrift {
			text = fmt.Sprintf("At N=%d, %s measured %s, which may be drift.", d.N, d.label(), inWords(d.Gain))
		}
		all = append(all, finding{text, d.verdict.tone()})
	}
	if len(shown) > shownChanges {
		all = append(all, finding{Text: fmt.Sprintf("The table has %d more.", len(shown)-shownChanges)})
	}
	return all
}

func (c change) table() table {
	t := newTable("From "+c.before.name+" to "+c.after.name, spell.Left("benchmark"), spell.Right("N"),
		spell.Right("change"), spell.Left("verdict"), spell.Right("before"), spell.Right("after"))
	t.Notes = []string{c.controlNote()}
	for _, d := range c.differences {
		row := []string{d.label(), strconv.Itoa(d.N), "unknown", c.verdictText(d), timingText(d.before), timingText(d.after)}
		if d.verdict <= faster {
			row[2] = inWords(d.Gain)
		} else if d.Gain != nil {
			row[2] = "~" + inWords(d.Gain)
		}
		t.Add(row...)
		t.Tones = append(t.Tones, d.verdict.tone())
	}
	return t
}

func timingText(t *results.Timing) string {
	if t == nil {
		return notMeasured
	}
	return spell.Duration(t.Center) + " " + intervalText(t)
}

func (c change) verdictText(d difference) string {
	switch d.verdict {
	case slower, faster:
		return d.verdict.tone() + ", " + pText(d.P)
	case mayBeDrift:
		return "may be drift"
	case tooFewSamples:
		return "too few samples"
	case notSignificant:
		return "not significant, " + pText(d.P)
	}
	if d.before != nil {
		return "only in " + c.before.name
	}
	return "only in " + c.after.name
}

// caveat says what two files cannot show, and what can.
func (c change) caveat() string {
	caveat := "Runs made apart cannot show small changes, because a machine's speed drifts."
	if c.controls == nil {
		caveat += " The files share no control, so even a large change may be the machine's own."
	}
	return caveat + " To settle one, alternate the two builds in one run, with nqueens compare."
}

func (c change) controlNote() string {
	rule := fmt.Sprintf("A change counts only if it is significant and over %.0f%%", 100*(smallestChange-1))
	if c.controls == nil {
		return rule + "; ~ marks the others."
	}
	var moves []string
	for _, control := range c.controls {
		moves = append(moves, fmt.Sprintf("%s at N=%d measured %s", control.Name, control.N, inWords(control.Gain)))
	}
	return "The control is a solver that each run measures a second time. From one run to the other, " + strings.Join(moves, ", and ") +
		". That is the machine's drift, unless you changed that solver. " + rule + ", and also more than twice the drift; ~ marks the others."
}
