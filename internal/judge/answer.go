package judge

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// shownOutput is how many characters of a program's output a message quotes.
const shownOutput = 100

// maxAnswerLength is beyond the digits of 28!, the largest count that a wrong solver could mean.
const maxAnswerLength = 40

// Answer returns the number that a solver printed. The error says why there is none.
func (o Outcome) Answer() (*big.Int, error) {
	if answer := o.answer(); answer != nil {
		return answer, nil
	}
	return nil, errors.New(o.problem() + o.aloneAdvice())
}

func (o Outcome) answer() *big.Int {
	text := strings.TrimSpace(o.Stdout)
	if o.takesLastNumber {
		text = o.last.number
	}
	if o.Ending != Exited || len(text) > maxAnswerLength {
		return nil
	}
	answer, _ := new(big.Int).SetString(text, 10)
	return answer
}

// problem says why a run gave no answer.
func (o Outcome) problem() string {
	text := input.Quote(strings.TrimSpace(o.Stdout), shownOutput)
	switch {
	case o.Ending == TimedOut:
		return "was stopped at the time limit"
	case o.Ending == OverMemory:
		return "went over the memory limit"
	case o.Ending == Flooded:
		return fmt.Sprintf("printed more than %d KiB, starting %s", MaxOutput>>10, input.Quote(o.Stdout, 40))
	case o.Ending == Failed:
		return fmt.Sprintf("ended with %v%v", o.Result, o.complaint())
	case o.isSilent():
		return fmt.Sprintf("printed nothing%v", o.complaint())
	case !o.takesLastNumber:
		return "printed " + text
	case o.last.number == "":
		return "printed no whole number in " + text
	}
	return fmt.Sprintf("printed last a number of more than %d digits", maxAnswerLength)
}

// aloneAdvice ends the error of a run that printed other text than a count. For other runs it is empty.
func (o Outcome) aloneAdvice() string {
	if !o.gaveNoAnswer() || o.isSilent() || o.takesLastNumber {
		return ""
	}
	return ": print the count alone, as a whole number with no prompt or label"
}

// gaveNoAnswer reports whether a run succeeded, but its output is no answer.
func (o Outcome) gaveNoAnswer() bool { return o.Ending == Exited && o.answer() == nil }

func (o Outcome) isSilent() bool {
	return o.Ending == Exited && strings.TrimSpace(o.Stdout) == "" && o.last.number == ""
}

// isLabelled reports whether a run gave no answer, but printed a number among other text.
func (o Outcome) isLabelled() bool {
	return o.gaveNoAnswer() && o.last.number != "" && len(o.last.number) <= maxAnswerLength
}

func (o Outcome) countIsLast() bool { return o.last.number == fmt.Sprint(o.count) }

// lastNumberMayHelp reports whether a run that gave no answer might be right with
// Limits.LastNumber: it printed the count last, or was stopped for printing too much before it could.
func (o Outcome) lastNumberMayHelp() bool {
	return o.Ending == Flooded || o.gaveNoAnswer() && o.countIsLast()
}

func (o Outcome) countIsOnStderr() bool {
	return o.gaveNoAnswer() && !mentions(o.Stdout, o.count) && mentions(o.Stderr, o.count)
}

// buriesCount reports whether a run printed the count, and other numbers after it.
// A program that numbers its solutions, and finds too many, only passes the count on its way.
func (o Outcome) buriesCount() bool {
	return o.Ending == Exited && o.last.number != "" && !o.countIsLast() && mentions(o.Stdout, o.count) && !mentions(o.Stdout, o.count+1)
}

func mentions(text string, number uint64) bool {
	return slices.Contains(digitRuns(text), fmt.Sprint(number))
}

// doubt is a sentence about a last number that can be read in two ways, or empty.
func (o Outcome) doubt() string {
	text, other := o.last.otherReading(fmt.Sprint(o.count))
	if text == "" || o.Ending != Exited || !o.takesLastNumber {
		return ""
	}
	taken := "a fraction, and passed over"
	if strings.HasSuffix(o.last.upTo, text) {
		taken = o.last.number
	}
	return fmt.Sprintf("%s can be read in two ways: it was taken for %s, but may mean %s", input.Quote(text, shownOutput), taken, other)
}

// Advice is for a run that did not give the count. It is empty, or a clause for the end of the error.
func (o Outcome) Advice() string {
	switch shell, doubt := shellAdvice(o.command), o.doubt(); {
	case shell != "":
		return "; " + shell
	case o.lastNumberMayHelp():
		return ", or add --last-number"
	case o.countIsOnStderr():
		return "; that is on standard error, and only standard output is read"
	case doubt != "":
		return "; " + doubt
	}
	return ""
}

// A complaint is the line of a program's own words that says most about its failure.
type complaint struct {
	line     string // empty if it wrote nothing
	onStderr bool
}

// tellingLines match such a line, the best first.
var tellingLines = []string{
	`(?m)^(\S*(Error|Exception)\b|panic: |fatal error: ).*$`, // Java and Go put it first in a stack trace, and Python last
	`(?im)^.*\berror:.*$`,
	`(?im)^\s*usage\b.*$`,
	`.+$`,
}

func (o Outcome) complaint() complaint {
	for _, pattern := range tellingLines {
		for i, text := range []string{o.Stderr, o.Stdout} {
			if line := regexp.MustCompile(pattern).FindString(strings.TrimSpace(text)); line != "" {
				return complaint{line: strings.TrimSpace(line), onStderr: i == 0}
			}
		}
	}
	return complaint{}
}

// String is a clause for the end of a message.
func (c complaint) String() string {
	switch {
	case c.line == "":
		return ""
	case c.onStderr:
		return " and said " + input.Quote(c.line, 2*shownOutput)
	}
	return " and printed " + input.Quote(c.line, 2*shownOutput)
}

// says reports whether the program's words match a regular expression.
func (c complaint) says(pattern string) bool { return regexp.MustCompile(pattern).MatchString(c.line) }
