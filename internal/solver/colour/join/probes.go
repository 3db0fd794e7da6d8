package join

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A probeLister finds partners' placements by backtracking, and writes the
// recipe for the rows of the table that they need.
//
// A placement's queens are dealt into a few bunches. Each bunch has one row,
// which marks the lanes that leave all its squares open, and many placements
// share it. That row is the AND of two others: the row of the bunch without its
// last queen, and the row of that queen's square.
type probeLister struct {
	ctx     context.Context
	words   int // in a row of the table
	lattice *lattice
	places  []int16
	allowed []bycolour.Set

	recipe recipe
	// grown has the number of the row for a bunch with one more queen, by the
	// bunch's row and the queen's square, or 0 if there is none yet.
	grown   []uint16
	entries []int // the indices in grown that are set

	// startsBunch has bit i set if a new bunch starts with i rows left.
	startsBunch   uint32
	partner       uint16
	found, sorted []placement
	counts        []uint32 // of the found placements, by column set
	seen          []uint64 // a bit for each column set with a count
}

// A recipe makes the rows of the table from the lines of a block.
type recipe struct {
	squares []Pair // each names two lines
	bunches []Pair // each names two rows of the table
}

// The numbers of the table's rows.
const (
	// openRow is for a bunch without queens. Its recipe is the first of the squares.
	openRow = 0
	// emptyRow is never written. Padding probes it. It leaves room for the squares of any rows.
	emptyRow = 1 + maxSide*maxSide
	// firstBunchRow is the first for a bunch of two or more queens.
	firstBunchRow = emptyRow + 1
)

// A placement is a partner's queens.
type placement struct {
	rows    uint64 // the number of each bunch's row, in 16 bits each
	place   uint16 // of its column set
	partner uint16 // its place in the batch
}

// row returns the name of the i-th bunch's row.
func (l *probeLister) row(p placement, i int) uint16 {
	return uint16(p.rows>>(16*i)) * uint16(l.words)
}

// begin prepares to list placements on a side's lattice of probes.
func (l *probeLister) begin(ctx context.Context, s *side, words int) {
	l.ctx, l.words, l.lattice, l.places = ctx, words, s.probes, s.probePlaces
	l.allowed = s.probeColumns
	l.counts = resize(l.counts, s.probeSets)
	l.seen = resize(l.seen, s.probeSets/64+1)
	clear(l.counts)
	clear(l.seen)
}

// reset starts a new recipe, without placements.
func (l *probeLister) reset() {
	for _, entry := range l.entries {
		l.grown[entry] = 0
	}
	l.entries, l.found = l.entries[:0], l.found[:0]
	l.recipe.squares = append(l.recipe.squares[:0], Pair{anyLine, anyLine})
	l.recipe.bunches = l.recipe.bunches[:0]
}

// list finds the ways to add a queen on each of the rows, dealt evenly into the given number of bunches.
func (l *probeLister) list(partner int, queens partial, rows []uint8, bunches int) {
	l.partner, l.startsBunch = uint16(partner), 0
	for bunch := range bunches {
		l.startsBunch |= 1 << (len(rows) * (bunch + 1) / bunches)
	}
	if len(rows) == 0 {
		l.add(queens.cols, openRow)
	} else {
		l.place(rows, queens, openRow)
	}
}

func (l *probeLister) place(rows []uint8, queens partial, bunches uint64) {
	if len(rows) >= longSearch && l.ctx.Err() != nil {
		return
	}
	if l.startsBunch>>len(rows)&1 == 1 {
		bunches <<= 16
	}
	row, bunch := rows[0], uint16(bunches)
	for free := queens.free(row, l.allowed[queens.cols]); free != 0; free &= free - 1 {
		bit := free & -free
		grown := bunches&^0xffff | uint64(l.grow(bunch, int(row)*maxSide+column(bit)))
		if len(rows) == 1 {
			l.add(queens.cols|bit, grown)
		} else {
			l.place(rows[1:], queens.with(row, bit), grown)
		}
	}
}

func (l *probeLister) add(cols uint32, bunches uint64) {
	place := uint16(l.places[cols])
	l.found = append(l.found, placement{bunches, place, l.partner})
	l.counts[place]++
	l.seen[place/64] |= 1 << (place % 64)
}

// grow returns the number of the row for a bunch and one more square.
func (l *probeLister) grow(bunch uint16, square int) uint16 {
	entry := int(bunch)*maxSide*maxSide + square
	if entry >= len(l.grown) || l.grown[entry] == 0 {
		l.addRow(bunch, square, entry)
	}
	return l.grown[entry]
}

func (l *probeLister) addRow(bunch uint16, square, entry int) {
	names := func(a, b uint16) Pair { return Pair{a * uint16(l.words), b * uint16(l.words)} }
	var number int
	if bunch == openRow {
		lines := l.lattice.lines[square/maxSide][square%maxSide]
		number = len(l.recipe.squares)
		l.recipe.squares = append(l.recipe.squares, names(uint16(lines[0]), uint16(lines[1])))
	} else {
		number = firstBunchRow + len(l.recipe.bunches)
		l.recipe.bunches = append(l.recipe.bunches, names(bunch, l.grow(openRow, square)))
	}
	if number*l.words >= 1<<16 {
		panic("colour: the tuning asks for more rows than a table has") // a wrapped name would give a wrong count
	}
	if entry >= len(l.grown) {
		l.grown = append(l.grown, make([]uint16, entry+1-len(l.grown))...)
	}
	l.grown[entry] = uint16(number)
	l.entries = append(l.entries, entry)
}

// inOrder returns the placements since the last reset, in order of their column
// sets. It is a counting sort that visits only the sets that have any.
func (l *probeLister) inOrder() []placement {
	var next uint32
	for word, seen := range l.seen {
		for ; seen != 0; seen &= seen - 1 {
			count := &l.counts[64*word+bits.TrailingZeros64(seen)]
			*count, next = next, next+*count
		}
	}
	l.sorted = resize(l.sorted, len(l.found))
	for _, p := range l.found {
		l.sorted[l.counts[p.place]] = p
		l.counts[p.place]++
	}
	for _, p := range l.found {
		l.counts[p.place] = 0
	}
	clear(l.seen)
	return l.sorted
}
