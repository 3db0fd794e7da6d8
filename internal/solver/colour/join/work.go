package join

import (
	"context"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// countWork counts a board with the rung's kernels wrapped to add up their
// work, so the timed kernels carry no counters.
func (r Rung) countWork(ctx context.Context, n int) (unit.Work, error) {
	var sieved, blocks, masks, tallied, drained, passes, matched, recorded uint64
	own, counting := r.Kernels, *r.Kernels
	countingSieve := func(sieve SieveKernel) SieveKernel {
		return func(dst, keys []uint64, need uint64) int {
			sieved += uint64(len(keys))
			return sieve(dst, keys, need)
		}
	}
	counting.Sieve, counting.SieveOctets = countingSieve(own.Sieve), countingSieve(own.SieveOctets)
	counting.Slice = func(masks, keys []uint64) {
		blocks++
		own.Slice(masks, keys)
	}
	counting.Combine = func(dst, src []uint64, pairs []Pair) {
		masks += uint64(len(pairs))
		own.Combine(dst, src, pairs)
	}
	counting.Tally = func(tile []uint64, table *Table, groups []Group) {
		tallied += uint64(len(groups) * GroupProbes)
		own.Tally(tile, table, groups)
	}
	counting.Drain = func(matrix []uint16, starts []uint32, tile []uint64, route *Route) bool {
		drained += uint64(len(starts))
		passes += uint64(len(starts) * len(route.Passes))
		return own.Drain(matrix, starts, tile, route)
	}
	counting.Match = func(words *Words, hits []uint16, table *Table, probes []Probe) int {
		matched += uint64(len(probes))
		count := own.Match(words, hits, table, probes)
		for _, hit := range hits[:count] {
			recorded += uint64(bits.OnesCount64(words[hit]))
		}
		return count
	}
	_, err := Rung{Kernels: &counting, SharesShapes: r.SharesShapes}.split(n).Sum(ctx)
	return unit.Work{Tallies: &unit.Tallies{
		Method: "Joining lattices",
		Note:   "A probe meets a block of hundreds of keys. A wider block means fewer probes. Most matches are counted in bulk, and the rest recorded one by one.",
		Item:   "probe",
		Figures: []unit.Figure{
			{Key: "probes", Label: "probes", Value: tallied + matched},
			{Key: "tallied_probes", Value: tallied},
			{Key: "blocks", Label: "blocks", Value: blocks},
			{Key: "combined_rows", Value: masks},
			{Key: "drained_rows", Value: drained},
			{Key: "drain_passes", Value: passes},
			{Key: "sieved_lanes", Value: sieved},
			{Key: "recorded_matches", Label: "matches recorded", Value: recorded},
		},
	}}, err
}
