package colourslice

import (
	"iter"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver chooses which rows have
// their queen on a white square, and hands each such row set to countRowSet.
var Rung = bycolour.Rung{CountRowSet: countRowSet}

// countRowSet counts the solutions in which each colour has the given rows.
//
// A cell says which columns have a white queen; the others have a black one.
// Within a cell no white queen can attack a black one, so every way to place the
// white queens goes with every way to place the black ones. A cell's weight is
// the number of its images, turned or mirrored, that it is counted for.
func countRowSet(white, black *bycolour.Queens, weights []uint8) uint64 {
	join(white, bycolour.White)
	join(black, bycolour.Black)
	var count uint64
	for cell, weight := range weights {
		count += white.Ways[cell] * black.Ways[cell] * uint64(weight)
	}
	return count
}

const (
	// blockKeys is the number of keys in a block: one for each bit of a word.
	blockKeys = 64
	// maxProbes bounds the memory. A lattice of a large board has millions of placements.
	maxProbes = 1 << 16
)

// join finds every way to place one colour's queens, and adds 1 to its cell.
// Each way is a key, which fills the odd rows, with a probe that fills the even rows and fits it.
func join(queens *bycolour.Queens, colour bycolour.Colour) {
	odd, even := newLattice(queens, colour, bycolour.Odd), newLattice(queens, colour, bycolour.Even)
	for probes := range even.list(maxProbes) {
		for keys := range odd.list(blockKeys) {
			if queens.Stopped() {
				return
			}
			slice(keys).count(queens.Ways, probes)
		}
	}
}

// A placement has a queen in each row of a lattice, and none attacks another.
type placement struct {
	diag, anti uint64 // as in colour, a queen has the bits col-row+32 and col+row
	offset     int    // a key's and a probe's add up to the index of their cell
}

// A block is some keys, bit-sliced. A placement has a bit for each diagonal;
// a block has a word for each diagonal, with a bit for each key that holds it.
type block struct {
	keys       []placement
	diag, anti [64]uint64
}

// slice turns the keys sideways: bit d of key i becomes bit i of word d.
func slice(keys []placement) *block {
	b := &block{keys: keys}
	for i, key := range keys {
		// Visit the 1 bits of both masks. Each queen has one in each, so they run out together.
		for diag, anti := key.diag, key.anti; diag != 0; diag, anti = diag&(diag-1), anti&(anti-1) {
			b.diag[bits.TrailingZeros64(diag)] |= 1 << i
			b.anti[bits.TrailingZeros64(anti)] |= 1 << i
		}
	}
	return b
}

// count adds 1 to the cell of each key and probe that share no diagonal.
func (b *block) count(ways []uint64, probes []placement) {
	all := uint64(1)<<len(b.keys) - 1 // a bit for each key
	for _, probe := range probes {
		// This is the idea: the loop tests 64 keys at the cost of one.
		var clashes uint64
		for diag, anti := probe.diag, probe.anti; diag != 0; diag, anti = diag&(diag-1), anti&(anti-1) {
			clashes |= b.diag[bits.TrailingZeros64(diag)] | b.anti[bits.TrailingZeros64(anti)]
		}
		for fits := all &^ clashes; fits != 0; fits &= fits - 1 {
			key := &b.keys[bits.TrailingZeros64(fits)]
			ways[key.offset+probe.offset]++
		}
	}
}

// A lattice is one colour's squares in its odd rows, or in its even ones.
type lattice struct {
	queens  *bycolour.Queens
	rows    []bycolour.Row
	columns bycolour.Parity
}

func newLattice(queens *bycolour.Queens, colour bycolour.Colour, rows bycolour.Parity) *lattice {
	l := &lattice{queens: queens, columns: colour.Columns(rows)}
	for _, row := range queens.Rows {
		if bycolour.Parity(row.Number%2) == rows {
			l.rows = append(l.rows, row)
		}
	}
	return l
}

// list yields the lattice's placements, at most limit at a time.
func (l *lattice) list(limit int) iter.Seq[[]placement] {
	return func(yield func([]placement) bool) {
		var found []placement
		finished := l.search(l.rows, 0, 0, 0, func(p placement) bool {
			if len(found) == limit {
				if !yield(found) {
					return false
				}
				found = found[:0]
			}
			found = append(found, p)
			return true
		})
		if finished && len(found) > 0 {
			yield(found)
		}
	}
}

// search works as it does in colour, but on about half as many rows. It calls visit for
// each placement whose columns symmetry does not leave out, and stops if visit returns false.
func (l *lattice) search(rows []bycolour.Row, cols uint32, diag, anti uint64, visit func(placement) bool) bool {
	if len(rows) == 0 {
		offset, counts := l.queens.Offset(l.columns, cols)
		return !counts || visit(placement{diag, anti, offset})
	}
	if len(rows) >= longSearch && l.queens.Stopped() {
		return false
	}
	// A row's number is below 32. Saying so spares the code that Go adds for a longer shift.
	row := rows[0].Number & 31
	attacked := cols | uint32(diag>>(32-row)) | uint32(anti>>row)
	for free := rows[0].Squares &^ attacked; free != 0; free &= free - 1 {
		bit := free & -free
		if !l.search(rows[1:], cols|bit, diag|uint64(bit)<<(32-row), anti|uint64(bit)<<row, visit) {
			return false
		}
	}
	return true
}

// longSearch is the number of rows from which a search may take a noticeable time.
const longSearch = 8
