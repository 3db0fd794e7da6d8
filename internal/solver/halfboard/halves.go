package halfboard

import (
	"context"
	"math/bits"
	"slices"
)

// A part describes some half boards: those with a queen on each of the given
// columns of two quadrants, and perhaps fixed queens between them.
type part struct {
	south       bool
	left, right lineSet // the columns in each quadrant
	shares      []Share // the ways in which they may share the rows
	add         uint64  // what every key gets: the fixed queens, and the tied bit
	avoid       uint64  // the diagonals of fixed queens, in either half
}

// fewQueens is the number of queens in the part's emptier quadrant.
func (p *part) fewQueens() int { return min(bits.OnesCount32(p.left), bits.OnesCount32(p.right)) }

// An enumerator builds half boards from quadrants. For each way to share a
// part's rows, it pairs the two quadrants' placements and keeps the pairs that
// share no diagonal.
type enumerator struct {
	*board
	pair    PairKernel
	padding int // that pair needs
	chunk   int // next stops once it has this many keys
	parts   []part
	keys    []uint64 // the current chunk

	part, share int    // where the next chunk starts
	few, many   placer // for the quadrant with fewer queens, and the other
}

func newEnumerator(b *board, kernels *Kernels, chunk int) enumerator {
	padding := kernels.Padding.Pair
	return enumerator{board: b, pair: kernels.Pair, padding: padding, chunk: chunk, few: placer{padding: padding}, many: placer{padding: padding}}
}

// rewind makes next start again with the first chunk.
func (e *enumerator) rewind() { e.part, e.share = 0, 0 }

// next fills keys with the next chunk, and reports whether there is one.
func (e *enumerator) next(ctx context.Context) bool {
	e.keys = e.keys[:0]
	for e.part < len(e.parts) && len(e.keys) < e.chunk && ctx.Err() == nil {
		p := &e.parts[e.part]
		if e.share == len(p.shares) {
			e.part, e.share = e.part+1, 0
		} else {
			e.share += e.enumerate(ctx, p, p.shares[e.share:])
		}
	}
	return len(e.keys) > 0 && ctx.Err() == nil
}

// onlyShare is the share to use where each quadrant's placements are a single list.
var onlyShare = []Share{{}}

// enumerate appends the halves of some of the shares, and returns how many shares that was.
func (e *enumerator) enumerate(ctx context.Context, p *part, shares []Share) int {
	fewer, fuller := quadrant{p.south, false, p.left}, quadrant{p.south, true, p.right}
	if bits.OnesCount32(p.left) > bits.OnesCount32(p.right) {
		fewer, fuller = fuller, fewer
	}
	var few, many *Placements
	if e.tables != nil {
		few, many = e.table(fewer, &e.few), e.table(fuller, &e.many)
	} else {
		few = e.few.placeAfresh(ctx, e.board, fewer, shares[0].Few, p.avoid)
		many = e.many.placeAfresh(ctx, e.board, fuller, shares[0].Many, p.avoid)
		shares = onlyShare
	}
	// There is room for every pair to survive, so no data can overflow the buffer.
	e.keys = slices.Grow(e.keys, len(few.Keys)*many.longest+e.padding)
	kept := e.pair(e.keys[len(e.keys):cap(e.keys)], few, many, shares, p.add, p.avoid)
	e.keys = e.keys[:len(e.keys)+kept]
	return len(shares)
}
