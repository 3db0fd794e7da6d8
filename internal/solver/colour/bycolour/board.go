// Package bycolour is what the colour rungs share: the split of a board by
// the colours of its squares, and the units of the schemes colour-1 and colour-2.
//
// A diagonal has one colour, so a white queen and a black queen can meet only
// in a row or a column. Once it is fixed which rows and columns have their
// queen on a white square, the colours are independent, and the number of
// solutions is the number of ways to place the white queens times the number of
// ways to place the black ones.
//
// The terms, which docs/colour.md shows on a board:
//
//   - A square is white if its row and column are both even or both odd.
//   - A lattice is the squares with one parity of row and one of column. Each colour is two lattices.
//   - A row set is the rows whose queen is white. Its odd rows are the lead, and its even rows the partner.
//   - A cell is the columns whose queen is white: a set of even columns and a set of odd ones.
//   - A class is all row sets and cells with the same number of white queens.
//   - A rank is a number for a set of rows or columns, which no symmetry changes.
//   - A run is some partners that differ only in their outermost rows.
//   - A path is some leads that flips of the rows make of each other. In colour-1 it is one lead.
//   - A unit is one path with one run.
package bycolour

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Colour is the colour of a square: the parity of its row plus its column.
type Colour int

// The two colours.
const (
	White Colour = iota
	Black
)

// A Parity tells the even rows or columns, counting from 0, from the odd ones.
type Parity int

// The two parities.
const (
	Even Parity = iota
	Odd
)

// Columns returns the parity of the colour's columns in rows of the given parity.
func (c Colour) Columns(rows Parity) Parity { return rows ^ Parity(c) }

// Line returns the number of the row or column that is the i-th of its parity.
func (p Parity) Line(i int) int { return 2*i + int(p) }

// A Set is some rows, or some columns, of one parity. Bit i is the i-th of them.
type Set uint16

// Size is the number of rows or columns in the set.
func (s Set) Size() int { return bits.OnesCount16(uint16(s)) }

// A Board is a board size, and the order of its rows and columns.
type Board struct {
	N int
	// Inwards lists the bits of a Set from the edges to the centre. Of two
	// that are equally far out, the lower comes first.
	Inwards [2][]int
	values  [2][]uint16 // of each set; see value
	// bracelets has the bracelet of each set if shapes are shared, and is nil otherwise.
	bracelets []Set
}

// NewBoard returns the board of size n, for unit.Colours or unit.Shapes.
func NewBoard(scheme unit.Scheme, n int) *Board {
	b := &Board{N: n}
	for line := range n {
		b.Inwards[line%2] = append(b.Inwards[line%2], line/2)
	}
	for parity, order := range b.Inwards {
		fromEdge := func(i int) int {
			line := Parity(parity).Line(i)
			return min(line, n-1-line)
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(fromEdge(i), fromEdge(j)) })
		b.values[parity] = valuesOfSets(order)
	}
	if scheme == unit.Shapes && n%2 == 0 {
		b.bracelets = b.findBracelets()
	}
	return b
}

// SharesShapes reports whether the board's ranks and paths let one count serve all rows and
// columns of the same shape. If not, unit.Shapes has the same units as unit.Colours.
func (b *Board) SharesShapes() bool { return b.bracelets != nil }

// valuesOfSets returns the value of every set, given the bit that each digit stands for.
func valuesOfSets(inwards []int) []uint16 {
	values := make([]uint16, 1, 1<<len(inwards))
	for bit := range inwards {
		digit := uint16(1) << slices.Index(inwards, bit)
		for _, without := range values { // the sets of the lower bits
			values = append(values, without|digit)
		}
	}
	return values
}

// Side is the number of rows of one parity.
func (b *Board) Side(p Parity) int { return len(b.Inwards[p]) }

// All is the set of all rows of one parity.
func (b *Board) All(p Parity) Set { return 1<<b.Side(p) - 1 }

// Of returns a colour's own rows or columns, given the white ones.
func (b *Board) Of(c Colour, p Parity, white Set) Set {
	if c == Black {
		return b.All(p) &^ white
	}
	return white
}

// value reads a set as a binary number whose highest digit is the most central row.
// On an even board a half turn swaps the parities, and keeps each set's value.
func (b *Board) value(p Parity, s Set) int { return int(b.values[p][s]) }

// reversed is a set with its bits in the opposite order. On an odd board that is its mirror image.
func (b *Board) reversed(p Parity, s Set) Set {
	return Set(bits.Reverse16(uint16(s)) >> (16 - b.Side(p)))
}

// setsOfSize returns the sets of one parity and size, in order of value.
func (b *Board) setsOfSize(p Parity, size int) []Set {
	var sets []Set
	for value := range uint(1) << b.Side(p) {
		if bits.OnesCount(value) != size {
			continue
		}
		var s Set
		for digit, i := range b.Inwards[p] {
			s |= Set(value>>digit&1) << i
		}
		sets = append(sets, s)
	}
	return sets
}
