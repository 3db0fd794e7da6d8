package halfboard

import (
	"cmp"
	"math/bits"
	"slices"
)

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
