package source

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// This file has the plain searches with which the lessons' examples are computed.

type square struct{ row, col int }

const white, black = 0, 1

func (s square) colour() int       { return (s.row + s.col) % 2 }
func (s square) diagonal() int     { return s.col - s.row }
func (s square) antidiagonal() int { return s.col + s.row }
func (s square) String() string    { return fmt.Sprintf("(%d, %d)", s.row, s.col) }

func (s square) attacks(other square) bool {
	return s.col == other.col || s.diagonal() == other.diagonal() || s.antidiagonal() == other.antidiagonal()
}

// fits reports whether none of some queens attacks any of the others.
func fits(queens []square, others ...square) bool {
	return !slices.ContainsFunc(others, func(other square) bool { return slices.ContainsFunc(queens, other.attacks) })
}

// ways returns every way to put a queen on each row, in some of the columns.
func ways(rows, cols []int) (all [][]square) {
	if len(rows) == 0 {
		return [][]square{nil}
	}
	last := len(rows) - 1
	for _, above := range ways(rows[:last], cols) {
		for _, col := range cols {
			if q := (square{rows[last], col}); fits(above, q) {
				all = append(all, append(slices.Clone(above), q))
			}
		}
	}
	return all
}

func waysOf(colour int, rows, cols []int) [][]square {
	return slices.DeleteFunc(ways(rows, cols), func(queens []square) bool {
		return slices.ContainsFunc(queens, func(q square) bool { return q.colour() != colour })
	})
}

// linesOf lists the rows or columns in a set.
func linesOf(set uint8) (lines []int) {
	for ; set != 0; set &= set - 1 {
		lines = append(lines, bits.TrailingZeros8(set))
	}
	return lines
}

// tableOf counts a colour's placements on some rows of an 8×8 board, by their set of columns.
func tableOf(colour int, rows uint8) (table [256]int) {
	for _, queens := range waysOf(colour, linesOf(rows), linesOf(255)) {
		table[columnSet(queens)]++
	}
	return table
}

func columnSet(queens []square) (set uint8) {
	for _, q := range queens {
		set |= 1 << q.col
	}
	return set
}

func spelled(set uint8) string { return each(linesOf(set), func(line int) int { return line }) }

// marks returns meet's letters for the columns and the rows of a solution.
func marks(queens []square) (columns, rows []string) {
	n := len(queens)
	columns, rows = make([]string, n), make([]string, n)
	for _, q := range queens {
		columns[q.col], rows[q.row] = []string{"T", "B"}[2*q.row/n], []string{"L", "R"}[2*q.col/n]
	}
	return columns, rows
}

// each spells something of every item, with spaces between.
func each[T, U any](items []T, of func(T) U) string {
	var words []string
	for _, item := range items {
		words = append(words, fmt.Sprint(of(item)))
	}
	return strings.Join(words, " ")
}

func columnsOf(queens []square) string { return each(queens, func(q square) int { return q.col }) }

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
