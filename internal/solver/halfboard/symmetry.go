package halfboard

import (
	"math/bits"
	"sort"
)

// A board has eight symmetries, and the solver computes about an eighth of the
// solutions. Mirroring and flipping map units to units, so one unit of each
// orbit is computed and weighted. Transposing does not, so a rule inside the
// unit keeps one of each transposed pair.
//
// Everything in this file defines the scheme unit.ColumnSets, which
// checkpoints depend on. The reference in package verify restates it.

// A lineSet is a set of the rows or columns on one side of the centre. Bit 0
// is the line nearest the centre; an odd board's middle line is in no set.
type lineSet = uint32

// A columnSet is a unit of work: the columns of the bottom h rows, with the
// left set in the low half-word and the right set in the high one. On an odd
// board the top half has the middle row and the middle column.
type columnSet uint32

// crossed marks the units of an odd board in which the middle row and the
// middle column have a queen each. In the others, one queen is in the centre.
const crossed columnSet = 1 << 31

func newColumnSet(left, right lineSet) columnSet { return columnSet(left | right<<16) }

func (u columnSet) sides() (left, right lineSet) {
	return lineSet(u & 0xffff), lineSet(u &^ crossed >> 16)
}

// orbit returns u, its image under a half turn, and their mirror images, which
// need not all differ. A half turn would move a crossed unit's middle column
// to the bottom half, which no unit has, so there it is left out.
func (u columnSet) orbit(h int) [4]columnSet {
	left, right := u.sides()
	mirrored := newColumnSet(right, left) | u&crossed
	if u&crossed != 0 {
		return [4]columnSet{u, u, mirrored, mirrored}
	}
	all := newColumnSet(1<<h-1, 1<<h-1)
	return [4]columnSet{u, mirrored ^ all, mirrored, u ^ all}
}

// weight is the number of column sets that u stands for. A unit that is its own image stands for fewer.
func (u columnSet) weight(n int) uint64 {
	unchanged := 0
	for _, image := range u.orbit(n / 2) {
		if image == u {
			unchanged++
		}
	}
	weight := uint64(4 / unchanged)
	if u&crossed != 0 {
		weight *= 2 // the flipped boards, with the middle column's queen in the bottom half
	}
	return weight
}

// A unitList holds the units of a board in ascending order.
type unitList []columnSet

// columnSets picks one unit of each orbit: the smallest of those with the most
// columns on the right. A half turn keeps that number, and a mirror swaps it with the left's.
func columnSets(n int) unitList {
	h := n / 2
	sets := bySize(h)
	kinds := []columnSet{0}
	if n%2 == 1 && n > 1 {
		kinds = append(kinds, crossed)
	}
	var units unitList
	for _, kind := range kinds {
		for right := range lineSet(1) << h {
			onLeft := h - bits.OnesCount32(right)
			if 2*onLeft > h {
				continue
			}
			for _, left := range sets[onLeft] {
				u := newColumnSet(left, right) | kind
				orbit := u.orbit(h)
				mirrorHasFewer := 2*onLeft < h // columns on the right, so it is no rival
				if u <= orbit[1] && (mirrorHasFewer || u <= min(orbit[2], orbit[3])) {
					units = append(units, u)
				}
			}
		}
	}
	return units
}

// unitStride is a prime above any number of units.
const unitStride = 2654435761

// at returns the unit with the given number. Cost drifts along the list, so
// the numbering jumps about in it: any run of numbers is a fair sample, which
// keeps shards even and the time left honest.
func (l unitList) at(index int) columnSet { return l[uint64(index)*unitStride%uint64(len(l))] }

// rank reads the h rows or columns on one side of the centre, going outwards. It
// writes a 1 wherever one is in the set and the next is not, or the other way
// round, and returns that binary number. So a set and its complement have the same rank.
func rank(set lineSet, h int) uint32 {
	if h < 2 {
		return 0
	}
	changes := set ^ set>>1 // bit 0 is nearest the centre, and must become the highest digit
	return bits.Reverse32(changes) >> (33 - h)
}

// halves appends the parts that make up the unit's tops and bottoms, after the
// rule for the transposition. The join counts each pair twice, for itself and
// its transpose, unless one of its halves is tied.
//
// In a crossed unit, transposing swaps the queens of the middle row and the
// middle column. They cannot be equally far from the centre, for they would
// share a diagonal: the rule keeps the boards where the row's queen is nearer.
//
// Otherwise, transposing swaps the unit's two column sets with two row sets:
// the rows whose queen is on the left, above the cut and below it. The rule
// keeps the boards where neither row set outranks both column sets. Each half
// can tell that by itself, so a third of them are never built. If a row set
// ties with the higher column set, the transpose is kept as well.
func (u columnSet) halves(b *board, tops, bottoms []part) (_, _ []part) {
	all := lineSet(1)<<b.h - 1
	left, right := u.sides()
	top := part{left: all &^ left, right: all &^ right}
	bottom := part{south: true, left: left, right: right}
	if u&crossed != 0 {
		bottom.shares = b.shares[bottom.fewQueens()]
		return top.appendCrossed(b, tops), append(bottoms, bottom)
	}
	if b.n%2 == 1 {
		top.avoid, bottom.avoid = b.square[b.h][b.h], b.square[b.h][b.h]
	}
	limit := max(rank(left, b.h), rank(right, b.h))
	return top.appendRanked(b, limit, tops), bottom.appendRanked(b, limit, bottoms)
}

// appendRanked appends the part's halves whose row set ranks below limit, and those that tie with it.
func (p part) appendRanked(b *board, limit uint32, parts []part) []part {
	shares, rowSets := b.shares[p.fewQueens()], b.ofSize[p.fewQueens()]
	firstFrom := func(r uint32) int {
		return sort.Search(len(shares), func(i int) bool { return rank(rowSets[shares[i].Few], b.h) >= r })
	}
	tied := p
	p.shares = shares[:firstFrom(limit)]
	tied.shares, tied.add = shares[len(p.shares):firstFrom(limit+1)], b.tied()
	return append(parts, p, tied)
}

// appendCrossed appends a part for each way to fix a queen in the middle
// column and one, nearer the centre, in the middle row.
func (p part) appendCrossed(b *board, parts []part) []part {
	for near := range b.h {
		onLeft, onRight := p, p
		onLeft.left, onLeft.add = p.left&^(1<<near), b.square[b.h][b.h-1-near]
		onRight.right, onRight.add = p.right&^(1<<near), b.square[b.h][b.h+1+near]
		for _, q := range [...]part{onLeft, onRight} {
			if q.left == p.left && q.right == p.right {
				continue // the bottom half has that column
			}
			inRow := q.add
			for far := near + 1; far < b.h; far++ {
				q.add = inRow | b.square[b.h-1-far][b.h]
				q.avoid, q.shares = q.add, b.sharesWithout[far][q.fewQueens()]
				parts = append(parts, q)
			}
		}
	}
	return parts
}
