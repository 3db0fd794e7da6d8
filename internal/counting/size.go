package counting

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// ParseSize parses a board size whose count fits 64 bits.
func ParseSize(text string) (int, error) { return ParseSizeUpTo(text, unit.MaxN) }

// ParseSizeUpTo parses a board size. Spaces, a plus sign and leading zeros are fine.
func ParseSizeUpTo(text string, largest int) (int, error) {
	text = strings.TrimSpace(text)
	n, err := strconv.Atoi(text)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("board size %.40q is out of range: give a size from 1 to %d", text, largest)
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a board size: give a whole number from 1 to %d", text, largest)
	}
	return n, unit.CheckSizeUpTo(n, largest)
}

// ParseSizeRange parses "4-12", or "8" as the range of that one size.
func ParseSizeRange(text string) (from, to int, err error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange || strings.TrimSpace(first) == "" {
		first, last = text, text
	}
	if from, err = ParseSize(first); err != nil {
		return 0, 0, err
	}
	if to, err = ParseSize(last); err != nil {
		return 0, 0, err
	}
	if from > to {
		return 0, 0, fmt.Errorf("the size range %d-%d is backwards: give the smaller size first", from, to)
	}
	return from, to, nil
}

// ParseSizeList parses a list such as "8,12-14" into distinct sizes in ascending order.
func ParseSizeList(text string) ([]int, error) {
	var sizes []int
	for part := range strings.SplitSeq(text, ",") {
		from, to, err := ParseSizeRange(part)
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
