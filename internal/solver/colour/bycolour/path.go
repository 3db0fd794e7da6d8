package bycolour

// This file has what the scheme unit.Shapes adds to unit.Colours on an even board.
//
// A colour's count depends only on the shape of its rows: it stays the same if
// they are all shifted by two, or mirrored. Two flips of a row set make use of that.
//
//	row r goes to N-2-r, and row N-1 stays
//	row r goes to N-r,   and row 0 stays
//
// For the colour that does not own the row that stays, a flip is only a mirror,
// so its counts serve again. Doing the two flips in turn takes a row set along
// a line of positions, and each step changes the counts of one colour only.
// Two steps turn the rows by two, as if the board were a cylinder.

// A Path is a lead at some neighbouring positions. Every partner of a unit moves with it.
type Path struct {
	Lead     Set // at position 0
	From, To int // the first position and the last
}

// Len is the number of positions.
func (p Path) Len() int { return p.To - p.From + 1 }

// longestPath is the most positions of a path. A longer one would save little
// more, and would turn the rows in which its partners differ towards the centre.
const longestPath = 8

// Move returns what becomes of some rows of one parity at a position. At an even
// position t, row r has gone to r+t, and at an odd one to N-1-t-r, both modulo N.
func (b *Board) Move(p Parity, s Set, position int) Set {
	if position == 0 {
		return s
	}
	s = b.turned(p, s, position>>1)
	if position&1 == 0 {
		return s
	}
	if p == Odd {
		s = b.turned(p, s, 1)
	}
	return b.reversed(p, s)
}

// Changed returns the colour whose shape changed in the step to a position, given the row set there.
func (b *Board) Changed(lead, partner Set, position int) Colour {
	stayed := partner & 1 // row 0
	if position&1 == 1 {
		stayed = lead >> (b.Side(Odd) - 1) // row N-1
	}
	if stayed == 1 {
		return White
	}
	return Black
}

// turned rotates the bits of a set upwards.
func (b *Board) turned(p Parity, s Set, by int) Set {
	side := b.Side(p)
	wide := uint32(s) << ((by%side + side) % side)
	return Set(wide|wide>>side) & b.All(p)
}

// findBracelets returns the bracelet of every set: the least number that rotation and reversal
// make of it. That is a rank which no flip, shift or mirror changes, in the rows or in the columns.
func (b *Board) findBracelets() []Set {
	bracelets := make([]Set, int(b.All(Even))+1)
	// The sets come in ascending order, so the first of a bracelet that we meet is its least.
	for least := Set(1); least <= b.All(Even); least++ {
		if bracelets[least] != 0 {
			continue
		}
		for position := range b.N {
			bracelets[b.Move(Even, least, position)] = least
		}
	}
	return bracelets
}

// paths returns the paths that have each lead of the class once, in order of rank.
// If the colours have as many queens, they have either a lead or its complement.
func (c *Class) paths() (paths []Path) {
	for lead := range c.All(Odd) + 1 {
		if lead.Size() != c.Queens[Odd] || c.rank(Odd, lead) != int(lead) {
			continue
		}
		for chain := c.chain(lead); chain.Len() > 0; {
			first := chain
			first.To = c.cut(chain)
			paths = append(paths, c.centred(first))
			chain.From = first.To + 1
		}
	}
	return paths
}

// chain returns the one long path that has all leads of a rank, given the least of them.
// It goes up from position -1 for as long as it finds new leads, and then down.
func (c *Class) chain(least Set) Path {
	seen := map[Set]bool{}
	isNew := func(position int) bool {
		lead := c.Move(Odd, least, position)
		lead = min(lead, c.image(Odd, lead))
		before := seen[lead]
		seen[lead] = true
		return !before
	}
	chain := Path{least, -1, -2}
	for isNew(chain.To + 1) {
		chain.To++
	}
	for isNew(chain.From - 1) {
		chain.From--
	}
	return chain
}

// cut returns the last position of a chain's first path. After a cut both colours
// are counted, so it is best made where white, which has more queens, changes anyway.
// That depends on the lead alone only after an even position.
func (c *Class) cut(chain Path) int {
	if chain.Len() <= longestPath {
		return chain.To
	}
	latest := (chain.From + longestPath - 1) &^ 1
	for last := latest; last > chain.From && !c.balanced(); last -= 2 {
		if c.Changed(c.Move(Odd, chain.Lead, last+1), 0, last+1) == White {
			return last
		}
	}
	return latest
}

// centred numbers a path's positions anew, so that 0 and 1 are in its middle.
// The partners of a run then differ only in outer rows, all along the path.
func (c *Class) centred(p Path) Path {
	middle := (p.From + p.To + 1) >> 2 << 1
	return Path{c.Move(Odd, p.Lead, middle), p.From - middle, p.To - middle}
}

// flipped returns the path with the same leads in the opposite order. With a run,
// it has the row sets that the path itself would have with the run's reversal.
func (c *Class) flipped(p Path) Path { return Path{c.Move(Odd, p.Lead, 1), 1 - p.To, 1 - p.From} }

// runsOfShapes returns one of each run and its reversal. That one takes the paths of
// both, so that twice as many units can use what a worker has prepared for its partners.
func (c *Class) runsOfShapes(runs [][]Set) (kept []*Run) {
	paths := c.paths()
	var both []Path
	for _, path := range paths {
		both = append(both, path, c.flipped(path))
	}
	for _, partners := range runs {
		inner, reversed := c.innerRows(partners[0]), c.innerRows(c.reversed(Even, partners[0]))
		if inner < reversed {
			kept = append(kept, c.newRun(partners, both))
		} else if inner == reversed {
			kept = append(kept, c.newRun(partners, paths))
		}
	}
	return kept
}
