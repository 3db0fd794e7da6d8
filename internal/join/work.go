package join

import "context"

// Work is what a count does. It depends on the size alone, never on the machine or the kernels' language.
type Work struct {
	Units      int    `json:"units"`
	Tried      uint64 `json:"quadrant_pairs"` // pairs of quadrant placements that were tested
	HalfBoards uint64 `json:"half_boards"`    // those that fitted
	Pairs      uint64 `json:"pairs"`          // tops times bottoms, over all units
	Blocks     uint64 `json:"blocks"`         // bit-sliced
	Probes     uint64 `json:"probes"`         // meetings of one key with one block
}

// CountWork counts a board with a rung's kernels wrapped to add up their work,
// so the timed kernels carry no counters. Halves must fit one chunk, as they do up to N=22.
func CountWork(ctx context.Context, rung string, n int) (Work, error) {
	kernels := kernelsOf[rung]
	var work Work
	var found [2]uint64 // the unit's tops and bottoms
	pair := func(side int) PairKernel {
		return func(dst []uint64, few, many *Placements, shares []Share, add, avoid uint64) int {
			for _, s := range shares {
				work.Tried += uint64(few.Start[s.Few+1]-few.Start[s.Few]) * uint64(many.Start[s.Many+1]-many.Start[s.Many])
			}
			kept := kernels.Pair(dst, few, many, shares, add, avoid)
			found[side] += uint64(kept)
			return kept
		}
	}
	counting := &Kernels{Probe: map[Shape]ProbeKernel{}, Slice: func(plane *Plane, keys []uint64, groups *Groups) {
		work.Blocks++
		kernels.Slice(plane, keys, groups)
	}}
	for shape, probe := range kernels.Probe {
		counting.Probe[shape] = func(block *Block, keys []uint64, ranges []Range, groups *Groups) uint64 {
			for _, r := range ranges {
				work.Probes += uint64(r.To - r.From)
			}
			return probe(block, keys, ranges, groups)
		}
	}

	w, units := newWorker(newBoard(n), counting, tuningFor(n)), columnSets(n)
	w.tops.pair, w.bottoms.pair = pair(0), pair(1)
	for _, u := range units {
		found = [2]uint64{}
		if _, err := w.count(ctx, u); err != nil {
			return Work{}, err
		}
		work.Units++
		work.HalfBoards += found[0] + found[1]
		work.Pairs += found[0] * found[1]
	}
	return work, nil
}
