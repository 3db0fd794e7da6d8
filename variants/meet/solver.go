package meet

import "github.com/nqueens/nqueens/internal/solver/halfboard"

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver lists half boards and
// joins them, with these kernels as its hot loops. The probes are in probes.go.
var Rung = halfboard.Rung{Kernels: &halfboard.Kernels{Pair: pair, Slice: slice, NewProbe: newProbe}}

// newProbe needs no scratch memory, so all workers get the same function.
func newProbe(shape halfboard.Shape) halfboard.ProbeKernel { return probes[shape] }

// pair builds half boards from quadrants, as halfboard.PairKernel describes. Few
// pairs survive, and unpredictably, so each is stored and the index says if it is kept.
func pair(dst []uint64, few, many *halfboard.Placements, shares []halfboard.Share, add, avoid uint64) int {
	kept := 0
	for _, share := range shares {
		others := many.Keys[many.Start[share.Many]:many.Start[share.Many+1]]
		for _, key := range few.Keys[few.Start[share.Few]:few.Start[share.Few+1]] {
			if key&avoid != 0 {
				continue
			}
			taken, result := key|avoid, key|add
			for _, other := range others {
				dst[kept] = result | other
				fits := 0
				if taken&other == 0 {
					fits = 1 // compiles to a flag, not a branch
				}
				kept += fits
			}
		}
	}
	return kept
}

// slice fills a plane's tables, as halfboard.SliceKernel describes.
func slice(plane *halfboard.Plane, keys []uint64, groups *halfboard.Groups) {
	var present halfboard.Row // the bits that stand for a key
	for word := 0; len(keys) > 0; word++ {
		var matrix [64]uint64
		count := copy(matrix[:], keys)
		keys = keys[count:]
		present[word] = 1<<count - 1
		transpose(&matrix, int(groups.Bits))
		for d := range groups.Bits {
			plane.Holders[d][word] = matrix[d]
		}
	}
	// Each diagonal doubles a table: the rows so far, less the keys that hold it.
	for t := range groups.Tables {
		table := &plane.Tables[t]
		table[0] = present
		for i := range groups.Size[t] {
			held := plane.Holders[groups.First[t]+i]
			without, with := table[:1<<i], table[1<<i:][:1<<i]
			for x := range with {
				from, to := &without[x], &with[x]
				to[0], to[1], to[2], to[3] = from[0]&^held[0], from[1]&^held[1], from[2]&^held[2], from[3]&^held[3]
			}
		}
	}
}
