package join

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A tableProduct keeps both colours' counts of each partner, in a table. So a
// table can serve the next position of a path, and can be filled in several passes.
type tableProduct struct {
	*Kernels
	sum    *sum
	class  *class
	cells  bycolour.Cells
	tables [2][maxRunPartners]table // by colour and partner
	folded [maxRunPartners]table    // see fold.go

	// The rest is scratch memory.
	pairs   []indexPair
	weights []uint64
	a, b    Matrix
}

// A table has one colour's counts for one row set, as its layout says.
type table struct {
	counts
	large bool // a count may be above MaxCell, and even use all 16 bits of a narrow one
	fresh bool // it has not been folded yet
}

// A span is the places from one up to, but not including, another.
type span struct{ from, to int }

// An indexPair says where one cell is in white's table, and in black's.
type indexPair struct{ white, black uint32 }

// The cells are multiplied a patch at a time. Its indices are worked out once for all
// partners. Sets of one rank are neighbours, so the counts of a patch lie close together.
const patchSide = 128

func (p *tableProduct) begin(c *class, cells bycolour.Cells) { p.class, p.cells = c, cells }

func (p *tableProduct) expect(s *side, partner int) {
	t := &p.tables[s.keys.colour][partner]
	t.resize(s.layout.cells())
	t.large, t.fresh = false, true
}

// take copies a strip into its table, or adds it there after the first pass.
func (p *tableProduct) take(j *job, partner int, strip view) {
	s := j.probes.side
	table := &p.tables[s.keys.colour][j.partners[partner]]
	table.large = table.large || j.pass > 0 || len(strip.carried) > 0
	first := j.list.start + j.firstPlace
	for number := range j.probeSets {
		row, end := int(s.layout.rows[number]), int(s.layout.rows[number+1])
		width := min(j.places, end-row-first)
		if width <= 0 {
			continue
		}
		from, to := strip.index(number, 0), row+first
		if !table.large {
			copy(table.narrow[to:to+width], strip.narrow[from:])
			continue
		}
		for i := range width {
			count := strip.at(from + i)
			if j.pass > 0 {
				count += table.at(to + i)
			}
			table.set(to+i, count)
		}
	}
}

// multiply adds up white's count times black's, for each cell and each partner that has a weight.
func (p *tableProduct) multiply(ctx context.Context, weights []uint64) {
	p.weights = append(p.weights[:0], weights...)
	for partner, weight := range weights {
		if weight > 0 && p.class.pairs != nil && ctx.Err() == nil && p.multiplyFolded(partner, weight) {
			p.weights[partner] = 0
		}
	}
	if slices.Max(p.weights) == 0 {
		return
	}
	for evens := p.patchAt(bycolour.Even, 0); evens.from < evens.to; evens = p.patchAt(bycolour.Even, evens.to) {
		for odds := p.patchAt(bycolour.Odd, 0); odds.from < odds.to && ctx.Err() == nil; odds = p.patchAt(bycolour.Odd, odds.to) {
			p.pairs = p.class.lookUp(p.pairs[:0], evens, odds)
			for partner, weight := range p.weights {
				if weight > 0 {
					p.addPatch(&p.tables[bycolour.White][partner], &p.tables[bycolour.Black][partner], weight*p.cells.Weight(evens.from, odds.from))
				}
			}
		}
	}
}

// patchAt returns one side of the patch that starts at a place. Its sets are all ordinary or all ties.
func (p *tableProduct) patchAt(parity bycolour.Parity, from int) span {
	end := p.cells.Ordinary[parity]
	if from >= end {
		end = p.cells.Kept[parity]
	}
	return span{from, min(from+patchSide, end)}
}

// lookUp appends the indices of some cells. White's keys have the odd columns, and black's the even ones.
func (c *class) lookUp(pairs []indexPair, evens, odds span) []indexPair {
	white, black := &c.sides[bycolour.White].layout, &c.sides[bycolour.Black].layout
	whiteKeys, blackProbes := white.spots[bycolour.Odd][odds.from:odds.to], black.spots[bycolour.Odd][odds.from:odds.to]
	for even := evens.from; even < evens.to; even++ {
		whiteProbe, blackKey := &white.spots[bycolour.Even][even], &black.spots[bycolour.Even][even]
		for odd := range whiteKeys {
			pairs = append(pairs, indexPair{index(&whiteKeys[odd], whiteProbe), index(blackKey, &blackProbes[odd])})
		}
	}
	return pairs
}

// addPatch adds one partner's products in the patch to the sum.
func (p *tableProduct) addPatch(white, black *table, weight uint64) {
	if len(white.carried) == 0 && len(black.carried) == 0 {
		p.sum.add(dotOfPairs(white.narrow, black.narrow, p.pairs), weight)
		return
	}
	for _, at := range p.pairs {
		p.sum.addProduct(white.at(int(at.white)), black.at(int(at.black)), weight)
	}
}

// dotOfPairs is not inlined, so that its variables stay in registers.
//
//go:noinline
func dotOfPairs(white, black []uint16, pairs []indexPair) (total uint64) {
	for _, at := range pairs {
		total += uint64(white[at.white]) * uint64(black[at.black])
	}
	return total
}
