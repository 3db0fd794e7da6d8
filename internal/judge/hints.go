package judge

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Hint is advice on how a program is run or timed, where a Cause is a mistake in what it counts.
type Hint struct {
	Name        string `json:"name"`
	Explanation string `json:"explanation"`
}

// A trial is a command and its judgement, to which its methods add hints.
type trial struct {
	command []string
	*Judgement
}

func hintsFor(command []string, j Judgement) []Hint {
	t := trial{command, &j}
	t.hintAtCommand()
	t.hintAtSize()
	t.hintAtOutput()
	t.hintAtTime()
	return j.Hints
}

func (t trial) hint(name, format string, args ...any) {
	t.Hints = append(t.Hints, Hint{name, fmt.Sprintf(format, args...)})
}

// hintAtCommand is for a command that was written for a shell, or that runs Java in the wrong way.
func (t trial) hintAtCommand() {
	if advice := shellAdvice(t.command); !t.OK && advice != "" {
		t.hint("no-shell", "Mind that %s", advice)
	}
	if t.Runs[0].outcome.complaint().says(`wrong name: |ClassNotFoundException|Could not find or load main class`) {
		t.hint("java-class", "Java did not find the class. Give it the source, as in java Main.java, which needs no compiling and allows a package line.")
	}
	line := strings.Join(t.command, " ")
	overMemory := slices.ContainsFunc(t.Runs, func(run Run) bool { return run.Verdict == TooMuchMemory })
	if overMemory && regexp.MustCompile(`\b(java|kotlin|scala|groovy|clojure)\b`).MatchString(line) {
		advice := "The JVM needs memory of its own too: Baekjoon allows Java --memory-limit 272MB."
		if !strings.Contains(line, "-Xmx") {
			advice = "A JVM sizes its heap by the machine's memory, and lets garbage fill it. Bound it, as in java -Xmx64m. " + advice
		}
		t.hint("java-heap", "%s", advice)
	}
}

// hintAtSize is for a program that fails only on boards that it may not be meant for,
// or that looks for N in the wrong place, and so fails before it counts.
func (t trial) hintAtSize() {
	const largestMinN, sizesToAgree = 8, 2
	runs := finished(t.Runs)
	from := len(runs)
	for from > 0 && runs[from-1].Verdict == Right {
		from--
	}
	if from > 0 && len(runs)-from >= sizesToAgree && runs[from].N <= largestMinN {
		t.hint("min-n", "It is right from N=%d on. If it is not meant for smaller boards, add --min-n %[1]d.", runs[from].N)
	}

	first := t.Runs[0]
	asArgument := strings.Contains(strings.Join(t.command, " "), SizeMark)
	failsAlike := len(t.Runs) > 1 && first.answer == nil && allAre(t.Runs, first.Verdict)
	said := func(pattern string) bool { return failsAlike && first.outcome.complaint().says(pattern) }
	// A refusal is in the program's own words, or a crash on a missing argument. It is no language's report of some other error.
	refuses := failsAlike && (first.Verdict == Crashed || first.outcome.gaveNoAnswer() && !first.outcome.isSilent() && !first.outcome.isLabelled()) &&
		!said(`Error|Exception|(?i:no such file|not find|not found|cannot find)`) &&
		!slices.ContainsFunc(t.Runs, func(run Run) bool { return run.Detail != first.Detail })
	switch {
	case first.Verdict == TooSlow && first.N <= largestInstantN && !waitedAtLast(t.Runs):
		t.hint("size-not-given", "Even N=%d passed the time limit. The program may have a fixed size and never read N, or need longer than that to start. %s", first.N, whereTheSizeGoes)
	case asArgument && said(`EOFError|NoSuchElementException`):
		t.hint("size-not-given", "The program seems to read N from standard input, which is empty when the command has '{n}'. Leave that out.")
	case !asArgument && (refuses || said(`(?i)\busage\b|arguments are required|IndexError: list index|Index 0 out of bounds for length 0|index out of range \[1\] with length 1`)):
		t.hint("size-not-given", "It fails alike at every size. If the program takes N as an argument, add '{n}' to its command.")
	}
}

// hintAtOutput is for a count that is printed in the wrong place, among other text, or not at all.
func (t trial) hintAtOutput() {
	runs := finished(t.Runs)
	switch {
	case t.countsOnStderr():
		t.hint("on-stderr", "The right count is on standard error, and only standard output is judged. Print it there.")
	case len(runs) > 0 && !slices.ContainsFunc(runs, func(run Run) bool { return !run.outcome.isSilent() }):
		t.hint("no-output", "It prints nothing at any size. If it only defines a function, add code that reads N, calls the function and prints the result. "+whereTheSizeGoes)
	}
	for _, run := range t.Runs {
		if doubt := run.outcome.doubt(); doubt != "" && run.N >= minTellingN && (t.OK || run.Verdict != Right) {
			t.hint("two-readings", "At N=%d, %s. To leave no doubt, print the count last, in plain digits, on a line of its own.", run.N, doubt)
			break
		}
	}
	switch {
	case countIsBuried(t.Runs):
		t.hint("count-not-last", "The right count is in its output, but another number follows, such as N or a time. "+
			"Print that first, or on standard error, so that --last-number finds the count.")
	case alwaysZero(t.Runs):
		t.hint("always-zero", "The answer is 0 at every size. It may want other input than N alone, such as a board. "+whereTheSizeGoes+
			" If it does read N, the total may be "+howTotalsAreLost)
	default:
		t.hintAtLastNumber()
	}
}

