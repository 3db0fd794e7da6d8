package join

import (
	"context"
	"errors"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

var errOverflow = errors.New("a unit's count is too large to add up exactly")

// A sum is a unit's count so far.
type sum struct {
	total      uint64
	overflowed bool
}

// add adds a count times its weight.
func (s *sum) add(count, weight uint64) {
	beyond, weighted := bits.Mul64(count, weight)
	total, carry := bits.Add64(s.total, weighted, 0)
	s.total, s.overflowed = total, s.overflowed || beyond != 0 || carry != 0
}

// addProduct adds a cell whose counts may have been carried. Such cells take far longer to count than to multiply, so they need no vectors.
func (s *sum) addProduct(white, black, weight uint64) {
	s.overflowed = s.overflowed || max(white, black) >= maxCarried
	s.add(white*black, weight)
}

// A product multiplies the counts of the two colours, cell by cell, and adds them to a sum.
type product interface {
	// begin starts a unit that has the given cells.
	begin(c *class, cells bycolour.Cells)
	// expect makes room for new counts of one colour, for one partner of the step.
	expect(s *side, partner int)
	// take is a job's handIn.
	take(j *job, partner int, strip view)
	// multiply ends a step, given the weights of its row sets.
	multiply(ctx context.Context, weights []uint64)
}

// A stripProduct multiplies strips while they are in the cache. It serves where no count is used twice.
//
// Each colour hands in its counts a strip at a time, with a column for each of
// its keys' column sets. White's keys have the odd columns and black's the even
// ones, so white's strips are turned over and kept. Black's are multiplied by them.
type stripProduct struct {
	*Kernels
	sum   *sum
	cells bycolour.Cells
	// weights has the weights along a row of black's: for an ordinary row, and for a tie.
	weights [2][]uint16
	// white has each partner's white counts: a row for each set of odd columns.
	white       [maxRunPartners]counts
	whiteStride int

	// The operands are fields, because kernels take their addresses, and locals would move to the heap.
	a, b Matrix
}

func (p *stripProduct) begin(_ *class, cells bycolour.Cells) {
	p.cells = cells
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

func (p *stripProduct) expect(s *side, partner int) {
	if s.keys.colour == bycolour.White {
		p.white[partner].resize(roundUp(p.cells.Kept[bycolour.Odd], p.CellStep) * p.whiteStride)
	}
}

// multiply has nothing left to do.
func (p *stripProduct) multiply(context.Context, []uint64) {}

func (p *stripProduct) take(j *job, partner int, strip view) {
	s, white := j.probes.side, view{&p.white[j.partners[partner]], 0, p.whiteStride}
	width := roundUp(j.places, p.CellStep)
	if s.keys.colour == bycolour.White {
		p.turn(white.from(j.firstPlace, 0), strip, width)
		return
	}
	firstTie := p.cells.Ordinary[bycolour.Odd]
	bounds := [3]int{0, firstTie, p.cells.Kept[bycolour.Odd]}
	for kind, weights := range p.weights {
		if from, to := bounds[kind], bounds[kind+1]; from < to {
			p.dot(white.from(from, j.firstPlace), strip.from(from, 0), to-from, weights[j.firstPlace:][:width], j.weights[partner])
		}
	}
}

// turn transposes a strip into white's counts.
func (p *stripProduct) turn(white, strip view, width int) {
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

// dot adds what a DotKernel returns, times a row set's weight. It also takes counts that have been carried.
func (p *stripProduct) dot(a, b view, rows int, weights []uint16, rowWeight uint64) {
	if len(a.carried) == 0 && len(b.carried) == 0 {
		p.a, p.b = a.matrix(), b.matrix()
		p.sum.add(p.Dot(&p.a, &p.b, rows, weights), rowWeight)
		return
	}
	for i := range rows {
		for j, weight := range weights {
			p.sum.addProduct(a.at(a.index(i, j)), b.at(b.index(i, j)), uint64(weight)*rowWeight)
		}
	}
}
