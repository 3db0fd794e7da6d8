// Package verdicts writes what package verify finds, as text for a terminal.
package verdicts

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/verify"
)

// Check returns the line for one check of a rung.
func Check(c verify.Check) string {
	verdict := "FAIL"
	if c.OK {
		verdict = "ok"
	}
	return fmt.Sprintf(checkFormat, verdict, c.Variant, c.Name, c.Detail)
}

// Unchecked returns the line for something that a rung's checks do not cover.
func Unchecked(u verify.Unchecked) string {
	return fmt.Sprintf(checkFormat, "-", u.Variant, u.Name, "unchecked: "+u.Reason)
}

const checkFormat = "%-4s  %-11s  %-9s  %s\n"

// A Table lays out the runs of a program as they end, and says a repeated error once.
type Table struct {
	started bool
	firstN  map[string]int // the size at which each error was shown
	advised bool
}

const rowFormat = "%2v  %-15v  %8v  %8v  %9v  %v"

func row(cells ...any) string {
	return strings.TrimRight(fmt.Sprintf(rowFormat, cells...), " ") + "\n"
}

// Row returns the line for a run, after the header if it is the first.
func (t *Table) Row(run verify.Run) string {
	header := ""
	if !t.started {
		t.started, t.firstN = true, map[string]int{}
		header = row("N", "verdict", "time", "CPU", "memory", "")
	}
	memory := fmt.Sprintf("%.1f MB", float64(run.PeakBytes)/(1<<20))
	if run.PeakIsBound {
		memory = fmt.Sprintf("<%d MB", run.PeakBytes>>20+1)
	} else if memory == "0.0 MB" {
		memory = "-" // no program is so small: the system has no figure
	}
	seconds := func(s float64) string { return fmt.Sprintf("%.3f s", s) }
	return header + row(run.N, run.Verdict, seconds(run.Seconds), seconds(run.CPUSeconds), memory, t.detail(run))
}

func (t *Table) detail(run verify.Run) string {
	if run.Detail == "" {
		return ""
	}
	key := errorKey(run)
	if n, shown := t.firstN[key]; shown && !isWrongCount(run) {
		return fmt.Sprintf("as at N=%d", n)
	}
	t.firstN[key] = run.N
	bare, advises := strings.CutSuffix(run.Detail, judge.AloneAdvice)
	if advises && t.advised {
		return bare
	}
	t.advised = t.advised || advises
	return run.Detail
}

// isWrongCount tells a wrong number, which is short and always worth showing, from an error.
func isWrongCount(run verify.Run) bool { return strings.HasPrefix(run.Detail, "gave ") }

// errorKey is the same for runs that failed in one way. What a crash says often holds the size, or an address.
func errorKey(run verify.Run) string {
	at := regexp.MustCompile(` and (said|printed) |$`).FindStringIndex(run.Detail)[0]
	return run.Detail[:at] + regexp.MustCompile(`0x[0-9a-f]+|\d+`).ReplaceAllString(run.Detail[at:], "#")
}

// Summary returns the text that follows the table.
func Summary(j verify.Judgement) string {
	first, last := j.Runs[0], j.Runs[len(j.Runs)-1]
	lines := []string{""}
	if j.OK {
		lines = append(lines, fmt.Sprintf("Right for every size from %d to %d.", first.N, last.N))
	} else {
		lines = append(lines, firstFailure(j.Runs[*j.FirstFailingN-first.N:]))
	}
	if j.Cause != nil {
		lines = append(lines, "Likely cause: "+j.Cause.Explanation)
	}
	if last.Verdict == verify.TooSlow {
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

// firstFailure describes the first of the runs.
func firstFailure(runs []verify.Run) string {
	first, alike := runs[0], 0
	for _, run := range runs {
		if errorKey(run) == errorKey(first) {
			alike++
		}
	}
	if alike > 1 && !isWrongCount(first) {
		return fmt.Sprintf("Smallest failing size: N=%d. In all, %d sizes fail as it does.", first.N, alike)
	}
	return fmt.Sprintf("Smallest failing size: N=%d, where it %s.", first.N, strings.TrimSuffix(first.Detail, judge.AloneAdvice))
}

func paceLines(p *verify.Pace) []string {
	at14 := "N=14 takes "
	if p.Projected {
		at14 = "the projected time at N=14 is "
	}
	growth := fmt.Sprintf("Growth is %.1fx per size, and %s%s.", p.Growth, at14, cli.RoughDuration(p.SecondsAt14))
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
