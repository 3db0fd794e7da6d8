package join

import (
	"slices"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// On a small board a cell is counted so quickly that its two lookups would take a third of
// the time. So black's table is folded: each of its counts is added, times its cell's weight,
// at the index that white has for that cell. The product is then a plain dot product with
// white's table, which the DotKernel does in vectors. A folded table serves for as long as
// black keeps its shape, so about half of all row sets need no lookup at all.

// maxFoldedN is the largest board that is folded. On larger ones too many sums would pass MaxCell.
const maxFoldedN = 24

// foldWidth is the length of a row, when a table is given to the DotKernel as a matrix.
const foldWidth = 256

var foldWeights = slices.Repeat([]uint16{1}, foldWidth)

// allPairs returns a function that looks up all cells of a class, when it is first called.
// They are in order of the higher rank of their two sets, so a lead counts the first few, and its ties come last.
func (c *class) allPairs() func() []indexPair {
	return sync.OnceValue(func() []indexPair {
		sets := c.Columns[bycolour.Odd]
		pairs := make([]indexPair, 0, len(sets)*len(sets))
		for from := 0; from < len(sets); {
			to := c.CellsOf(sets[from]).Kept[bycolour.Odd]
			pairs = c.lookUp(pairs, span{from, to}, span{0, to})
			pairs = c.lookUp(pairs, span{0, from}, span{from, to})
			from = to
		}
		return pairs
	})
}

// multiplyFolded adds one partner's products to the sum. It reports false, and adds nothing, if a count is too large for the kernel.
func (p *tableProduct) multiplyFolded(partner int, weight uint64) bool {
	white, black, folded := &p.tables[bycolour.White][partner], &p.tables[bycolour.Black][partner], &p.folded[partner]
	if white.large || black.large {
		return false
	}
	s := p.class.sides[bycolour.White]
	cells := roundUp(int(s.layout.rows[s.probeSets.kept(p.cells.Kept[s.probes.cols])]), foldWidth)
	if black.fresh {
		folded.resize(s.layout.cells())
		clear(folded.narrow[:cells])
		ordinary, kept := p.cells.Ordinary[bycolour.Odd], p.cells.Kept[bycolour.Odd]
		pairs := p.class.pairs()[:kept*kept]
		seen := fold(folded.narrow, black.narrow, pairs[:ordinary*ordinary], uint16(p.cells.Weight(-1, -1)))
		seen |= fold(folded.narrow, black.narrow, pairs[ordinary*ordinary:], uint16(p.cells.Weight(kept, kept)))
		black.fresh, folded.large = false, seen > MaxCell
	}
	if folded.large {
		return false
	}
	// Whatever white's table holds outside the lead's cells meets a 0.
	p.a, p.b = Matrix{white.narrow, foldWidth}, Matrix{folded.narrow, foldWidth}
	p.sum.add(p.Dot(&p.a, &p.b, cells/foldWidth, foldWeights), weight)
	return true
}

// fold returns the OR of all sums that it makes. It is not inlined, so that its variables stay in registers.
//
//go:noinline
func fold(folded, black []uint16, pairs []indexPair, weight uint16) (seen uint16) {
	for _, at := range pairs {
		total := folded[at.white] + weight*black[at.black]
		folded[at.white] = total
		seen |= total
	}
	return seen
}
