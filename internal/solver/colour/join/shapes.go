package join

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A colour's count stays the same if its columns are all shifted, or mirrored. So
// where shapes are shared, a colour counts one cell of each shape, and looks up the others.
//
// On an even board the keys' columns reach one edge, the near one, and the probes'
// columns reach the far one. To find the cell that is counted, start at the near edge:
//
//  1. Mirror the cell if that makes its keys' set less. The probes' set has no say.
//  2. If the first column is a key's, slide the cell until that column is at the near edge.
//  3. If it is a probe's, mirror the cell, and slide it until that column is at the far edge.
//
// A set that step 2 or 3 brings to its edge is an outer one, and the others are inner.
// No cell of two inner sets is counted, so inner keys meet only the outer probes.

// A slide is what those steps do to a cell: the distance of its first column
// from the near edge after step 1, plus mirrored if that step mirrored it.
// The distance is even for a key's column, and odd for a probe's.
type slide uint8

const (
	mirrored slide = 32
	slides         = 2 * mirrored
)

// A spot is one column set's part in finding where a cell's count is.
type spot struct {
	// first is the slide that the set's first column asks for, in a cell that step 1 leaves alone and in
	// one that it mirrors. The nearer column decides. A key's set has its one slide in both.
	first [2]slide
	// offsets says what the set adds to the index in a table, after each slide.
	offsets [slides]uint32
}

// index returns where a cell's count is in its colour's table.
func index(key, probe *spot) uint32 {
	by := min(key.first[0], probe.first[key.first[0]/mirrored%2]) % slides
	return key.offsets[by] + probe.offsets[by]
}

// distances returns a bit for each column of a set, by its distance from the near edge.
func (s *side) distances(l *lattice, set bycolour.Set) (all uint64) {
	if s.keys.cols == bycolour.Odd {
		set = bycolour.Set(reflected(uint64(set), s.class.N/2-1))
	}
	for ; set != 0; set &= set - 1 {
		all |= 1 << (2*column(uint32(set)) + oneIf(l == s.probes))
	}
	return all
}

// reflected moves each bit i to sum-i.
func reflected(word uint64, sum int) uint64 { return bits.Reverse64(word) >> (63 - sum) }

// firstSlides returns a spot's field first.
func (s *side) firstSlides(l *lattice, set bycolour.Set) [2]slide {
	if !s.class.SharesShapes() || set == 0 {
		// Every cell is counted as it is, as if a probe's column were at the far edge already.
		return [2]slide{slide(1 + oneIf(l == s.keys))}
	}
	plain := s.distances(l, set)
	mirror := reflected(plain, s.class.N)
	first := [2]slide{slide(bits.TrailingZeros64(plain)), slide(bits.TrailingZeros64(mirror))}
	switch {
	case l == s.probes:
		return [2]slide{first[0], first[1] + mirrored}
	case mirror>>first[1] < plain>>first[0]:
		return [2]slide{first[1] + mirrored, first[1] + mirrored}
	}
	return [2]slide{first[0], first[0]}
}

// slid returns what a slide makes of a cell's columns in one lattice. A slide is a number:
// the distance to shift by, plus the constant mirrored if the cell is mirrored first.
func (s *side) slid(l *lattice, set bycolour.Set, by slide) bycolour.Set {
	if !s.class.SharesShapes() {
		return set
	}
	// columns has a bit for each column, by its distance from the edge. reflected(columns, k) moves bit i to k-i.
	n, columns, shift := s.class.N, s.distances(l, set), int(by%mirrored)
	if by >= mirrored {
		columns = reflected(columns, n)
	}
	// Shift it to the edge. An odd shift would change its colour, so then mirror it once more.
	columns >>= shift
	if shift%2 == 1 {
		columns = reflected(columns, n-1)
	}
	return s.setAt(columns)
}

// setAt undoes distances.
func (s *side) setAt(distances uint64) (set bycolour.Set) {
	for ; distances != 0; distances &= distances - 1 {
		set |= 1 << (bits.TrailingZeros64(distances) / 2)
	}
	if s.keys.cols == bycolour.Odd {
		return bycolour.Set(reflected(uint64(set), s.class.N/2-1))
	}
	return set
}

// ownSets yields the column sets that the class has for a lattice's colour, with their places in Class.Columns.
func (s *side) ownSets(l *lattice) iter.Seq2[int, bycolour.Set] {
	return func(yield func(int, bycolour.Set) bool) {
		for place, white := range s.class.Columns[l.cols] {
			if !yield(place, s.class.Of(l.colour, l.cols, white)) {
				return
			}
		}
	}
}

