package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A change is what differs between two runs.
//
// A machine's speed drifts between runs, and the U test takes that for a real
// difference. Drift moves all benchmarks alike, so a difference counts only
// if it stands clear of how the ladder moved as a whole.
type change struct {
	before, after *run
	differences   []difference // by verdict, and of the clear ones the largest first
	unpaired      int          // the number of benchmarks that only one run has
	drift         float64      // the gain of the ladder as a whole, or 0 if it has too few solvers to tell
}

// A difference is one benchmark that both runs have.
type difference struct {
	results.Key
	*results.Gain
	verdict verdict
}

type verdict int

// The verdicts, in the order in which they are shown.
const (
	slower verdict = iota
	faster
	mayBeDrift
	tooFewSamples
	notSignificant
)

// smallestChange is the least ratio that two runs can show. One binary, run twice,
// moves single rungs by several percent even while the others stand still.
const smallestChange = 1.1

// newChange returns nil if the runs have no benchmark in common.
func newChange(before, after *run) *change {
	c := &change{before: before, after: after, unpaired: len(before.keys) + len(after.keys)}
	for _, key := range after.keys {
		if gain := after.timings[key].Over(before.timings[key]); gain != nil {
			c.differences = append(c.differences, difference{Key: key, Gain: gain})
			c.unpaired -= 2
		}
	}
	if c.differences == nil {
		return nil
	}
	c.drift = drift(c.differences)
	for i, d := range c.differences {
		c.differences[i].verdict = c.judge(d)
	}
	slices.SortStableFunc(c.differences, func(a, b difference) int {
		if a.verdict == b.verdict && a.verdict <= mayBeDrift {
			return cmp.Compare(factor(b.Ratio), factor(a.Ratio))
		}
		return cmp.Compare(a.verdict, b.verdict)
	})
	return c
}

// factor is the size of a gain or a loss, so that 2x faster and 2x slower are alike.
func factor(ratio float64) float64 { return max(ratio, 1/ratio) }

// drift is the median gain. Many rungs share their code, and one edit can move most of them.
// So if a quarter of the benchmarks stood still, those alone speak for the machine.
func drift(differences []difference) float64 {
	const fewestSolvers = 3
	var all, still []float64
	solvers := map[string]bool{}
	for _, d := range differences {
		solvers[d.Name] = true
		all = append(all, d.Ratio)
		if factor(d.Ratio) <= smallestChange {
			still = append(still, d.Ratio)
		}
	}
	if len(solvers) < fewestSolvers {
		return 0
	}
	if 4*len(still) >= len(all) {
		all = still
	}
	return stats.Sample{Xs: all}.Quantile(0.5)
}

// judge calls a difference clear if it is large both as measured and with the drift taken off.
func (c *change) judge(d difference) verdict {
	drift := cmp.Or(c.drift, 1)
	switch {
	case d.TooFew:
		return tooFewSamples
	case !d.Significant:
		return notSignificant
	case d.Ratio < min(drift, 1)/smallestChange:
		return slower
	case d.Ratio > max(drift, 1)*smallestChange:
		return faster
	}
	return mayBeDrift
}

// markLadders tells the later run's ladders what they share with the earlier run, for their charts.
func (c *change) markLadders() {
	ladders := map[results.Key]*ladder{}
	for _, l := range c.after.ladders {
		l.before, l.shared, l.moved = nil, 0, 0
		ladders[l.key("")] = l
	}
	for _, d := range c.differences {
		if l := ladders[results.Key{Kind: d.Kind, N: d.N}]; l != nil {
			l.before = c.before
			l.shared++
			if d.verdict <= faster {
				l.moved++
			}
		}
	}
}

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
