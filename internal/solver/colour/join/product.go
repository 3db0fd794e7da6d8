package join

import (
	"errors"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

var errOverflow = errors.New("a unit's count is too large to add up exactly")

// A product multiplies the counts of the two colours, cell by cell, and adds them up for a unit.
//
// Each colour hands in its counts a strip at a time, with a column for each of
// its lanes' column sets. White's lanes have the odd columns and black's the even
// ones, so white's strips are turned over and kept. Black's are multiplied by them.
type product struct {
	*Kernels
	cells bycolour.Cells
	// weights has the weights along a row of black's: for an ordinary row, and for a tie.
	weights [2][]uint16
	// white has each partner's white counts: a row for each set of odd columns.
	white       []counts
	whiteStride int

	total      uint64
	overflowed bool

	// The operands are fields, because kernels take their addresses, and locals would move to the heap.
	a, b Matrix
}

// begin starts a unit that has the given cells.
func (p *product) begin(cells bycolour.Cells) {
	p.cells, p.total, p.overflowed = cells, 0, false
	p.whiteStride = roundUp(cells.Kept[bycolour.Even], p.CellStep)
	for kind, odd := range [2]int{-1, cells.Kept[bycolour.Odd]} {
		weights := resize(p.weights[kind], p.whiteStride)
		clear(weights)
		for even := range cells.Kept[bycolour.Even] {
			weights[even] = uint16(cells.Weight(even, odd))
		}
		p.weights[kind] = weights
	}
}

// beginBatch makes room for the white counts of each partner that has a weight.
func (p *product) beginBatch(weights []uint64) {
	p.a, p.b = Matrix{}, Matrix{} // they would keep an outgrown buffer alive
	p.white = atLeast(p.white, len(weights))
	for partner, weight := range weights {
		if weight > 0 {
			p.white[partner].resize(roundUp(p.cells.Kept[bycolour.Odd], p.CellStep) * p.whiteStride)
		}
	}
}

// take is a job's handIn.
func (p *product) take(j *job, partner int, strip view) {
	s, white := j.probes.side, view{&p.white[partner], 0, p.whiteStride}
	width := min(s.stripPlaces, roundUp(p.cells.Kept[s.lanes.cols], p.CellStep)-j.firstPlace)
	if s.lanes.colour == bycolour.White {
		p.turn(white.from(j.firstPlace, 0), strip, width)
		return
	}
	firstTie := p.cells.Ordinary[bycolour.Odd]
	bounds := [3]int{0, firstTie, p.cells.Kept[bycolour.Odd]}
	for kind, weights := range p.weights {
		if from, to := bounds[kind], bounds[kind+1]; from < to {
			sum := p.dot(white.from(from, j.firstPlace), strip.from(from, 0), to-from, weights[j.firstPlace:][:width])
			beyond, weighted := bits.Mul64(sum, j.weights[partner])
			p.overflowed = p.overflowed || beyond != 0
			p.total = p.add(p.total, weighted)
		}
	}
}

// turn transposes a strip into white's counts.
func (p *product) turn(white, strip view, width int) {
	p.a, p.b = white.matrix(), strip.matrix()
	p.Turn(&p.a, &p.b, p.whiteStride, width)
	if len(strip.carried) == 0 {
		return
	}
	white.widen()
	for j := range width {
		for i := range p.whiteStride {
			white.carried[white.index(j, i)] = strip.carried[strip.index(i, j)]
		}
	}
}

// dot is the DotKernel, for counts that may have been carried. Such cells take far longer to count than to multiply, so they need no vectors.
func (p *product) dot(a, b view, rows int, weights []uint16) (sum uint64) {
	if len(a.carried) == 0 && len(b.carried) == 0 {
		p.a, p.b = a.matrix(), b.matrix()
		return p.Dot(&p.a, &p.b, rows, weights)
	}
	for i := range rows {
		for j, weight := range weights {
			x, y := a.at(a.index(i, j)), b.at(b.index(i, j))
			p.overflowed = p.overflowed || max(x, y) >= maxCarried
			sum = p.add(sum, x*y*uint64(weight))
		}
	}
	return sum
}

func (p *product) add(a, b uint64) uint64 {
	sum, carry := bits.Add64(a, b, 0)
	p.overflowed = p.overflowed || carry != 0
	return sum
}
