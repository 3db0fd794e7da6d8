package halfboard

import (
	"context"
	"math/bits"
)

// A joiner counts the pairs of keys, one from each side, that share no diagonal.
//
// One side is cut into blocks and bit-sliced, so that a key of the other, a
// probe, meets a whole block in a few table look-ups. Before that, both sides
// are sorted into buckets by their most used diagonals. The keys of a block
// agree on those, so the block skips every bucket that shares one with it.
type joiner struct {
	tuning
	diagonals int
	slice     SliceKernel
	probe     ProbeKernel
	groups    []Groups // by the number of diagonals that are left to the tables

	block              *Block
	small, large       sorter
	probes, tiedProbes buckets // the small side, sorted
	ranges             []Range
}

func newJoiner(diagonals int, kernels *Kernels, t tuning) joiner {
	j := joiner{tuning: t, diagonals: diagonals, slice: kernels.Slice, probe: kernels.NewProbe(t.Shape), block: new(Block)}
	j.small.padding, j.large.padding = kernels.Padding.Join, kernels.Padding.Join
	j.groups = make([]Groups, min(diagonals, t.Tables*MaxGroup)+1)
	for bits := range j.groups {
		j.groups[bits] = NewGroups(bits, t.Tables)
	}
	return j
}

// width is the number of keys in a full block.
func (j *joiner) width() int { return j.Planes * RowKeys }

// join counts each pair twice, or once if either key is tied.
func (j *joiner) join(ctx context.Context, a, b []uint64) uint64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	// depth is the number of diagonals that choose a bucket. Buckets are uneven, so
	// there are more of them than blocks. depth must also be so large that the
	// tables have room for all the other diagonals.
	depth := bits.Len(uint(len(b)/j.width())) + 1
	depth = min(max(depth, j.diagonals-(len(j.groups)-1)), j.diagonals)
	j.probes, j.tiedProbes = j.small.sort(a, j.diagonals, depth)
	// The larger side is the one to slice: its blocks agree on more diagonals, and so skip more probes.
	sliced, tiedSliced := j.large.sort(b, j.diagonals, depth)
	return j.descend(ctx, node{below: depth}, sliced, 2) + j.descend(ctx, node{below: depth}, tiedSliced, 1)
}

// A node is the neighbouring buckets whose keys agree on their highest diagonals.
type node struct {
	depth, below int  // how many of the buckets' bits are fixed, and how many are not
	held         uint // the fixed bits
}

func (n node) child(bit uint) node { return node{n.depth + 1, n.below - 1, n.held<<1 | bit} }

// descend splits a node of the sliced side until it fits a block, and counts
// its matches: those with untied probes by weight, and the others once.
func (j *joiner) descend(ctx context.Context, n node, sliced buckets, weight uint64) (count uint64) {
	keys := sliced.keys[sliced.start[n.held<<n.below]:sliced.start[(n.held+1)<<n.below]]
	if len(keys) == 0 {
		return 0
	}
	left := j.diagonals - n.depth
	if n.below > 0 && len(keys) > j.width() || left >= len(j.groups) {
		return j.descend(ctx, n.child(0), sliced, weight) + j.descend(ctx, n.child(1), sliced, weight)
	}
	groups := &j.groups[left]
	for len(keys) > 0 && ctx.Err() == nil {
		for plane := range j.Planes {
			size := min(len(keys), RowKeys)
			j.slice(&j.block.Planes[plane], keys[:size], groups)
			keys = keys[size:]
		}
		count += weight*j.probeBlock(n, groups, j.probes) + j.probeBlock(n, groups, j.tiedProbes)
	}
	return count
}

// probeBlock meets the block with every bucket that holds none of the node's diagonals.
func (j *joiner) probeBlock(n node, groups *Groups, probes buckets) (count uint64) {
	if probes.len() == 0 {
		return 0
	}
	// Buckets that differ only below the lowest held diagonal lie side by side, so
	// they are taken as one. allowed has the diagonals that such a bucket may hold.
	merged := min(bits.TrailingZeros(n.held), n.depth)
	allowed, shift := (1<<n.depth-1)&^n.held>>merged, n.below+merged
	ranges, room := j.ranges[:0], uint32(MaxProbes)
	for bucket := uint(0); ; {
		for from, to := probes.start[bucket<<shift], probes.start[(bucket+1)<<shift]; from < to; {
			size := min(to-from, room)
			ranges = append(ranges, Range{from, from + size})
			from += size
			room -= size
			if room == 0 {
				count += j.probe(j.block, probes.keys, ranges, groups)
				ranges, room = ranges[:0], MaxProbes
			}
		}
		bucket = (bucket - allowed) & allowed // the next subset of allowed, and 0 after the last
		if bucket == 0 {
			break
		}
	}
	j.ranges = ranges
	return count + j.probe(j.block, probes.keys, ranges, groups)
}
