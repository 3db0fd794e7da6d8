package ownsplit

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/split"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. A count is the sum of countUnit
// over the units. Checkpoints store sums under the scheme's name, so raise its
// number whenever you change the units, their order or their weights.
var Rung = split.Rung[start]{MaxN: 28, Scheme: "ownsplit-1", Units: units, CountUnit: countUnit}

// A start is one unit: a board whose first rows are filled.
type start struct {
	row              int    // the first empty row
	cols, diag, anti uint32 // its squares that are attacked, a bit for each column
	weight           uint64 // the number of solutions that each one found stands for
}

// startRows is the number of rows that a unit fills. More rows give more and shorter units.
const startRows = 3

// units lists the starts of a board. Their first queen is in the left half or the middle.
func units(n int) []start {
	var starts []start
	var add func(s start, bit uint32)
	add = func(s start, bit uint32) {
		s = start{s.row + 1, s.cols | bit, (s.diag | bit) << 1, (s.anti | bit) >> 1, s.weight}
		if s.row == min(n, startRows) {
			starts = append(starts, s)
			return
		}
		for free := (1<<n - 1) &^ (s.cols | s.diag | s.anti); free != 0; free &= free - 1 {
			add(s, free&-free)
		}
	}
	for col := range n / 2 {
		add(start{weight: 2}, 1<<col) // it stands for its mirror image too
	}
	if n%2 == 1 {
		add(start{weight: 1}, 1<<(n/2))
	}
	return starts
}

// countUnit returns what one start adds to the count. Several threads call it
// at once, so it must write to no package variable.
func countUnit(ctx context.Context, n int, s start) uint64 {
	return s.weight * search(ctx, n-s.row, 1<<n-1, s.cols, s.diag, s.anti)
}

// search counts the ways to fill the last rows. all has a bit for each column.
func search(ctx context.Context, rows int, all, cols, diag, anti uint32) uint64 {
	if rows == 0 {
		return 1
	}
	// Stop after Ctrl-C; the driver discards the count. Asking in the last rows would cost too much.
	if rows > 12 && ctx.Err() != nil {
		return 0
	}
	var count uint64
	for free := all &^ (cols | diag | anti); free != 0; free &= free - 1 {
		bit := free & -free
		count += search(ctx, rows-1, all, cols|bit, (diag|bit)<<1, (anti|bit)>>1)
	}
	return count
}
