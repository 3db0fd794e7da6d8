// Package size reads board sizes as people type them.
package size

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// maxSizeInput is how much input may surround a board size.
const maxSizeInput = 64 << 10

// Parse parses a board size whose count fits 64 bits.
func Parse(text string) (int, error) { return ParseUpTo(text, unit.MaxN) }

// ParseUpTo parses a board size. Spaces, a plus sign and leading zeros are fine.
func ParseUpTo(text string, largest int) (int, error) {
	text = strings.TrimSpace(text)
	n, err := strconv.Atoi(text)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("board size %s is out of range: give a size from 1 to %d", input.Quote(text, 40), largest)
	case err != nil:
		return 0, fmt.Errorf("%s is not a board size: give a whole number from 1 to %d", input.Quote(text, 40), largest)
	}
	return n, unit.CheckSizeUpTo(n, largest)
}

// Read reads input that holds one board size and nothing else.
func Read(r io.Reader) (int, error) {
	data := make([]byte, 0, maxSizeInput+1)
	for {
		read, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+read]
		text := input.Decode(data)
		if err == nil {
			text = strings.TrimSuffix(text, "\uFFFD") // the first bytes of a character that is still to come
		}
		// A second word is refused at once, so that slow endless input ends too.
		switch words := strings.Fields(text); {
		case len(words) > 1:
			return 0, fmt.Errorf("the input %s holds more than a board size: give one whole number", input.Quote(strings.TrimSpace(text), 20))
		case len(data) > maxSizeInput:
			return 0, fmt.Errorf("the input is longer than %d KiB: give one board size", maxSizeInput>>10)
		case err == io.EOF && len(words) == 0:
			return 0, errors.New("the input is empty: give a board size, as in: echo 8 | nqueens")
		case err == io.EOF:
			return Parse(words[0])
		case err != nil:
			return 0, fmt.Errorf("cannot read the board size: %w", err)
		}
	}
}

// ParseRange parses "4-12", or "8" as the range of that one size.
func ParseRange(text string) (from, to int, err error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange || strings.TrimSpace(first) == "" {
		first, last = text, text
	}
	if from, err = Parse(first); err != nil {
		return 0, 0, err
	}
	if to, err = Parse(last); err != nil {
		return 0, 0, err
	}
	if from > to {
		return 0, 0, fmt.Errorf("the size range %d-%d is backwards: give the smaller size first", from, to)
	}
	return from, to, nil
}

// ParseList parses a list such as "8,12-14" into distinct sizes in ascending order.
func ParseList(text string) ([]int, error) {
	var sizes []int
	for part := range strings.SplitSeq(text, ",") {
		from, to, err := ParseRange(part)
		if err != nil {
			return nil, err
		}
		for n := from; n <= to; n++ {
			sizes = append(sizes, n)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}
