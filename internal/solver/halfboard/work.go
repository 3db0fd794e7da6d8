package halfboard

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// countWork counts a board with the rung's kernels wrapped to add up their work,
// so the timed kernels carry no counters. Halves must fit one chunk, as they do up to N=22.
// The work depends on the size alone, never on the machine or the kernels' language.
func (r Rung) countWork(ctx context.Context, n int) (unit.Work, error) {
	kernels := r.Kernels
	var quadrantPairs, halfBoards, pairs, blocks, probes uint64
	var found [2]uint64 // the unit's tops and bottoms
	pair := func(side int) PairKernel {
		return func(dst []uint64, few, many *Placements, shares []Share, add, avoid uint64) int {
			for _, s := range shares {
				quadrantPairs += uint64(few.Start[s.Few+1]-few.Start[s.Few]) * uint64(many.Start[s.Many+1]-many.Start[s.Many])
			}
			kept := kernels.Pair(dst, few, many, shares, add, avoid)
			found[side] += uint64(kept)
			return kept
		}
	}
	counting := *kernels
	counting.Slice = func(plane *Plane, keys []uint64, groups *Groups) {
		blocks++
		kernels.Slice(plane, keys, groups)
	}
	counting.NewProbe = func(shape Shape) ProbeKernel {
		probe := kernels.NewProbe(shape)
		return func(block *Block, keys []uint64, ranges []Range, groups *Groups) uint64 {
			for _, r := range ranges {
				probes += uint64(r.To - r.From)
			}
			return probe(block, keys, ranges, groups)
		}
	}

	w, units := newWorker(newBoard(n), &counting, tuningFor(n)), columnSets(n)
	w.tops.pair, w.bottoms.pair = pair(0), pair(1)
	for _, u := range units {
		found = [2]uint64{}
		if _, err := w.count(ctx, u); err != nil {
			return unit.Work{}, err
		}
		halfBoards += found[0] + found[1]
		pairs += found[0] * found[1]
	}
	return unit.Work{Tallies: &unit.Tallies{
		Method: "Joining half boards",
		Note:   "A pair is a top and a bottom on matching columns. One probe settles up to 256 pairs, and most need none.",
		Item:   "half board",
		Figures: []unit.Figure{
			{Key: "units", Value: uint64(len(units))},
			{Key: "quadrant_pairs", Value: quadrantPairs},
			{Key: "half_boards", Label: "half boards", Value: halfBoards},
			{Key: "pairs", Label: "pairs", Value: pairs},
			{Key: "blocks", Value: blocks},
			{Key: "probes", Label: "probes", Value: probes},
		},
	}}, nil
}
