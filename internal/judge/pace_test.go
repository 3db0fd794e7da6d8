package judge

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// madeUpRuns are those of a program that starts in 50 ms, takes 1 s more at N=11, and is stopped after 10 s at stoppedN.
func madeUpRuns(growth float64, stoppedN int) (runs []Run) {
	for n := 1; n < stoppedN; n++ {
		seconds := 0.05 + math.Pow(growth, float64(n-11))
		runs = append(runs, Run{N: n, Verdict: Right, Seconds: seconds, CPUSeconds: seconds, answer: big.NewInt(1), outcome: &Outcome{Stdout: "1"}})
	}
	return append(runs, Run{N: stoppedN, Verdict: TooSlow, Seconds: 10, CPUSeconds: 10, outcome: &Outcome{Ending: TimedOut}})
}

// rungsFrom makes up the rungs' times: the standard rung takes a fifth of the textbook's, and the rest as much.
func rungsFrom(textbookSeconds float64) func(*catalogue.Rung) float64 {
	return func(rung *catalogue.Rung) float64 {
		if rung == catalogue.Standard {
			return textbookSeconds / 5
		}
		return textbookSeconds
	}
}

func TestPace(t *testing.T) {
	idle, loaded := madeUpRuns(6, 13), madeUpRuns(6, 13)
	for i := range loaded {
		loaded[i].Seconds *= float64(1 + i%3)
	}
	for name, runs := range map[string][]Run{"idle": idle, "loaded": loaded, "from N=4": idle[3:]} {
		p := paceOf(runs, rungsFrom(5))
		if p == nil || math.Abs(p.Growth-6) > 0.01 || math.Abs(p.SecondsAt14-216) > 1 || !p.Projected || p.NextRung != catalogue.Standard.Name {
			t.Errorf("backtracking, %s: got %+v", name, p)
		}
	}
	if p := paceOf(madeUpRuns(10, 13), rungsFrom(5)); p == nil || p.NextRung != catalogue.Textbook.Name || math.Abs(p.SecondsAt14-10*13*14) > 1 {
		t.Errorf("trying every permutation: got %+v", p)
	}
	if p := paceOf(idle, rungsFrom(0.1)); p == nil || p.NextRung != "" {
		t.Errorf("an interpreter: got %+v", p)
	}
}

func TestNoPaceFromTimesThatCannotGiveOne(t *testing.T) {
	scattered, wrong := madeUpRuns(6, 12), madeUpRuns(6, 13)
	scattered[11].Seconds, scattered[11].CPUSeconds = 3, 3
	scattered[6].Seconds, scattered[6].CPUSeconds = 0.15, 0.15
	wrong[8].Verdict = Wrong
	waiting := func(stoppedN int) []Run {
		runs := madeUpRuns(6, stoppedN)
		runs[stoppedN-1].CPUSeconds = 0.06
		return runs
	}
	barelyLate := waiting(4)
	barelyLate[3].Seconds = 0.07
	for name, c := range map[string]struct {
		runs []Run
		hint string
	}{
		"a hang after steady growth": {madeUpRuns(6, 11), "Does it hang"},
		"a sudden hang":              {madeUpRuns(6, 6), "Does it hang"},
		"a time-out at once":         {madeUpRuns(6, 1), "never read N"},
		"a start-up that scatters":   {scattered, "Too few sizes"},
		"a wait at once":             {waiting(1), "so it hangs"},
		"a wait from N=3":            {waiting(3), "so it hangs"},
		"a wait after growth":        {waiting(11), "so it hangs"},
		"a limit near the start-up":  {barelyLate, "Too few sizes"},
		"a wrong answer":             {wrong, ""},
	} {
		j := Judgement{Runs: c.runs, Pace: paceOf(c.runs, rungsFrom(5))}
		hints := ""
		for _, hint := range hintsFor(nil, j) {
			hints += hint.Explanation
		}
		if j.Pace != nil || !strings.Contains(hints, c.hint) || c.hint == "" && hints != "" || c.hint == "so it hangs" && strings.Contains(hints, "longer") {
			t.Errorf("%s: got %+v and %q", name, j.Pace, hints)
		}
	}
}

func TestHints(t *testing.T) {
	for _, c := range []struct {
		command string
		run     Outcome
		want    string
	}{
		{"java Main", Outcome{Ending: OverMemory}, "java-heap"},
		{"./solver", Outcome{Ending: OverMemory}, ""},
		{"java Main", Outcome{Ending: Failed, Stderr: "NoClassDefFoundError: Main (wrong name: hw/Main)"}, "java-class"},
		{"python3 a.py", Outcome{Ending: Failed, Stderr: "IndexError: list index out of range"}, "size-not-given"},
		{"python3 a.py {n}", Outcome{Ending: Failed, Stderr: "IndexError: list index out of range"}, ""},
		{"python3 a.py {n}", Outcome{Ending: Failed, Stderr: "EOFError: EOF when reading a line"}, "size-not-given"},
		{"python3 a.py", Outcome{Ending: Failed, Stderr: "SyntaxError: invalid syntax"}, ""},
		{"./solver", Outcome{Ending: Failed}, "size-not-given"},
		{"./solver | tail", Outcome{Stdout: "7"}, "no-shell"},
		{"./solver", Outcome{Stdout: "Total: 7", last: reading{number: "7"}}, "last-number"},
	} {
		got := ""
		for _, hint := range hintsFor(strings.Fields(c.command), Judgement{Runs: []Run{judgeOutcome(1, c.run), judgeOutcome(2, c.run)}}) {
			got += hint.Name
		}
		if got != c.want {
			t.Errorf("%s, %+v: got %q, want %q", c.command, c.run, got, c.want)
		}
	}
}
