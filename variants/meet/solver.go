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

// pair builds half boards. It tries each key of one quadrant with each key of the
// other, and keeps their union if they share no diagonal. The CPU cannot predict
// which pairs fit, so each is stored, and the index grows only for those that do.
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

// slice stores up to 256 keys in a plane, and fills its tables.
func slice(plane *halfboard.Plane, keys []uint64, groups *halfboard.Groups) {
	// 64 keys are a square of bits. Its transpose has a word for each diagonal, with a bit for each key.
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
	// Row 0 of a table marks every key. Each diagonal of the group then doubles the
	// table: its new rows are the old ones, less the keys that hold that diagonal.
	for t := range groups.Tables {
		table := &plane.Tables[t]
		table[0] = present
		for i := range groups.Size[t] {
			holders := plane.Holders[groups.First[t]+i]
			without, with := table[:1<<i], table[1<<i:][:1<<i]
			for x := range with {
				from, to := &without[x], &with[x]
				to[0], to[1], to[2], to[3] = from[0]&^holders[0], from[1]&^holders[1], from[2]&^holders[2], from[3]&^holders[3]
			}
		}
	}
}
