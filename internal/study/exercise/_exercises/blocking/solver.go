package blocking

import (
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/solver/whole"
)

// maxN is the largest board size that this code counts.
const maxN = 12

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

// A part is a way to put queens in some of the rows.
type part struct {
	lines  uint64 // a bit for each column, diagonal and antidiagonal that has a queen
	queens [maxN]int32
	next   *part
}

// solve cuts the board below its first few rows, and counts the pairs of a top and a bottom that share no line.
func solve(n int) (count uint64) {
	tops := appendParts(nil, n, 0, n/3, part{})
	bottoms := appendParts(nil, n, n/3, n, part{})
	// The bottoms form a linked list. They are shuffled, to lie scattered in memory as a list's items often do.
	rand.Shuffle(len(bottoms), func(i, j int) { bottoms[i], bottoms[j] = bottoms[j], bottoms[i] })
	for i := 1; i < len(bottoms); i++ {
		bottoms[i-1].next = bottoms[i]
	}
	schedule(len(tops), len(bottoms), func(top, from, to int) {
		count += countFits(tops[top].lines, bottoms[from:to])
	})
	return count
}

// countFits follows the list through some of the bottoms, and counts those that share no line with a top.
func countFits(topLines uint64, stretch []*part) (count uint64) {
	if len(stretch) == 0 {
		return 0
	}
	for bottom, end := stretch[0], stretch[len(stretch)-1].next; bottom != end; bottom = bottom.next {
		if bottom.lines&topLines == 0 {
			count++
		}
	}
	return count
}

// appendParts appends each way to add queens to a part, in the rows from row to before end.
func appendParts(parts []*part, n, row, end int, p part) []*part {
	if row == end {
		return append(parts, new(p))
	}
	before := p.lines
	for col := range n {
		if queen := uint64(1)<<col | 1<<(2*maxN+col-row) | 1<<(3*maxN+col+row); before&queen == 0 {
			p.lines, p.queens[row] = before|queen, int32(col)
			parts = appendParts(parts, n, row+1, end, p)
		}
	}
	return parts
}
