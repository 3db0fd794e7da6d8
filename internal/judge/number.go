package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A tail is the end of a text of any length, without a terminal's escape codes.
// A long gap between digits is shortened, so that it pushes no number out.
type tail struct {
	text     []byte
	gap      int  // bytes since the last digit
	inEscape bool // within an escape code, such as a colour
}

const (
	escape   = 0x1b
	keptTail = 16 << 10
	// A gap that reaches maxGap is cut to its last keptGap bytes, which still part two numbers.
	maxGap, keptGap = 256, 8
)

func (t *tail) Write(text []byte) (int, error) {
	for _, b := range text {
		switch {
		case t.inEscape:
			t.inEscape = b == '[' || ' ' <= b && b < '@' // a letter ends it
		case b == escape:
			t.inEscape = true
		default:
			t.add(b)
		}
	}
	return len(text), nil
}

func (t *tail) add(b byte) {
	t.text = append(t.text, b)
	t.gap++
	if '0' <= b && b <= '9' {
		t.gap = 0
	}
	if end := len(t.text); t.gap == maxGap {
		t.text = slices.Delete(t.text, end-maxGap, end-keptGap)
		t.gap = keptGap
	} else if end > 2*keptTail {
		t.text = slices.Delete(t.text, 0, end-keptTail)
	}
}

const (
	// groupMark joins groups of three digits: a comma, an apostrophe, an underscore, or a space that is no plain one.
	groupMark = `[,'’_\x{a0}\x{2009}\x{202f}]`
	// numeral captures a whole number such as 14,200, and any rest that makes it a fraction such as 0.25 or 1e-05.
	numeral = `([1-9]\d{0,2}(?:` + groupMark + `\d{3})+|\d+)((?:(?:\.|[eE][+-]?)\d+)*)(?:\D|$)`
	// looseGroups captures, at the end of a text, what some country or some program would take for one number.
	looseGroups = `(?:^|[^\d.])([1-9]\d{0,2}(?:(?:` + groupMark + `\d{2,3})*` + groupMark + `|(?: \d{3})* )\d{3})$`
	// minus tells a sign from the hyphens of "1-14", "board-8" and "-----".
	minus = `(?:^|[^A-Za-z\d-])-$`
)

// A reading is the last whole number of a text.
type reading struct {
	number string // empty if there is none
	// upTo is the text as far as the number's end.
	upTo string
	// numerals are the number as it was printed, and the fractions after it.
	numerals []string
}

// readLastNumber takes a leading n for the board's size, so at n=9 the number of "9,352" is 352.
// No true count starts with its size and a comma.
func readLastNumber(text string, n int) (r reading) {
	for _, at := range slices.Backward(regexp.MustCompile(numeral).FindAllStringSubmatchIndex(text, -1)) {
		start, wholeEnd, end := at[2], at[3], at[5]
		r.numerals = append(r.numerals, text[start:end])
		if end > wholeEnd {
			continue // a fraction
		}
		groups, sign := digitRuns(text[start:end]), ""
		if len(groups) > 1 && groups[0] == strconv.Itoa(n) {
			groups = groups[1:]
		} else if regexp.MustCompile(minus).MatchString(text[:start]) {
			sign = "-"
		}
		r.number, r.upTo = sign+strings.Join(groups, ""), text[:end]
		break
	}
	return r
}

// otherReading returns a part of the text that could be read as another number
// than r's, and that number. Nearly every fraction could, so one is returned only if it gives count.
func (r reading) otherReading(count string) (text, number string) {
	for _, text := range r.numerals {
		runs := digitRuns(text)
		if r.number != count && (slices.Contains(runs, count) || strings.Join(runs, "") == count) {
			return text, count
		}
	}
	if loose := regexp.MustCompile(looseGroups).FindStringSubmatch(r.upTo); loose != nil {
		if number := strings.Join(digitRuns(loose[1]), ""); number != strings.TrimPrefix(r.number, "-") {
			return loose[1], number
		}
	}
	return "", ""
}

func digitRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
