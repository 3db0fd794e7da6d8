package colour

import "github.com/nqueens/nqueens/internal/solver/colour/bycolour"

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver chooses which rows have
// their queen on a white square, and hands each such row set to countRowSet.
var Rung = bycolour.Rung{CountRowSet: countRowSet}

// countRowSet counts the solutions in which each colour has the given rows.
//
// A cell says which columns have a white queen; the others have a black one.
// Within a cell no white queen can attack a black one, so every way to place the
// white queens goes with every way to place the black ones. A cell's weight is
// the number of its images, turned or mirrored, that it is counted for.
func countRowSet(white, black *bycolour.Queens, weights []uint8) uint64 {
	search(white, white.Rows, 0, 0, 0)
	search(black, black.Rows, 0, 0, 0)
	var count uint64
	for cell, weight := range weights {
		count += white.Ways[cell] * black.Ways[cell] * uint64(weight)
	}
	return count
}

// longSearch is the number of rows from which a search may take a noticeable time.
const longSearch = 8

// search puts a queen of one colour on each of the rows, in every way, and adds
// 1 to the cell of each way.
//
// The rows are not neighbours, so the diagonals cannot move by one shift a row.
// Each has a fixed bit instead: col-row+32 in diag, and col+row in anti.
func search(queens *bycolour.Queens, rows []bycolour.Row, cols uint32, diag, anti uint64) {
	if len(rows) == 0 {
		queens.Ways[queens.Cell(cols)]++
		return
	}
	if len(rows) >= longSearch && queens.Stopped() {
		return
	}
	// A row's number is below 32. Saying so spares the code that Go adds for a longer shift.
	row := rows[0].Number & 31
	attacked := cols | uint32(diag>>(32-row)) | uint32(anti>>row)
	for free := rows[0].Squares &^ attacked; free != 0; free &= free - 1 {
		bit := free & -free
		search(queens, rows[1:], cols|bit, diag|uint64(bit)<<(32-row), anti|uint64(bit)<<row)
	}
}
