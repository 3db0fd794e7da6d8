package halfboard

import (
	"context"
	"math/bits"
	"slices"
)

// countPiece is unit.Solver.CountPiece. The piece is the part of the solution's
// unit in which both halves share out their rows as the solution does, and an odd
// board's middle lines have the same queens. It runs what a count of that size runs.
func (r Rung) countPiece(ctx context.Context, solution []int) (uint64, error) {
	n, h := len(solution), len(solution)/2
	b := newBoard(n)
	var left, right lineSet            // the bottom half's columns
	var topRows, bottomRows [2]lineSet // each half's rows with a queen on the left, and on the right
	var middle uint64                  // the key of the queens on the middle lines
	for row, col := range solution {
		switch {
		case n%2 == 1 && (row == h || col == h):
			middle |= b.square[row][col]
		case row < h && col < h:
			topRows[0] |= b.line(row)
		case row < h:
			topRows[1] |= b.line(row)
		case col < h:
			bottomRows[0] |= b.line(row)
			left |= b.line(col)
		default:
			bottomRows[1] |= b.line(row)
			right |= b.line(col)
		}
	}
	u := newColumnSet(left, right)
	if n%2 == 1 && solution[h] != h {
		u |= crossed
	}

	tops, bottoms := u.halves(b, nil, nil)
	tops = slices.DeleteFunc(tops, func(p part) bool { return p.avoid != middle })
	w := newWorker(b, r.Kernels, tuningFor(n))
	w.tops.parts, w.bottoms.parts = b.narrow(tops, topRows), b.narrow(bottoms, bottomRows)
	return w.joinParts(ctx) * u.weight(n), ctx.Err()
}

// line returns the set of one row or column, which is not a middle one.
func (b *board) line(index int) lineSet { return 1 << (b.h - 1 - min(index, b.n-1-index)) }

// narrow leaves each part only the share that gives the left and right quadrants these rows, if it has that share.
func (b *board) narrow(parts []part, rows [2]lineSet) []part {
	few, many := rows[0], rows[1]
	if bits.OnesCount32(few) > bits.OnesCount32(many) {
		few, many = many, few
	}
	wanted := Share{Few: b.index[few], Many: b.index[many]}
	var narrowed []part
	for _, p := range parts {
		if slices.Contains(p.shares, wanted) {
			p.shares = []Share{wanted}
			narrowed = append(narrowed, p)
		}
	}
	return narrowed
}
