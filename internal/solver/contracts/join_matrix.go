package contracts

import (
	"maps"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// This file checks the kernels that work on whole matrices, and what the others add to one.

// matrix returns one that ends with the last cell of its last row, and may have gaps between its rows.
func (c *checker) matrix(rows, cols int, count func() uint16) join.Matrix {
	stride := cols + c.upTo(2)*c.CellStep
	return join.Matrix{Counts: list(max((rows-1)*stride+cols, 0), count), Stride: stride}
}

func (c *checker) count() uint16 { return uint16(c.upTo(join.MaxCell)) }

func (c *checker) turn() {
	sizes := []int{c.CellStep, 2 * c.CellStep, 3 * c.CellStep, 5 * c.CellStep}
	for _, rows := range sizes {
		for _, cols := range sizes {
			c.begin("%d rows of %d cells", rows, cols)
			src, dst := c.matrix(rows, cols, c.count), c.matrix(cols, rows, c.count)
			want := slices.Clone(dst.Counts)
			for i := range rows {
				for j := range cols {
					want[j*dst.Stride+i] = src.Counts[i*src.Stride+j]
				}
			}
			src.Counts, dst.Counts = input(c, "src", src.Counts), output(c, "dst", dst.Counts)
			c.call(func() { c.Turn(&dst, &src, rows, cols) })
			compare("dst", dst.Counts, want)
		}
	}
}

func (c *checker) dot() {
	weight := func() uint16 { return uint16(c.upTo(join.MaxWeight)) }
	maxCount := func() uint16 { return join.MaxCell }
	maxWeight := func() uint16 { return join.MaxWeight }
	for _, rows := range []int{0, 1, 2, 3, 8, 17} {
		for steps := 1; steps <= 5; steps++ {
			c.tryDot(rows, list(steps*c.CellStep, weight), c.count)
			c.tryDot(rows, list(steps*c.CellStep, maxWeight), maxCount)
		}
	}
	// One row alone is enough to overflow any sum of 32 bits.
	c.tryDot(3, list(join.MaxPlaces, maxWeight), maxCount)
}

func (c *checker) tryDot(rows int, weights []uint16, count func() uint16) {
	c.begin("%d rows of %d cells", rows, len(weights))
	a, b := c.matrix(rows, len(weights), count), c.matrix(rows, len(weights), count)
	var got, want uint64
	for i := range rows {
		for j, weight := range weights {
			want += uint64(a.Counts[i*a.Stride+j]) * uint64(b.Counts[i*b.Stride+j]) * uint64(weight)
		}
	}
	a.Counts, b.Counts = input(c, "a", a.Counts), input(c, "b", b.Counts)
	weights = input(c, "weights", weights)
	c.call(func() { got = c.Dot(&a, &b, rows, weights) })
	returned(got, want)
}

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
