package layout

import "github.com/nqueens/nqueens/internal/solver/whole"

// maxN is the largest board size that this code counts.
const maxN = 12

// Count returns the number of ways to place n queens on an n×n board.
func Count(n int) (uint64, error) { return Rung.Solver().Count(n) }

// Rung is this solver as the harness sees it: one function for the whole board.
var Rung = whole.Rung{MaxN: maxN, Solve: solve}

// A picture shows some rows of a board. It has a 1 on each square with a queen.
type picture [maxN][maxN]int

// solve cuts the board in two. It puts every way to fill the bottom on a shelf, and tries each way to fill the top against them.
func solve(n int) (count uint64) {
	cut, size := 2*n/5, 0
	fillRows(n, cut, n, 0, &picture{}, func(uint64, *picture) { size++ })
	bottoms := newShelf(size)
	fillRows(n, cut, n, 0, &picture{}, bottoms.add)
	fillRows(n, 0, cut, 0, &picture{}, func(lines uint64, _ *picture) { count += queensBelow(lines, bottoms) })
	return count / uint64(n-cut) // each solution has so many queens in its bottom
}

// queensBelow adds up the queens in the pictures of the bottoms that share no line with a top.
func queensBelow(topLines uint64, bottoms *shelf) (queens uint64) {
	for i := bottoms.nextFit(topLines, 0); i >= 0; i = bottoms.nextFit(topLines, i+1) {
		for _, row := range bottoms.picture(i) {
			for _, square := range row {
				queens += uint64(square)
			}
		}
	}
	return queens
}

// fillRows calls found with each way to put queens in the rows from row to before end.
// lines has a bit for each column, diagonal and antidiagonal that has a queen.
func fillRows(n, row, end int, lines uint64, p *picture, found func(lines uint64, p *picture)) {
	if row == end {
		found(lines, p)
		return
	}
	for col := range n {
		if queen := uint64(1)<<col | 1<<(2*maxN+col-row) | 1<<(3*maxN+col+row); lines&queen == 0 {
			p[row][col] = 1
			fillRows(n, row+1, end, lines|queen, p, found)
			p[row][col] = 0
		}
	}
}
