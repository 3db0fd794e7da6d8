package join

import (
	"math"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// maxSide is a power of two above the side of any lattice, so that masking an index with maxSide-1 spares its bounds check.
const maxSide = 16

// A lattice is the squares of one colour in the rows of one parity. Its rows
// and columns are numbered from 0, as the bits of a bycolour.Set are.
type lattice struct {
	colour     bycolour.Colour
	rows, cols bycolour.Parity
	// diagonals has the numbers of the two diagonals through each square, the falling and the rising one.
	diagonals [maxSide][maxSide][2]uint8
	// held has the same as bits of a key.
	held [maxSide][maxSide]uint64
	// spill is the number of diagonals from bit PlaceShift on, where they push the place up. Only N=29 and 30 have any.
	spill int
	// masks is the number of masks that slicing a block writes.
	masks int
}

// anyDiagonal is one that every key leaves open, and only padding does not.
// It also stands for the diagonals that only one of the lattices touches.
const anyDiagonal = 0

// newLattices returns the lattices of a board, by colour and by the parity of their rows.
func newLattices(n int) *[2][2]lattice {
	return &[2][2]lattice{latticesOf(n, bycolour.White, anyDiagonal+1), latticesOf(n, bycolour.Black, anyDiagonal+1)}
}

// latticesOf returns the two lattices of a colour. It numbers their common diagonals from first on.
func latticesOf(n int, c bycolour.Colour, first int) (both [2]lattice) {
	// The two directions are told apart by an offset of 2n.
	diagonals := func(row, col int) [2]int { return [2]int{n + col - row, 2*n + col + row} }
	eachSquare := func(visit func(row, col int)) {
		for row := range n {
			for col := (row + int(c)) % 2; col < n; col += 2 {
				visit(row, col)
			}
		}
	}
	squares := make([][2]int, 4*n) // on each diagonal, in each lattice
	eachSquare(func(row, col int) {
		for _, diagonal := range diagonals(row, col) {
			squares[diagonal][row%2]++
		}
	})
	// The shortest come last, so the diagonals that spill are those that the fewest keys hold.
	numbers, count := make([]uint8, len(squares)), first
	for length := n; length > 0; length-- {
		for diagonal, in := range squares {
			if even, odd := in[bycolour.Even], in[bycolour.Odd]; even+odd == length && even > 0 && odd > 0 {
				numbers[diagonal] = uint8(count)
				count++
			}
		}
	}

	spill := max(count-PlaceShift, 0)
	for _, rows := range parities {
		both[rows] = lattice{colour: c, rows: rows, cols: c.Columns(rows), spill: spill, masks: spill + roundUp(count-spill, 8)}
	}
	eachSquare(func(row, col int) {
		l := &both[row%2]
		for i, diagonal := range diagonals(row, col) {
			l.diagonals[row/2][col/2][i] = numbers[diagonal]
			l.held[row/2][col/2] |= 1 << numbers[diagonal] &^ (1 << anyDiagonal)
		}
	})
	return both
}

var (
	parities = [...]bycolour.Parity{bycolour.Even, bycolour.Odd}
	colours  = [...]bycolour.Colour{bycolour.White, bycolour.Black}
)

// A partial is some queens on a lattice: their columns, and a bit for each of
// their falling diagonals (col-row+maxSide) and their rising ones (col+row).
type partial struct{ cols, diag, anti uint32 }

// free returns those of the allowed columns that no queen attacks in a row.
func (p partial) free(row uint8, allowed bycolour.Set) uint32 {
	row &= maxSide - 1
	return uint32(allowed) &^ (p.diag>>(maxSide-row) | p.anti>>row)
}

// with returns the queens and one more, on the column of bit.
func (p partial) with(row uint8, bit uint32) partial {
	row &= maxSide - 1
	return partial{p.cols | bit, p.diag | bit<<(maxSide-row), p.anti | bit<<row}
}

// column returns the number of the lowest column in a set that is not empty.
func column(cols uint32) int { return bits.TrailingZeros32(cols) & (maxSide - 1) }

// appendRows appends the rows of a set, the most central first.
func appendRows(rows []uint8, b *bycolour.Board, parity bycolour.Parity, set bycolour.Set) []uint8 {
	for at := b.Side(parity) - 1; at >= 0; at-- {
		row := b.Inwards[parity][at]
		if set>>row&1 == 1 {
			rows = append(rows, uint8(row))
		}
	}
	return rows
}

// noPlace is beyond every place.
const noPlace = math.MaxInt16

// firstNumbers returns, for each of the given number of sets of columns, the index of the first of sets that has them all.
func firstNumbers(sets []bycolour.Set, all int) []int16 {
	first := slices.Repeat([]int16{noPlace}, all)
	for number, set := range sets {
		first[set] = int16(number)
	}
	for set := all - 1; set >= 0; set-- {
		for rest := set; rest != 0 && first[set] != noPlace; rest &= rest - 1 {
			smaller := set ^ rest&-rest
			first[smaller] = min(first[smaller], first[set])
		}
	}
	return first
}

// allowedColumns returns, for each set of columns, those that can join it on
// the way to one of the first kept column sets. It lets a search skip the rest.
func allowedColumns(buffer []bycolour.Set, firstPlace []int16, kept int) []bycolour.Set {
	allowed := resize(buffer, len(firstPlace))
	clear(allowed)
	for set, place := range firstPlace {
		for rest := set; rest != 0 && int(place) < kept; rest &= rest - 1 {
			bit := rest & -rest
			allowed[set^bit] |= bycolour.Set(bit)
		}
	}
	return allowed
}
