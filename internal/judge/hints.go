package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// A Hint is advice on how a program is run or timed, where a Cause is a mistake in what it counts.
type Hint struct {
	Name        string `json:"name"`
	Explanation string `json:"explanation"`
}

// A trial is a command and its judgement. Each of its hint methods returns an explanation, or "".
type trial struct {
	command string
	Judgement
}

func hintsFor(command []string, j Judgement) (hints []Hint) {
	t := trial{strings.Join(command, " "), j}
	for _, hint := range []Hint{
		{"no-shell", t.shellHint(command)},
		{"on-stderr", t.stderrHint()},
		{"two-readings", t.doubtHint()},
		{"min-n", t.smallBoardsHint()},
		{"last-number", t.lastNumberHint()},
		{"count-not-last", t.buriedCountHint()},
		{"size-not-given", t.sizeHint()},
		{"no-output", t.silenceHint()},
		{"always-zero", t.zeroHint()},
		{"java-class", t.javaClassHint()},
		{"java-heap", t.javaHeapHint()},
		{"hangs", t.hangHint()},
		{"no-projection", t.timeOutHint()},
		{"idle", t.idleHint()},
		{"language", t.languageHint()},
	} {
		if hint.Explanation != "" {
			hints = append(hints, hint)
		}
	}
	return hints
}

func (t trial) last() Run { return t.Runs[len(t.Runs)-1] }

func (t trial) shellHint(command []string) string {
	advice := shellAdvice(command)
	if t.OK || advice == "" {
		return ""
	}
	return "Mind that " + advice
}

func (t trial) stderrHint() string {
	otherFailure := func(run Run) bool {
		return run.Verdict != Right && run.Verdict != TooSlow && !run.outcome.countIsOnStderr()
	}
	// Of a small board, a prompt may hold the count by chance.
	telling := func(run Run) bool { return run.outcome.countIsOnStderr() && run.N >= minEvidenceN }
	if slices.ContainsFunc(t.Runs, otherFailure) || !slices.ContainsFunc(t.Runs, telling) {
		return ""
	}
	return "The right count is on standard error, and only standard output is judged. Print it there."
}

func (t trial) doubtHint() string {
	at := slices.IndexFunc(t.Runs, func(run Run) bool {
		return run.N >= minTellingN && run.outcome.doubt() != "" && (t.OK || run.Verdict != Right)
	})
	if at < 0 {
		return ""
	}
	return fmt.Sprintf("At N=%d, %s. To leave no doubt, print the count last, in plain digits, on a line of its own.", t.Runs[at].N, t.Runs[at].outcome.doubt())
}

// smallBoardsHint is for a program that fails only on boards that it may not be meant for.
func (t trial) smallBoardsHint() string {
	const largestMinN, sizesToAgree = 8, 2
	runs := finished(t.Runs)
	from := len(runs)
	for from > 0 && runs[from-1].Verdict == Right {
		from--
	}
	if from == 0 || len(runs)-from < sizesToAgree || runs[from].N > largestMinN {
		return ""
	}
	return fmt.Sprintf("It is right from N=%d on. If it is not meant for smaller boards, add --min-n %[1]d.", runs[from].N)
}

func (t trial) lastNumberHint() string {
	var flooded, right, other int
	for _, run := range t.Runs {
		switch {
		case run.outcome.Ending == Flooded:
			flooded++
		case run.outcome.lastNumberMayHelp():
			right++
		case run.outcome.isLabelled() || run.Verdict == Wrong && run.answer != nil:
			other++
		}
	}
	const flag = "--last-number, which takes the last whole number printed for the count."
	switch {
	case countIsBuried(t.Runs):
		return ""
	case right > 0 && other == 0 && flooded == 0:
		return "The last number printed is right at every size that finished. Add " + flag
	case right > 0 && other == 0:
		return "The last number printed is right at every size that was read to its end. Add " + flag
	case flooded > 0:
		return "If the count comes after all that output, add " + flag
	case slices.ContainsFunc(t.Runs, func(run Run) bool { return run.outcome.isLabelled() }):
		return "To have the numbers judged in spite of the text around them, add " + flag
	}
	return ""
}

func (t trial) buriedCountHint() string {
	if !countIsBuried(t.Runs) {
		return ""
	}
	return "The right count is in its output, but another number follows, such as N or a time. " +
		"Print that first, or on standard error, so that --last-number finds the count."
}

