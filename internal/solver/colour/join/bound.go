package join

import "github.com/nqueens/nqueens/internal/solver/colour/bycolour"

// Queens of one colour need a diagonal and an antidiagonal each, so many of
// them cannot crowd the centre. That rules out whole row sets without a search.
//
// The spread of k numbers is k times the sum of their squares, less the square
// of their sum: k² times their variance. The diagonals of a colour are two
// apart, so the numbers col-row of k queens spread at least as much as 0, 2, 4...
// do, which is k²(k²-1)/3. So do the numbers col+row. Those two spreads add up
// to twice the spread of the rows plus twice that of the columns. Hence
//
//	spread(rows) + spread(columns) >= k²(k²-1)/3

// moments is the size of a set of rows or columns, their sum and the sum of their squares.
type moments struct{ count, sum, squares int }

// momentsOf measures from the centre of the board, in half squares, so that
// all numbers are whole. That makes every spread four times as large.
func momentsOf(b *bycolour.Board, parity bycolour.Parity, set bycolour.Set) (m moments) {
	for i := range b.Side(parity) {
		if set>>i&1 == 1 {
			x := 2*parity.Line(i) - (b.N - 1)
			m = moments{m.count + 1, m.sum + x, m.squares + x*x}
		}
	}
	return m
}

// leastRowSpread returns the spread that a colour's rows need, even with its outermost columns.
func leastRowSpread(c *bycolour.Class, of bycolour.Colour) int {
	var queens, squares int
	for _, cols := range parities {
		count := c.QueensOf(of, of.Columns(cols))
		var outermost bycolour.Set
		for _, i := range c.Inwards[cols][:count] {
			outermost |= 1 << i
		}
		queens += count
		squares += momentsOf(c.Board, cols, outermost).squares
	}
	return 4*queens*queens*(queens*queens-1)/3 - queens*squares
}

// hasRoom is false if a row set is too crowded for the side's colour.
func (s *side) hasRoom(lead, partner bycolour.Set) bool {
	c, of := s.class, s.keys.colour
	even := momentsOf(c.Board, bycolour.Even, c.Of(of, bycolour.Even, partner))
	odd := momentsOf(c.Board, bycolour.Odd, c.Of(of, bycolour.Odd, lead))
	sum := even.sum + odd.sum
	return (even.count+odd.count)*(even.squares+odd.squares)-sum*sum >= s.leastRowSpread
}