// eachSlide visits each of a lattice's sets with each slide that some cell gives it.
func (s *side) eachSlide(l, other *lattice, visit func(place int, by slide, result bycolour.Set)) {
	var others uint64 // a bit for each slide that a set of the other lattice asks for
	for _, set := range s.ownSets(other) {
		first := s.firstSlides(other, set)
		others |= 1<<first[0] | 1<<max(first[0], first[1])
	}
	for place, set := range s.ownSets(l) {
		first := s.firstSlides(l, set)
		for _, own := range slices.Compact([]slide{first[0], max(first[0], first[1])}) {
			alike := others & ((1<<mirrored - 1) << (own & mirrored)) // mirrored, or not, as this one is
			for nearer := alike & (1<<own - 1); nearer != 0; nearer &= nearer - 1 {
				by := slide(bits.TrailingZeros64(nearer))
				visit(place, by, s.slid(l, set, by))
			}
			if alike>>own != 0 {
				visit(place, own, s.slid(l, set, own))
			}
		}
	}
}

// A setList has the column sets of one lattice that a colour counts. They are
// numbered in order of rank, so a lead needs the first few.
type setList struct {
	sets     []bycolour.Set // by number
	numbers  []int16        // by set, and len(sets) for one that is not counted
	neededBy []uint32       // by number: the first place in Class.Columns that needs the set
	first    []int16        // as firstNumbers gives them
	// order has the numbers of the outer keys or inner probes in descending order, and from
	// turn on the others in ascending order. So those that a lead needs lie together, and so does each kind.
	order []uint16
	turn  int
	late  []bool // by number: whether it comes after the turn
	early []int  // how many of the first i numbers come before the turn
}

// listSets returns the sets of a lattice that the slides of all cells end in.
func (s *side) listSets(l, other *lattice) *setList {
	list := &setList{early: []int{0}}
	listed, outer := make([]bool, s.class.All(l.cols)+1), make([]bool, s.class.All(l.cols)+1)
	s.eachSlide(l, other, func(place int, by slide, set bycolour.Set) {
		if !listed[set] {
			list.sets, list.neededBy = append(list.sets, set), append(list.neededBy, uint32(place))
		}
		listed[set] = true
		outer[set] = outer[set] || (by%2 == 1) == (l == s.probes)
	})
	list.numbers = slices.Repeat([]int16{int16(len(list.sets))}, len(listed))
	var late []uint16
	for number, set := range list.sets {
		list.numbers[set] = int16(number)
		if outer[set] == (l == s.keys) {
			list.order = append(list.order, uint16(number))
		} else {
			late = append(late, uint16(number))
		}
		list.late = append(list.late, len(list.order) == list.early[number])
		list.early = append(list.early, len(list.order))
	}
	slices.Reverse(list.order)
	list.order, list.turn = append(list.order, late...), len(list.order)
	list.first = firstNumbers(list.sets, len(listed))
	return list
}

// kept returns the number of sets that are needed for the first few of Class.Columns.
func (l *setList) kept(columns int) int { return countBelow(l.neededBy, columns) }

// start returns where the first kept numbers start in the order.
func (l *setList) start(kept int) int { return l.turn - l.early[kept] }

// A layout says where a colour's table has each count. There is a row for each
// of the probes' sets, with the keys' sets in their order. An inner row stops at the turn.
type layout struct {
	rows  []uint32  // where each starts, and where the last ends
	spots [2][]spot // by the parity of the columns, and by place in Class.Columns
}

func (s *side) newLayout() (t layout) {
	t.rows = []uint32{0}
	for number := range s.probeSets.sets {
		width := s.keySets.turn
		if s.probeSets.late[number] {
			width = len(s.keySets.sets)
		}
		t.rows = append(t.rows, t.rows[number]+uint32(width))
	}
	for _, l := range []*lattice{s.keys, s.probes} {
		for _, set := range s.ownSets(l) {
			t.spots[l.cols] = append(t.spots[l.cols], spot{first: s.firstSlides(l, set)})
		}
	}
	s.eachSlide(s.keys, s.probes, func(place int, by slide, set bycolour.Set) {
		t.spots[s.keys.cols][place].offsets[by] = uint32(s.keyPlaces[set])
	})
	s.eachSlide(s.probes, s.keys, func(place int, by slide, set bycolour.Set) {
		t.spots[s.probes.cols][place].offsets[by] = t.rows[s.probeSets.numbers[set]]
	})
	return t
}

// cells is the length of a table.
func (t *layout) cells() int { return roundUp(int(t.rows[len(t.rows)-1]), foldWidth) }
