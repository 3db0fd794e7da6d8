package judge

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A RunLog lays out the runs of a program as they end, and says a repeated error once.
type RunLog struct {
	firstN  map[string]int // by errorKey: the size at which each error was shown
	advised bool
}

// Row returns the line for a run, after the headings if it is the first.
func (l *RunLog) Row(run Run) string {
	layout := spell.NewTable(
		spell.Column{Heading: "N", Right: true, Width: 2}, spell.Column{Heading: "verdict", Width: len(TooMuchMemory)},
		spell.Column{Heading: "time", Right: true, Width: 8}, spell.Column{Heading: "CPU", Right: true, Width: 8},
		spell.Column{Heading: "memory", Right: true, Width: 9}, spell.Left(""))
	headings := ""
	if l.firstN == nil {
		l.firstN, headings = map[string]int{}, layout.Line(layout.Headings()...)
	}
	memory := spell.Bytes(run.PeakBytes)
	if run.PeakIsBound {
		memory = "<" + memory
	} else if run.PeakBytes == 0 {
		memory = "-" // the system has no figure
	}
	return headings + layout.Line(fmt.Sprint(run.N), string(run.Verdict), spell.Duration(run.Seconds), spell.Duration(run.CPUSeconds), memory, l.detail(run))
}

func (l *RunLog) detail(run Run) string {
	if run.answer != nil {
		return run.Detail // a wrong number is short, and always worth showing
	}
	if n, shown := l.firstN[errorKey(run)]; shown {
		return fmt.Sprintf("as at N=%d", n)
	}
	l.firstN[errorKey(run)] = run.N
	if l.advised {
		return run.outcome.problem()
	}
	l.advised = run.outcome.aloneAdvice() != ""
	return run.Detail
}

// errorKey is the same for runs that failed in one way. What a crash says often holds the size, or an address.
func errorKey(run Run) string {
	if o := run.outcome; o.Ending == Failed || o.isSilent() {
		return o.Result.String() + regexp.MustCompile(`0x[0-9a-f]+|\d+`).ReplaceAllString(o.complaint().String(), "#")
	}
	return run.Detail
}

// Summary returns the text that follows the table.
func Summary(j Judgement) string {
	first, last := j.Runs[0], j.Runs[len(j.Runs)-1]
	lines := []string{""}
	if j.OK {
		lines = append(lines, fmt.Sprintf("Right for every size from %d to %d.", first.N, last.N))
	} else {
		lines = append(lines, describeFirstFailure(j))
	}
	if j.Cause != nil {
		lines = append(lines, "Likely cause: "+j.Cause.Explanation)
	}
	if last.Verdict == TooSlow {
		lines = append(lines, fmt.Sprintf("No size above %d was tried.", last.N))
	}
	if j.Pace != nil {
		lines = append(lines, paceLines(j.Pace)...)
	}
	for _, hint := range j.Hints {
		lines = append(lines, hint.Explanation)
	}
	return strings.Join(lines, "\n") + "\n"
}

func describeFirstFailure(j Judgement) string {
	first, alike := FirstFailingRun(j), 0
	if first.answer != nil {
		return fmt.Sprintf("Smallest failing size: N=%d, where it %s.", first.N, first.Detail)
	}
	for _, run := range j.Runs {
		if errorKey(run) == errorKey(first) {
			alike++
		}
	}
	if alike > 1 {
		return fmt.Sprintf("Smallest failing size: N=%d. In all, %d sizes fail as it does.", first.N, alike)
	}
	return fmt.Sprintf("Smallest failing size: N=%d, where it %s.", first.N, first.outcome.problem())
}

func paceLines(p *Pace) []string {
	at14 := "N=14 takes "
	if p.Projected {
		at14 = "the projected time at N=14 is "
	}
	growth := fmt.Sprintf("Growth is %.1fx per size, and %s%s.", p.Growth, at14, spell.RoughDuration(p.SecondsAt14))
	rung, err := catalogue.Lookup(p.NextRung)
	switch {
	case err != nil:
		return []string{growth}
	case rung == catalogue.Textbook:
		return []string{growth,
			"That is the growth of trying whole boards. Drop a board as soon as two of its queens attack.",
			fmt.Sprintf("Read next: the %s rung, in variants/%[1]s. %s", rung.Name, rung.Idea)}
	}
	return []string{growth,
		fmt.Sprintf("The lowest rung that clearly beats it here is %s, in variants/%[1]s. %s", rung.Name, rung.Idea),
		"A time cannot show which ideas a program has. If yours has that one, go on up the ladder: nqueens variants lists it."}
}
