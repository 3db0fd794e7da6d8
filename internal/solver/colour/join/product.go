package join

import "github.com/nqueens/nqueens/internal/solver/colour/bycolour"

// A product multiplies the counts of the two colours, cell by cell.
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
	white       []uint16
	whiteStride int
	whiteSize   int
	// sums has what each partner has counted so far.
	sums []uint64

	// The strip that is being handed in: its colour, its first place, and their number with padding.
	colour       bycolour.Colour
	first, width int
	// The operands are fields, because kernels take their addresses, and locals would move to the heap.
	a, b Matrix
}

// A span is the places from one up to, but not including, another.
type span struct{ from, to int }

func (p *product) setCells(cells bycolour.Cells) {
	p.cells = cells
	p.whiteStride = roundUp(cells.Kept[bycolour.Even], p.CellStep)
	p.whiteSize = roundUp(cells.Kept[bycolour.Odd], p.CellStep) * p.whiteStride
	for kind, odd := range [2]int{-1, cells.Kept[bycolour.Odd]} {
		weights := resize(p.weights[kind], p.whiteStride)
		clear(weights)
		for even := range cells.Kept[bycolour.Even] {
			weights[even] = uint16(cells.Weight(even, odd))
		}
		p.weights[kind] = weights
	}
}

func (p *product) begin(partners int) {
	p.a, p.b = Matrix{}, Matrix{} // they would keep an outgrown buffer alive
	resizeLarge(&p.white, partners*p.whiteSize)
	p.sums = resize(p.sums, partners)
	clear(p.sums)
}

func (p *product) setStrip(s *side, strip int) {
	p.colour, p.first = s.lanes.colour, strip*s.stripPlaces
	p.width = min(s.stripPlaces, roundUp(p.cells.Kept[s.lanes.cols], p.CellStep)-p.first)
}

// take is a job's handIn.
func (p *product) take(partner int, counts Matrix) {
	white := p.white[partner*p.whiteSize:][:p.whiteSize]
	if p.colour == bycolour.White {
		p.a, p.b = Matrix{white[p.first*p.whiteStride:], p.whiteStride}, counts
		p.Turn(&p.a, &p.b, p.whiteStride, p.width)
		return
	}
	firstTie := p.cells.Ordinary[bycolour.Odd]
	for kind, rows := range [2]span{{0, firstTie}, {firstTie, p.cells.Kept[bycolour.Odd]}} {
		if rows.from < rows.to {
			p.a = Matrix{white[rows.from*p.whiteStride+p.first:], p.whiteStride}
			p.b = Matrix{counts.Counts[rows.from*counts.Stride:], counts.Stride}
			p.sums[partner] += p.Dot(&p.a, &p.b, rows.to-rows.from, p.weights[kind][p.first:][:p.width])
		}
	}
}
