package join

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// The plain search shares no code with the join. It takes rows and columns as
// masks of the whole board, in which bit i is row or column i.

const evenLines uint32 = 0x55555555

// maskOf returns the rows or columns that a colour has on a board, given white's.
func maskOf(n int, of bycolour.Colour, whiteEven, whiteOdd bycolour.Set) (mask uint32) {
	for line := range n {
		white := [2]bycolour.Set{whiteEven, whiteOdd}[line%2]>>(line/2)&1 == 1
		if white == (of == bycolour.White) {
			mask |= 1 << line
		}
	}
	return mask
}

// plainWays counts the ways to put a queen of one colour on each of the rows, within the given columns.
func plainWays(n int, of bycolour.Colour, rows, columns uint32) uint64 {
	var order []int // from the centre outwards, which keeps the search short
	for step := range n {
		row := (n - 1 - step) / 2
		if step%2 == n%2 {
			row = n - 1 - row
		}
		if rows>>row&1 == 1 {
			order = append(order, row)
		}
	}
	return plainSearch(int(of), order, uint64(columns), 0, 0)
}

func plainSearch(of int, rows []int, columns, falling, rising uint64) (count uint64) {
	if len(rows) == 0 {
		return 1
	}
	row := rows[0]
	free := columns & (uint64(evenLines) << ((row + of) % 2)) &^ (falling >> (32 - row)) &^ (rising >> row)
	for ; free != 0; free &= free - 1 {
		square := uint64(1) << bits.TrailingZeros64(free)
		count += plainSearch(of, rows[1:], columns&^square, falling|square<<(32-row), rising|square<<row)
	}
	return count
}

// A rowSet is one lead and one partner of a class.
type rowSet struct {
	*bycolour.Class
	lead, partner bycolour.Set
}

// plainWays counts one colour in one cell.
func (r rowSet) plainWays(of bycolour.Colour, c cell) uint64 {
	columns := maskOf(r.N, of, r.Columns[bycolour.Even][c[bycolour.Even]], r.Columns[bycolour.Odd][c[bycolour.Odd]])
	return plainWays(r.N, of, maskOf(r.N, of, r.partner, r.lead), columns)
}

// plainCount returns the sum over all cells that the lead counts, each times its weight.
func (r rowSet) plainCount() (count uint64) {
	cells := r.CellsOf(r.lead)
	eachCell(cells.Kept, func(c cell) {
		if black := r.plainWays(bycolour.Black, c); black > 0 {
			count += black * r.plainWays(bycolour.White, c) * cells.Weight(c[bycolour.Even], c[bycolour.Odd])
		}
	})
	return count
}
