package ownwhole

// You may paste a whole program over this file. Then give it this package's
// name, and a function solve. Its main may stay: nothing calls it.

// solve returns the number of ways to place n queens on an n×n board.
//
// It is called many times, on one thread at a time. So package variables are
// fine, if each call starts them afresh.
func solve(n int) uint64 {
	size, total = n, 0
	place(0)
	return total
}

var (
	size  int
	total uint64
	// A flag says that a queen stands on that column, diagonal or antidiagonal.
	cols, diag, anti [64]bool
)

// place tries each square of a row, and of the rows below it.
func place(row int) {
	if row == size {
		total++
		return
	}
	for col := range size {
		d, a := row-col+size, row+col
		if cols[col] || diag[d] || anti[a] {
			continue
		}
		cols[col], diag[d], anti[a] = true, true, true
		place(row + 1)
		cols[col], diag[d], anti[a] = false, false, false
	}
}