func (t trial) countsOnStderr() bool {
	otherFailure := func(run Run) bool {
		return run.Verdict != Right && run.Verdict != TooSlow && !run.outcome.countIsOnStderr()
	}
	// Of a small board, a prompt may hold the count by chance.
	telling := func(run Run) bool { return run.outcome.countIsOnStderr() && run.N >= minEvidenceN }
	return slices.ContainsFunc(t.Runs, telling) && !slices.ContainsFunc(t.Runs, otherFailure)
}

func (t trial) hintAtLastNumber() {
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
	case right > 0 && other == 0 && flooded == 0:
		t.hint("last-number", "The last number printed is right at every size that finished. Add "+flag)
	case right > 0 && other == 0:
		t.hint("last-number", "The last number printed is right at every size that was read to its end. Add "+flag)
	case flooded > 0:
		t.hint("last-number", "If the count comes after all that output, add "+flag)
	case slices.ContainsFunc(t.Runs, func(run Run) bool { return run.outcome.isLabelled() }):
		t.hint("last-number", "To have the numbers judged in spite of the text around them, add "+flag)
	}
}

// hintAtTime is for a program that ran out of time, or that is slow although it prunes.
func (t trial) hintAtTime() {
	last := t.Runs[len(t.Runs)-1]
	times, rightSoFar := timingsOf(t.Runs)
	waited := waitedAtLast(t.Runs)
	onlySlow := rightSoFar && last.Verdict == TooSlow && !waited
	switch {
	case t.Pace != nil: // the growth of its times explains why it ran out of time
	case waited:
		t.hint("hangs", "At N=%d it used almost no CPU time, so it hangs: it waits for something, such as a thread, a lock or more input. "+
			"Only a program that has its work done elsewhere, as under docker run, may just be slow.", last.N)
	case onlySlow && times.hung():
		t.hint("no-projection", "The smaller sizes show no growth that explains this. Does it hang, or wait for more input?")
	case onlySlow:
		t.hint("no-projection", "Too few sizes stand out from the start-up and its scatter to measure the growth. A longer --time-limit would give more.")
	}
	// It timed out although it was off the CPU for much of its time.
	if share := last.CPUSeconds / last.Seconds; onlySlow && share <= 0.7 {
		t.hint("idle", "At N=%d it had a core for only %.0f%% of the time. The limit is on wall-clock time: either the machine was busy, or the program waited for something.", last.N, 100*share)
	}
	if t.Pace != nil && t.Pace.behindTextbook > 0 {
		t.hint("language", "It prunes, and takes about %.0f times as long as the textbook solver in Go (variants/%s). "+
			"A time cannot tell the idea from the language: an interpreter, or a build without optimisation, is slow whatever the idea. "+
			"nqueens variants lists the ideas.", t.Pace.behindTextbook, catalogue.Textbook.Name)
	}
}

// shellAdvice is for a command that has failed. It says how to run it if it was
// written for a shell, and is otherwise empty. Until then such words are a program's own affair.
func shellAdvice(command []string) string {
	if len(command) == 0 {
		return ""
	}
	// A redirection, a pipe, a list or an expansion. A word with a space in it was quoted, and is meant as it is.
	syntax := regexp.MustCompile(`^(\d?[<>]|&|~/)\S*$|^\S*(\||&&|\$[\w({])\S*$|^\S*;$`)
	words := slices.Concat(strings.Fields(command[0]), command[1:])
	at := slices.IndexFunc(words, syntax.MatchString)
	if len(words) > 0 && regexp.MustCompile(`^\w+=`).MatchString(words[0]) {
		at = 0
	}
	if at < 0 {
		return ""
	}
	special := input.Quote(words[at], 40)
	for i, word := range words {
		if strings.ContainsAny(word, " \t") {
			words[i] = shellquote.Join(word)
		}
	}
	line := strings.Join(words, " ")
	inShell := shellquote.Join("sh", "-c", line)
	if runtime.GOOS == "windows" {
		inShell = "cmd /c '" + line + "'"
	}
	return fmt.Sprintf("no shell is used, so %s is an ordinary word. For a shell, give the command as: %s", special, input.Printable(inShell))
}
