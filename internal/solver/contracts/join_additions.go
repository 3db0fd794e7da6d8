package contracts

import (
	"maps"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// additions says how much a kernel should add to each cell of a matrix.
type additions map[int]int

// starts returns where some rows of a matrix start, in order and with repeats.
// A few lists begin so far in that they need more than 16 bits.
func (c *checker) starts(length, stride int) []uint32 {
	start := 0
	if c.random.IntN(32) == 0 {
		start = 1<<16 - stride
	}
	return list(length, func() uint32 {
		if c.random.IntN(4) > 0 && (length < 16 || c.random.IntN(length) < 16) {
			start += stride
		}
		return uint32(start)
	})
}

// checkAdditions runs a kernel on a matrix that ends the given number of spare
// cells after the last that it adds to. The counts start so high that many end
// at exactly MaxCell. With overflow, one of them ends just above it.
func (c *checker) checkAdditions(added additions, spare int, overflow bool, kernel func(matrix []uint16) (ok bool)) {
	cells := slices.Sorted(maps.Keys(added))
	length := spare
	if len(cells) > 0 {
		length += cells[len(cells)-1] + 1
	}
	before := slices.Repeat([]uint16{join.MaxCell}, length)
	for _, cell := range cells {
		before[cell] = uint16(c.upTo(max(join.MaxCell-added[cell], 0)))
	}
	gaining := slices.DeleteFunc(cells, func(cell int) bool { return added[cell] == 0 })
	if overflow && len(gaining) > 0 {
		cell := gaining[c.upTo(len(gaining)-1)]
		before[cell] = uint16(max(join.MaxCell+1-added[cell], 0))
	}

	want, wantOK, wraps := slices.Clone(before), true, false
	for cell, gain := range added {
		want[cell] += uint16(gain)
		wantOK = wantOK && int(before[cell])+gain <= join.MaxCell
		wraps = wraps || gain > join.MaxGain
	}
	matrix := output(c, "matrix", before)
	var ok bool
	c.call(func() { ok = kernel(matrix) })
	if ok != wantOK {
		failf("it reports ok = %t, want %t", ok, wantOK)
	}
	if !wraps { // the driver never asks for a gain that wraps
		compare("matrix", matrix, want)
	}
}
