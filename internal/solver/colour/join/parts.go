package join

// A tail's rows are dealt into two parts. Each way to fill a part gets
// a mask in the table, of the keys that leave all its squares open. Many tails
// share that mask, and a tail is only the names of its parts' masks.

// A recipe makes the masks of the table from the masks of a block's diagonals.
type recipe struct {
	squares []Pair // each names the two diagonals of a square
	parts   []Pair // each names a part without its last queen, and that queen's square
}

// The numbers of the table's masks. Mask 0 is never written, so a probe whose names are 0 serves as padding.
const (
	// openMask is for a part without queens. It is the first of the squares in a recipe.
	openMask = 1
	// firstPartMask is the first for two or more queens. It leaves room for all squares.
	firstPartMask = openMask + 1 + maxSide*maxSide
)

// A filling is one way to put queens on the rows of a part.
type filling struct {
	columns uint32 // of its queens: four bits each, and the last row's lowest
	fields  uint32 // the low fields of a tail that ends with this filling
}

// takenBy has a bit for each of up to 64 fillings, in the word of each column and diagonal that it takes.
type takenBy struct {
	cols       [maxSide]uint64
	diag, anti [2 * maxSide]uint64
}

// slice adds the fillings of some rows.
func (t *takenBy) slice(fillings []filling, rows []uint8) {
	for i, row := range rows {
		shift := 4 * (len(rows) - 1 - i) & 31
		for bit, f := range fillings {
			col := uint8(f.columns>>shift) & (maxSide - 1)
			t.cols[col] |= 1 << (bit & 63)
			t.diag[(col-row)%(2*maxSide)] |= 1 << (bit & 63)
			t.anti[(col+row)%(2*maxSide)] |= 1 << (bit & 63)
		}
	}
}

// attackers returns those that attack a filling of other rows.
func (t *takenBy) attackers(f filling, rows []uint8) (all uint64) {
	for i := len(rows) - 1; i >= 0; i-- {
		col := uint8(f.columns) & (maxSide - 1)
		all |= t.cols[col] | t.diag[(col-rows[i])%(2*maxSide)] | t.anti[(col+rows[i])%(2*maxSide)]
		f.columns >>= 4
	}
	return all
}

// A part is some rows of a tail, and their fillings beside one stem.
type part struct {
	rows     []uint8
	from, to int // in tailLister.fillings
}

// partOf returns the part with the given rows. If it is new, its masks are added to the recipe.
func (l *tailLister) partOf(rows []uint8) part {
	for _, p := range l.parts {
		if string(p.rows) == string(rows) {
			return p
		}
	}
	from := len(l.fillings)
	open := l.nameOf(openMask)
	if len(rows) == 0 {
		l.fillings = append(l.fillings, filling{0, uint32(open)<<16 | l.stem.cols})
	} else {
		l.fill(rows, l.stem, 0, open)
	}
	if (firstPartMask+len(l.recipe.parts))*l.words > 1<<16 {
		panic("join: the tuning asks for more masks than a table has") // a wrapped name would give a wrong count
	}
	p := part{rows, from, len(l.fillings)}
	l.parts = append(l.parts, p)
	return p
}

// nameOf returns the name of a mask, given its number.
func (l *tailLister) nameOf(mask int) uint16 { return uint16(mask * l.words) }

// fill adds a queen on each of the rows, in every way. The earlier queens of the part have the given columns and mask.
func (l *tailLister) fill(rows []uint8, queens partial, columns uint32, mask uint16) {
	row := rows[0] & (maxSide - 1)
	for free := queens.free(row, l.probes.allowed[queens.cols]); free != 0; free &= free - 1 {
		bit := free & -free
		name := l.named[row][column(bit)]
		if name == 0 {
			name = l.nameSquare(row, column(bit))
		}
		if queens.cols != l.stem.cols {
			l.recipe.parts = append(l.recipe.parts, Pair{mask, name})
			name = l.nameOf(firstPartMask + len(l.recipe.parts) - 1)
		}
		moreColumns := columns<<4 | uint32(column(bit))
		if len(rows) == 1 {
			l.fillings = append(l.fillings, filling{moreColumns, uint32(name)<<16 | queens.cols | bit})
		} else {
			l.fill(rows[1:], queens.with(row, bit), moreColumns, name)
		}
	}
}

// nameSquare adds a square's mask to the recipe.
func (l *tailLister) nameSquare(row uint8, col int) uint16 {
	both := l.probes.side.probes.diagonals[row][col]
	l.named[row][col] = l.nameOf(openMask + len(l.recipe.squares))
	l.recipe.squares = append(l.recipe.squares, Pair{l.nameOf(int(both[0])), l.nameOf(int(both[1]))})
	return l.named[row][col]
}
