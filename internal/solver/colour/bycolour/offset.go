package bycolour

// Offset returns what the columns of one lattice, all of parity p, add to an
// index in Ways: the offsets of a colour's two lattices add up to its Cell.
// It reports false if symmetry leaves out every cell with these columns.
func (q *Queens) Offset(p Parity, cols uint32) (offset int, counts bool) {
	place := int(q.places[p][everyOther(cols>>p)])
	if place < 0 || place >= q.cells.Kept[p] {
		return 0, false
	}
	if p == Even {
		return 1 + place*q.cells.Kept[Odd], true
	}
	return place, true
}
