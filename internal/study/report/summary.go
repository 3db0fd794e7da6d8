package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// shownChanges is how many losses the summary spells out, and how many gains.
const shownChanges = 4

// A summary is a change, ready to show.
type summary struct {
	Tally    string
	Findings []finding
	Caveat   string // what two files cannot show, and what can
	Table    table
}

// A finding is a sentence of a summary. Its tone is "slower", "faster" or empty.
type finding struct{ Text, Tone string }

func (v verdict) String() string {
	return [...]string{"slower", "faster", "may be drift", "too few samples", "not significant"}[v]
}

func (c *change) summary() summary {
	s := summary{Caveat: c.caveat(), Table: newTable("From "+c.before.name+" to "+c.after.name,
		spell.Left("benchmark"), spell.Right("N"), spell.Right("change"), spell.Left("verdict"), spell.Right("before"), spell.Right("after"))}
	if c.drift != 0 && factor(c.drift) > smallestChange {
		s.Findings = []finding{{Text: "The ladder as a whole measured " + inWords(c.drift) + ". That is the machine's drift, or a change to code that all of these solvers share."}}
	}
	counts := map[verdict]int{}
	for _, d := range c.differences {
		counts[d.verdict]++
		measured, tone := "~"+inWords(d.Ratio), ""
		if d.verdict <= faster {
			measured, tone = inWords(d.Ratio), d.verdict.String()
		}
		if tone != "" && counts[d.verdict] <= shownChanges {
			s.Findings = append(s.Findings, finding{fmt.Sprintf("At N=%d, %s is %s.", d.N, d.label(), measured), tone})
		} else if tone != "" && counts[d.verdict] == shownChanges+1 {
			s.Findings = append(s.Findings, finding{Text: "The table has more that are " + tone + "."})
		}
		s.Table.Add(d.label(), strconv.Itoa(d.N), measured, d.verdict.String()+", "+pText(d.P), timingText(c.before.timings[d.Key]), timingText(c.after.timings[d.Key]))
		s.Table.Tones = append(s.Table.Tones, tone)
	}
	s.Tally = tally(counts, c.unpaired)
	return s
}

// tally counts the verdicts, in one sentence.
func tally(counts map[verdict]int, unpaired int) string {
	text := fmt.Sprintf("Benchmarks: %d slower, %d faster", counts[slower], counts[faster])
	if counts[slower]+counts[faster] == 0 {
		text = "No benchmark stands out as faster or slower"
	}
	add := func(count int, words string) {
		if count > 0 {
			text += fmt.Sprintf("; %d %s", count, words)
		}
	}
	add(counts[mayBeDrift], "that may be drift")
	add(counts[tooFewSamples], "with too few samples")
	add(counts[notSignificant], "with no significant change")
	add(unpaired, "in one file only")
	return text + "."
}

func (c *change) caveat() string {
	drift := "The files share too few solvers to show that drift, so even a large change may be the machine's own."
	if c.drift != 0 {
		drift = "Here the ladder as a whole measured " + inWords(c.drift) + "."
	}
	return fmt.Sprintf("A machine's speed drifts between runs. %s A change counts only if it is significant, and %s beyond the drift; "+
		"~ marks the others. To settle one, alternate the two builds in one run, with nqueens compare.", drift, spell.Percent(smallestChange-1, 0))
}

// inWords spells a gain as "1.25x faster" or "2.00x slower".
func inWords(ratio float64) string {
	times := spell.Times(factor(ratio))
	switch {
	case times == spell.Times(1):
		return "the same"
	case ratio < 1:
		return times + " slower"
	}
	return times + " faster"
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

func timingText(t *results.Timing) string { return spell.Duration(t.Center) + " " + intervalText(t) }
