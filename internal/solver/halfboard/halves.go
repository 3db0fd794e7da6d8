package halfboard

import (
	"cmp"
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

// subsets lists the line sets of a side by size.
type subsets struct {
	ofSize [][]lineSet // in order of rank
	index  []uint16    // a set's place among those of its size
}

// bySize returns the line sets of a side of h by size, each size in ascending order.
func bySize(h int) [][]lineSet {
	sets := make([][]lineSet, h+1)
	for set := range lineSet(1) << h {
		size := bits.OnesCount32(set)
		sets[size] = append(sets[size], set)
	}
	return sets
}

// newSubsets orders each size by rank. A set and its complement rank alike, so
// the shares of a half walk through both quadrants' tables from front to back.
func newSubsets(h int) subsets {
	s := subsets{ofSize: bySize(h), index: make([]uint16, 1<<h)}
	for _, sets := range s.ofSize {
		slices.SortStableFunc(sets, func(a, b lineSet) int { return cmp.Compare(rank(a, h), rank(b, h)) })
		for i, set := range sets {
			s.index[set] = uint16(i)
		}
	}
	return s
}

// shareLists holds the ways to share some rows between a half's two
// quadrants, by the number of rows that the one with fewer queens gets. Each
// list is in order of rank, so the rule for the transposition keeps a prefix.
type shareLists [][]Share

// newShareLists shares out the given rows.
func (s subsets) newShareLists(rows lineSet) shareLists {
	lists := make(shareLists, bits.OnesCount32(rows)/2+1)
	for size := range lists {
		lists[size] = make([]Share, 0, len(s.ofSize[size]))
		for _, few := range s.ofSize[size] {
			if few&^rows == 0 {
				lists[size] = append(lists[size], Share{Few: s.index[few], Many: s.index[rows&^few]})
			}
		}
	}
	return lists
}
