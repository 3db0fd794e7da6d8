package judge

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// shownOutput is how many characters of a program's output a message quotes.
const shownOutput = 100

// maxAnswerLength is beyond the digits of 28!, the largest count that a wrong solver could mean.
const maxAnswerLength = 40

// AloneAdvice ends the error for a count that comes with other text.
const AloneAdvice = ": print the count alone, as a whole number with no prompt or label"

// Answer returns the number that a solver printed. The error says why there is none.
func (o Outcome) Answer() (*big.Int, error) {
	switch o.Ending {
	case TimedOut:
		return nil, errors.New("was stopped at the time limit")
	case OverMemory:
		return nil, errors.New("went over the memory limit")
	case Flooded:
		return nil, fmt.Errorf("printed more than %d KiB, starting %s", MaxOutput>>10, input.Quote(input.Decode(o.Stdout), 40))
	case Failed:
		return nil, fmt.Errorf("ended with %s%s", o.Status, complaint(o.Stderr, o.Stdout))
	}
	text := strings.TrimSpace(input.Decode(o.Stdout))
	if text == "" && o.last.number == "" {
		return nil, fmt.Errorf("printed nothing%s", complaint(o.Stderr, nil))
	}
	if o.takesLastNumber {
		return o.LastNumber()
	}
	if answer := parseAnswer(text); answer != nil {
		return answer, nil
	}
	return nil, fmt.Errorf("printed %s%s", input.Quote(text, shownOutput), AloneAdvice)
}

// LastNumber returns the last whole number that the program printed, whatever its limits were.
func (o Outcome) LastNumber() (*big.Int, error) {
	if o.last.number == "" {
		return nil, fmt.Errorf("printed no whole number in %s", input.Quote(strings.TrimSpace(input.Decode(o.Stdout)), shownOutput))
	}
	if answer := parseAnswer(o.last.number); answer != nil {
		return answer, nil
	}
	return nil, fmt.Errorf("printed last a number of more than %d digits", maxAnswerLength)
}

// LastNumberMayHelp reports whether a run that gave no answer might give count
// with Limits.LastNumber: it printed that number last, or was stopped for
// printing too much before it could.
func (o Outcome) LastNumberMayHelp(count uint64) bool {
	if _, err := o.Answer(); err == nil || o.takesLastNumber {
		return false
	}
	return o.Ending == Flooded || o.Ending == Exited && o.last.number == strconv.FormatUint(count, 10)
}

// Doubt is a sentence about a last number that can be read in two ways, or empty.
func (o Outcome) Doubt(count uint64) string {
	text, other := o.last.otherReading(strconv.FormatUint(count, 10))
	if text == "" || o.Ending != Exited || !o.takesLastNumber {
		return ""
	}
	taken := "a fraction, and passed over"
	if strings.HasSuffix(o.last.upTo, text) {
		taken = o.last.number
	}
	return fmt.Sprintf("%s can be read in two ways: it was taken for %s, but may mean %s", input.Quote(text, shownOutput), taken, other)
}

// CountIsOnStderr reports whether a run gave no answer, but wrote count to standard error.
func (o Outcome) CountIsOnStderr(count uint64) bool {
	_, err := o.Answer()
	return err != nil && o.Ending == Exited && !Mentions(o.Stdout, count) && Mentions(o.Stderr, count)
}

// Advice is for a run that did not give count. It is empty, or a clause for the end of the error.
func (o Outcome) Advice(count uint64) string {
	switch shell, doubt := ShellAdvice(o.command), o.Doubt(count); {
	case shell != "":
		return "; " + shell
	case o.LastNumberMayHelp(count):
		return ", or add --last-number"
	case o.CountIsOnStderr(count):
		return "; that is on standard error, and only standard output is read"
	case doubt != "":
		return "; " + doubt
	}
	return ""
}

// Mentions reports whether number is among the numbers in a program's output.
func Mentions(output []byte, number uint64) bool {
	return slices.Contains(digitRuns(input.Decode(output)), strconv.FormatUint(number, 10))
}

// parseAnswer returns nil unless text is a whole number.
func parseAnswer(text string) *big.Int {
	if len(text) > maxAnswerLength {
		return nil
	}
	answer, _ := new(big.Int).SetString(text, 10)
	return answer
}

// tellingLines match the line of a complaint that says most, the best first.
var tellingLines = []string{
	`(?m)^(\S*(Error|Exception)\b|panic: |fatal error: ).*$`, // Java and Go put it first in a stack trace, and Python last
	`(?im)^.*\berror:.*$`,
	`(?im)^\s*usage\b.*$`,
	`.+$`,
}

// complaint quotes the most telling line that a program wrote, if there is one.
func complaint(stderr, stdout []byte) string {
	for _, pattern := range tellingLines {
		for _, stream := range []struct {
			verb string
			text []byte
		}{{"said", stderr}, {"printed", stdout}} {
			if line := regexp.MustCompile(pattern).FindString(strings.TrimSpace(input.Decode(stream.text))); line != "" {
				return fmt.Sprintf(" and %s %s", stream.verb, input.Quote(strings.TrimSpace(line), 2*shownOutput))
			}
		}
	}
	return ""
}
