package contracts

import (
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// This file makes up tables, and checks the kernel that fills them.

// A density says how many bits of a word are set.
type density struct {
	name string
	// halvings is how often a word of ones loses a random half of its bits.
	halvings int
	// first is where a table's masks of this density start.
	first int
}

// bandWords is the length of the masks of one density.
const bandWords = 512

// The AND of two sparse words is mostly 0, and that of two thin ones has about one bit.
// The dense masks have the highest names, which a kernel must not take for negative.
var (
	empty     = density{"empty", 64, 0}
	sparse    = density{"sparse", 5, 1 << 12}
	thin      = density{"thin", 3, 1<<15 - bandWords/2}
	full      = density{"full", 0, 3 << 14}
	dense     = density{"dense", 1, 1<<16 - bandWords}
	densities = []density{empty, sparse, thin, dense, full}
)

func (c *checker) word(d density) uint64 {
	word := ^uint64(0)
	for i := 0; i < d.halvings && word != 0; i++ {
		word &= c.random.Uint64()
	}
	return word
}

// newTable returns a table with a band of masks for each density.
func (c *checker) newTable() *join.Table {
	table := new(join.Table)
	for _, d := range densities {
		copy(table[d.first:], list(bandWords, func() uint64 { return c.word(d) }))
	}
	return table
}

// maskName picks a mask of such a table.
func (c *checker) maskName(d density) uint16 {
	return uint16(d.first + c.upTo(bandWords/c.words-1)*c.words)
}

// and returns the AND of the named masks.
func (c *checker) and(table []uint64, names ...uint16) []uint64 {
	mask := slices.Repeat([]uint64{^uint64(0)}, c.words)
	for _, name := range names {
		for w := range mask {
			mask[w] &= table[int(name)+w]
		}
	}
	return mask
}

func (c *checker) combine() {
	table := c.newTable()
	for _, length := range edges(65) {
		c.begin("%d pairs", length)
		pairs := list(length, func() join.Pair { return join.Pair{A: c.maskName(dense), B: c.maskName(thin)} })
		var want []uint64
		for _, pair := range pairs {
			want = append(want, c.and(table[:], pair.A, pair.B)...)
		}
		dst := output(c, "dst", junk[uint64](c, len(want)))
		pairs = input(c, "pairs", pairs)
		c.call(func() { c.Combine(dst, table[:], pairs) })
		compare("dst", dst, want)
		c.combineInPlace(length)
	}
}

func (c *checker) combineInPlace(length int) {
	c.begin("%d pairs that name earlier results", length)
	const givenMasks = 16
	given := junk[uint64](c, givenMasks*c.words)
	want := slices.Clone(given)
	pairs := list(length, func() join.Pair {
		newest := len(want)/c.words - 1
		pair := join.Pair{A: uint16(c.upTo(newest) * c.words), B: uint16(c.upTo(newest) * c.words)}
		want = append(want, c.and(want, pair.A, pair.B)...)
		return pair
	})
	masks := output(c, "dst", slices.Concat(given, junk[uint64](c, length*c.words)))
	pairs = input(c, "pairs", pairs)
	c.call(func() { c.Combine(masks[len(given):], masks, pairs) })
	compare("src", masks, want)
}