// sizeHint is for a program that looks for N in the wrong place, and so fails before it counts.
func (t trial) sizeHint() string {
	first := t.Runs[0]
	asArgument := strings.Contains(t.command, SizeMark)
	failsAlike := len(t.Runs) > 1 && first.answer == nil && allAre(t.Runs, first.Verdict)
	said := func(pattern string) bool { return failsAlike && first.outcome.complaint().says(pattern) }
	// A refusal is in the program's own words, or a crash on a missing argument. It is no language's report of some other error.
	refuses := failsAlike && (first.Verdict == Crashed || first.outcome.gaveNoAnswer() && !first.outcome.isSilent() && !first.outcome.isLabelled()) &&
		!said(`Error|Exception|(?i:no such file|not find|not found|cannot find)`) &&
		!slices.ContainsFunc(t.Runs, func(run Run) bool { return run.Detail != first.Detail })
	switch {
	case first.Verdict == TooSlow && first.N <= largestInstantN && !waitedAtLast(t.Runs):
		return fmt.Sprintf("Even N=%d passed the time limit. The program may have a fixed size and never read N, or need longer than that to start. %s", first.N, whereTheSizeGoes)
	case asArgument && said(`EOFError|NoSuchElementException`):
		return "The program seems to read N from standard input, which is empty when the command has '{n}'. Leave that out."
	case !asArgument && (refuses || said(`(?i)\busage\b|arguments are required|IndexError: list index|Index 0 out of bounds for length 0|index out of range \[1\] with length 1`)):
		return "It fails alike at every size. If the program takes N as an argument, add '{n}' to its command."
	}
	return ""
}

func (t trial) silenceHint() string {
	runs := finished(t.Runs)
	if len(runs) == 0 || slices.ContainsFunc(runs, func(run Run) bool { return !run.outcome.isSilent() }) || t.stderrHint() != "" {
		return ""
	}
	return "It prints nothing at any size. If it only defines a function, add code that reads N, calls the function and prints the result. " + whereTheSizeGoes
}

func (t trial) zeroHint() string {
	if !alwaysZero(t.Runs) || countIsBuried(t.Runs) {
		return ""
	}
	return "The answer is 0 at every size. It may want other input than N alone, such as a board. " + whereTheSizeGoes +
		" If it does read N, the total may be " + howTotalsAreLost
}

func (t trial) javaClassHint() string {
	if !t.Runs[0].outcome.complaint().says(`wrong name: |ClassNotFoundException|Could not find or load main class`) {
		return ""
	}
	return "Java did not find the class. Give it the source, as in java Main.java, which needs no compiling and allows a package line."
}

func (t trial) javaHeapHint() string {
	overMemory := slices.ContainsFunc(t.Runs, func(run Run) bool { return run.Verdict == TooMuchMemory })
	if !overMemory || !regexp.MustCompile(`\b(java|kotlin|scala|groovy|clojure)\b`).MatchString(t.command) {
		return ""
	}
	const allowance = "The JVM needs memory of its own too: Baekjoon allows Java --memory-limit 272MB."
	if strings.Contains(t.command, "-Xmx") {
		return allowance
	}
	return "A JVM sizes its heap by the machine's memory, and lets garbage fill it. Bound it, as in java -Xmx64m. " + allowance
}

// hangHint is for a program that waited until its time was up, unless the growth of its times explains that.
func (t trial) hangHint() string {
	if t.Pace != nil || !waitedAtLast(t.Runs) {
		return ""
	}
	return fmt.Sprintf("At N=%d it used almost no CPU time, so it hangs: it waits for something, such as a thread, a lock or more input. "+
		"Only a program that has its work done elsewhere, as under docker run, may just be slow.", t.last().N)
}

// timeOutHint says why a program that was right until it ran out of time has no pace.
func (t trial) timeOutHint() string {
	times, ok := timingsOf(t.Runs)
	switch {
	case !ok || t.Pace != nil || t.last().Verdict != TooSlow || waitedAtLast(t.Runs):
		return ""
	case times.hung():
		return "The smaller sizes show no growth that explains this. Does it hang, or wait for more input?"
	}
	return "Too few sizes stand out from the start-up and its scatter to measure the growth. A longer --time-limit would give more."
}

// idleHint is for a run that timed out although it was off the CPU for much of its time.
func (t trial) idleHint() string {
	last := t.last()
	share := last.CPUSeconds / last.Seconds
	_, onlySlow := timingsOf(t.Runs)
	if !onlySlow || last.Verdict != TooSlow || waitedAtLast(t.Runs) || share > 0.7 {
		return ""
	}
	return fmt.Sprintf("At N=%d it had a core for only %.0f%% of the time. The limit is on wall-clock time: either the machine was busy, or the program waited for something.", last.N, 100*share)
}

func (t trial) languageHint() string {
	if t.Pace == nil || t.Pace.behindTextbook == 0 {
		return ""
	}
	return fmt.Sprintf("It prunes, and takes about %.0f times as long as the textbook solver in Go (variants/%s). "+
		"A time cannot tell the idea from the language: an interpreter, or a build without optimisation, is slow whatever the idea. "+
		"nqueens variants lists the ideas.", t.Pace.behindTextbook, catalogue.Textbook.Name)
}
