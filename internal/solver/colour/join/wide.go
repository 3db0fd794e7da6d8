package join

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// The kernels count a cell in 16 bits, and say when one comes near its limit.
// The row set is then counted again here, in 64 bits, which the whole count fits.

// countWide returns the count of one row set, with each cell times its weight.
func (w *worker) countWide(ctx context.Context, c *class, lead, partner bycolour.Set) uint64 {
	if w.wideWorker == nil {
		w.wideWorker = newWorker(w.Kernels) // w's buffers are still in use
	}
	cells := c.CellsOf(lead)
	white := w.wideWorker.matchWide(ctx, c.sides[bycolour.White], lead, partner, cells)
	black := w.wideWorker.matchWide(ctx, c.sides[bycolour.Black], lead, partner, cells)
	if ctx.Err() != nil {
		return 0
	}
	var total uint64
	for even := range cells.Kept[bycolour.Even] {
		for odd := range cells.Kept[bycolour.Odd] {
			// In the even rows, which give the probes, white has the even columns and black the odd ones.
			total += white.at(even, odd) * black.at(odd, even) * cells.Weight(even, odd)
		}
	}
	return total
}

// wideCounts has a matrix for each strip.
type wideCounts struct {
	strips      [][]uint64
	stripPlaces int
}

func (c wideCounts) at(probePlace, lanePlace int) uint64 {
	return c.strips[lanePlace/c.stripPlaces][probePlace*c.stripPlaces+lanePlace%c.stripPlaces]
}

// matchWide counts one colour of a row set.
func (w *worker) matchWide(ctx context.Context, usual *side, lead, partner bycolour.Set, cells bycolour.Cells) wideCounts {
	s := *usual
	s.tables, s.stemQueens = 0, max(s.probeQueens()-tailQueens, 0)
	w.store.reset()
	programs := w.compile(ctx, &s, []bycolour.Set{partner})
	lanes := &w.lanes[s.lanes.colour]
	w.laneLister.fill(ctx, lanes, &s, lead, cells.Kept[s.lanes.cols])

	counts := wideCounts{stripPlaces: s.stripPlaces}
	j := &job{side: &s, programs: &programs, probeSets: cells.Kept[s.probes.cols], weights: []uint64{1}}
	for strip := 0; strip < s.strips(lanes) && ctx.Err() == nil; strip++ {
		matrix := make([]uint64, j.probeSets*s.stripPlaces)
		w.matcher.eachBlock(ctx, j, s.strip(lanes, strip), func(probes []Probe, keys []uint64) { w.recordWide(matrix, probes, keys) })
		counts.strips = append(counts.strips, matrix)
	}
	return counts
}

// recordWide adds the matches of the block in the table to counts that cannot overflow.
func (s *scratch) recordWide(matrix []uint64, probes []Probe, keys []uint64) {
	for _, probe := range probes {
		for w := range s.words() {
			for fits := s.table[int(probe.A)+w] & s.table[int(probe.B)+w]; fits != 0; fits &= fits - 1 {
				key := keys[64*w+bits.TrailingZeros64(fits)]
				matrix[uint64(probe.Start)+key>>PlaceShift]++
			}
		}
	}
}
