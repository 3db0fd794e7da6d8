package bycolour

import (
	"cmp"
	"slices"
)

// This file, scheme.go and path.go define the schemes unit.Colours and unit.Shapes,
// which checkpoints depend on. The reference in package verify restates them.
//
// A board has eight symmetries, and the units cover about an eighth of all
// pairs of a row set and a cell. Each of the four sets in such a pair has a
// rank, which no symmetry changes: a symmetry only moves the sets about.
//
// On an even board a mirror swaps the colours, so white is taken to have at
// least as many queens as black. The other symmetries can bring any of the four
// sets to the place of the lead, so the lead is taken to have the highest rank.
//
// On an odd board every symmetry keeps the colours and the parities. Flipping
// the board reverses the lead, and mirroring it reverses the even columns, so
// each of the two is taken to be no greater than its reversal. Transposing swaps
// the lead with the odd columns, which are taken to rank no higher.

// A Class is the solutions with one number of white queens.
type Class struct {
	*Board
	// Queens is the number of white queens in the rows of each parity, and so in the columns too.
	Queens [2]int
	// Columns has the sets of white columns that a unit may count, for each
	// parity. A cell is one of each, and a unit counts the first few of each list.
	Columns [2][]Set
}

// newClass returns the class with the given number of white queens in even rows.
func newClass(b *Board, evenQueens int) *Class {
	// The even rows without a white queen have their black one in an odd column,
	// so they are as many as the odd columns without a white queen.
	c := &Class{Board: b, Queens: [2]int{evenQueens, evenQueens - b.N%2}}
	for _, p := range []Parity{Even, Odd} {
		c.Columns[p] = b.setsOfSize(p, c.Queens[p])
		c.sortByRank(p, c.Columns[p])
	}
	if b.N%2 == 1 {
		c.Columns[Even] = c.upToReversal(c.Columns[Even])
	}
	return c
}

// classes returns the classes that the units cover.
func classes(b *Board) []*Class {
	fewest := 1
	if b.N%2 == 0 {
		fewest = (b.Side(Even) + 1) / 2
	}
	var all []*Class
	for queens := fewest; queens <= b.Side(Even); queens++ {
		all = append(all, newClass(b, queens))
	}
	return all
}

// QueensOf is the number of queens that a colour has in the rows of one parity.
func (c *Class) QueensOf(colour Colour, rows Parity) int {
	if colour == Black {
		return c.Side(rows) - c.Queens[rows]
	}
	return c.Queens[rows]
}

// image returns the other set that a symmetry can make of s within its class, or s if there is none.
func (c *Class) image(p Parity, s Set) Set {
	switch {
	case c.N%2 == 1:
		return c.reversed(p, s)
	case c.balanced():
		return c.All(p) &^ s // swapping the colours keeps the class
	}
	return s
}

// balanced reports whether the colours have as many queens.
func (c *Class) balanced() bool { return 4*c.Queens[Even] == c.N }

// rank is the lesser value of a set and its image or, where shapes are shared, the lesser bracelet.
func (c *Class) rank(p Parity, s Set) int {
	if c.SharesShapes() {
		return int(min(c.bracelets[s], c.bracelets[c.image(p, s)]))
	}
	return min(c.value(p, s), c.value(p, c.image(p, s)))
}

// sortByRank sorts sets of one parity, and keeps the order of those that rank alike.
func (c *Class) sortByRank(p Parity, sets []Set) {
	slices.SortStableFunc(sets, func(s, t Set) int { return cmp.Compare(c.rank(p, s), c.rank(p, t)) })
}

// upToReversal keeps one of each pair of even sets, and puts those that are their own reversal last.
func (c *Class) upToReversal(sets []Set) []Set {
	var paired, single []Set
	for _, s := range sets {
		if c.image(Even, s) == s {
			single = append(single, s)
		} else if c.rank(Even, s) == c.value(Even, s) {
			paired = append(paired, s)
		}
	}
	return append(paired, single...)
}

// singleLeads returns a path of one position for one of each lead and its image, in order of rank.
func (c *Class) singleLeads() (paths []Path) {
	for _, lead := range c.setsOfSize(Odd, c.Queens[Odd]) {
		if c.value(Odd, lead) <= c.value(Odd, c.image(Odd, lead)) {
			paths = append(paths, Path{Lead: lead})
		}
	}
	return paths
}

// RowWeight is the number of row sets that a lead with a partner stands for.
// It is 0 if another row set stands for this one.
func (c *Class) RowWeight(lead, partner Set) uint64 {
	if c.N%2 == 1 {
		if c.image(Odd, lead) == lead {
			return 1
		}
		return 2
	}
	switch cmp.Compare(c.rank(Even, partner), c.rank(Odd, lead)) {
	case -1:
		return 4
	case 0:
		return 2 // it is its own image under a half turn or a flip
	}
	return 0
}

// Cells says which cells a lead counts, and their weights.
type Cells struct {
	// Kept is the number of column sets that count, from the start of each list in Class.Columns.
	Kept [2]int
	// Ordinary is how many of those come before the ties. A tie is a set whose
	// image under some symmetry is counted as well, so its cells weigh less.
	Ordinary [2]int
	// weights has a cell's weight by its number of ties.
	weights [3]uint64
}

// Weight is the number of cells that one cell stands for, given the places of its two column sets.
func (c *Cells) Weight(even, odd int) uint64 {
	ties := 0
	if even >= c.Ordinary[Even] {
		ties++
	}
	if odd >= c.Ordinary[Odd] {
		ties++
	}
	return c.weights[ties]
}

// CellsOf returns the cells that a lead counts.
func (c *Class) CellsOf(lead Set) Cells {
	cells := Cells{weights: [3]uint64{2, 1, 1}}
	for _, p := range []Parity{Even, Odd} {
		rankingBelow := func(rank int) int {
			count, _ := slices.BinarySearchFunc(c.Columns[p], rank, func(s Set, rank int) int { return cmp.Compare(c.rank(p, s), rank) })
			return count
		}
		cells.Ordinary[p] = rankingBelow(c.rank(Odd, lead))
		cells.Kept[p] = rankingBelow(c.rank(Odd, lead) + 1)
	}
	if c.N%2 == 1 {
		// Here the even columns answer to the mirror, and not to the lead.
		cells.weights = [3]uint64{4, 2, 1}
		even := c.Columns[Even]
		ordinary := len(even)
		for ordinary > 0 && c.image(Even, even[ordinary-1]) == even[ordinary-1] {
			ordinary--
		}
		cells.Kept[Even], cells.Ordinary[Even] = len(even), ordinary
	}
	return cells
}

// Places returns the place in Columns of each set of a colour's own columns,
// or -1 for a set that is not there.
func (c *Class) Places(colour Colour, p Parity) []int16 {
	places := slices.Repeat([]int16{-1}, int(c.All(p))+1)
	for place, white := range c.Columns[p] {
		places[c.Of(colour, p, white)] = int16(place)
	}
	return places
}
