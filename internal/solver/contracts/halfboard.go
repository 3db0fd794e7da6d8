package contracts

import (
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/halfboard"
)

// sparseKeys returns keys that often fit each other. The spare capacity holds
// keys that fit everything, so a kernel that counts them is caught.
func sparseKeys(random *rand.Rand, length, spare int) []uint64 {
	keys := make([]uint64, length, length+spare)
	for i := range keys {
		keys[i] = random.Uint64() & random.Uint64() & random.Uint64()
	}
	return keys
}

// threeLists returns placements with three lists, the longest first and the last perhaps empty.
func threeLists(random *rand.Rand, longest, spare int) *halfboard.Placements {
	p := &halfboard.Placements{Start: []uint32{0}}
	for i := range 3 {
		p.Start = append(p.Start, p.Start[i]+uint32(max(longest-i, 0)))
	}
	p.Keys = sparseKeys(random, int(p.Start[3]), spare)
	return p
}

// pair tries lists of every length up to a few vectors.
func (c *checker) pair(k *halfboard.Kernels) {
	for many := range 34 {
		for few := range 10 {
			a, b := threeLists(c.random, few, k.Padding.Pair), threeLists(c.random, many, k.Padding.Pair)
			shares := []halfboard.Share{{Few: 0, Many: 0}, {Few: 1, Many: 2}, {Few: 2, Many: 1}}[:c.random.IntN(4)]
			for _, avoid := range []uint64{0, 1<<c.random.IntN(64) | 1<<63} {
				c.begin("%d by %d keys", few, many)
				c.tryPair(k, a, b, shares, 1<<c.random.IntN(64), avoid)
			}
		}
	}
}

func (c *checker) tryPair(k *halfboard.Kernels, few, many *halfboard.Placements, shares []halfboard.Share, add, avoid uint64) {
	var want []uint64
	room := k.Padding.Pair
	for _, s := range shares {
		for _, a := range few.Keys[few.Start[s.Few]:few.Start[s.Few+1]] {
			for _, b := range many.Keys[many.Start[s.Many]:many.Start[s.Many+1]] {
				room++
				if a&b == 0 && (a|b)&avoid == 0 {
					want = append(want, a|b|add)
				}
			}
		}
	}
	unions := output(c, "dst", make([]uint64, room))
	c.call(func() { unions = unions[:k.Pair(unions, few, many, shares, add, avoid)] })
	slices.Sort(want)
	slices.Sort(unions)
	compare("the sorted dst", unions, want)
}

// sliceAndProbe checks Slice and the probes together, since the two may agree on any order of a row's bits.
// It tries every number of keys in a block, and the fewest and the most probes.
func (c *checker) sliceAndProbe(k *halfboard.Kernels) {
	const edge = 33
	for _, shape := range halfboard.Shapes {
		block, probe, width := new(halfboard.Block), k.NewProbe(shape), shape.Planes*halfboard.RowKeys
		try := func(sliced, probes, bits int) {
			c.begin("the shape %+v, with %d keys and %d probes of %d bits", shape, sliced, probes, bits)
			groups := halfboard.NewGroups(bits, shape.Tables)
			keys := sparseKeys(c.random, sliced, k.Padding.Join)
			for plane := range shape.Planes {
				from := min(plane*halfboard.RowKeys, sliced)
				k.Slice(&block.Planes[plane], keys[from:min(from+halfboard.RowKeys, sliced)], &groups)
			}
			ranges, end := cutRanges(c.random, probes)
			others := sparseKeys(c.random, end, k.Padding.Join)
			returned(probe(block, others, ranges, &groups), fittingPairs(keys, others, ranges, bits))
		}
		widths := shape.Tables*halfboard.MaxGroup + 1
		for sliced := range width + 1 {
			try(sliced, sliced%(2*edge), sliced%widths)
		}
		// With 0 bits every pair fits, which fills the adders.
		for fewer := range edge {
			try(width, halfboard.MaxProbes-fewer, fewer%2*c.random.IntN(widths))
		}
	}
}

// cutRanges returns ranges of the given total length, with gaps between them, and the length of the list they need.
func cutRanges(random *rand.Rand, total int) (ranges []halfboard.Range, end int) {
	for total > 0 {
		from, size := end+random.IntN(3), min(total, 1+random.IntN(40))
		ranges = append(ranges, halfboard.Range{From: uint32(from), To: uint32(from + size)})
		end, total = from+size, total-size
	}
	return ranges, end
}

func fittingPairs(keys, others []uint64, ranges []halfboard.Range, bits int) (count uint64) {
	for _, r := range ranges {
		for _, other := range others[r.From:r.To] {
			other &= 1<<bits - 1
			for _, key := range keys {
				if key&other == 0 {
					count++
				}
			}
		}
	}
	return count
}
