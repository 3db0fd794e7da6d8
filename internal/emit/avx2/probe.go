package avx2

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
)

// probe writes the halfboard.ProbeKernel of one shape, in two passes. The first
// copies the probes out of their ranges as table offsets. The second ANDs one
// row of each table for each probe, and counts the bits with carry-save
// adders, so that only one vector in a whole step needs a population count.
func (f *file) probe(shape halfboard.Shape) {
	f.Kernel(emit.Stub{
		Name:      emit.ProbeName(shape) + "AVX2",
		Comment:   fmt.Sprintf("lets each probe meet %d keys through %d tables. scratch.go makes a halfboard.ProbeKernel of it.", shape.Planes*halfboard.RowKeys, shape.Tables),
		Signature: "(block *halfboard.Block, keys []uint64, ranges []halfboard.Range, spread *[3][16]uint16, offsets []uint16) uint64",
	}, func() {
		block := f.WordParam("block")
		offsets := f.SliceBase("offsets")
		end := f.spreadProbes(shape, offsets)
		c := &counter{file: f, shape: shape, block: block, offsets: offsets}
		f.Store(c.countMatches(end), f.ReturnIndex(0))
	})
}

// spreadProbes stores each probe's table offsets from offsets on, then padding, and returns where the probes end.
func (f *file) spreadProbes(shape halfboard.Shape, offsets reg.GPVirtual) reg.GPVirtual {
	probeBytes := 2 * offsetLanes(shape)
	keys, spread, out := f.SliceBase("keys"), f.WordParam("spread"), f.Word(offsets)
	next, ranges := f.SliceParam("ranges")
	bytes := f.vector(x86.At(spread, 0))
	scale := f.vector(x86.At(spread, vectorBytes))
	mask := f.vector(x86.At(spread, 2*vectorBytes))
	f.TESTQ(ranges, ranges)
	f.JZ(operand.LabelRef("pad"))

	f.Label("range")
	from, to := f.GP64(), f.GP64()
	f.MOVLQZX(x86.At(next, unsafe.Offsetof(halfboard.Range{}.From)), from)
	f.MOVLQZX(x86.At(next, unsafe.Offsetof(halfboard.Range{}.To)), to)
	f.Label("spread")
	f.Comment("Give each group a 16-bit lane, and shift it to be the offset of its row.")
	for i := range spreadStep * probeBytes / vectorBytes {
		v := f.YMM()
		if source := x86.Indexed(keys, i*vectorBytes/probeBytes*8, from, 8); offsetLanes(shape) == 4 {
			f.VMOVDQU(source, v)
		} else {
			f.VBROADCASTI128(source, v)
		}
		f.VPSHUFB(bytes, v, v)
		f.VPMULLW(scale, v, v)
		f.VPSRLW(operand.U8(16-halfboard.MaxGroup-5), v, v) // down from the top, but still times the 32 bytes of a row
		f.VPAND(mask, v, v)
		f.VMOVDQU(v, x86.At(out, i*vectorBytes))
	}
	f.ADDQ(operand.U32(spreadStep*probeBytes), out)
	f.ADDQ(operand.U8(spreadStep), from)
	f.CMPQ(from, to)
	f.JL(operand.LabelRef("spread"))
	f.Comment("Take back what ran past the end of the range.")
	f.SUBQ(to, from)
	f.SHLQ(operand.U8(bits.TrailingZeros(uint(probeBytes))), from)
	f.SUBQ(from, out)
	f.ADDQ(operand.U8(unsafe.Sizeof(halfboard.Range{})), next)
	f.DECQ(ranges)
	f.JNZ(operand.LabelRef("range"))

	f.Label("pad")
	f.Comment("Fill the last step with probes that read the empty row.")
	padding := f.repeated(f.Word(operand.U64(halfboard.ZeroRow * vectorBytes)))
	for offset := 0; offset < probeStep*probeBytes; offset += vectorBytes {
		f.VMOVDQU(padding, x86.At(out, offset))
	}
	return out
}

// A counter writes the second pass.
type counter struct {
	*file
	shape          halfboard.Shape
	block, offsets reg.GPVirtual
	// sums[i] holds bit i of the count at each position.
	sums          []reg.VecVirtual
	nibbles, low4 reg.VecVirtual
	// matches counts the vectors that have been written so far in the step.
	matches int
	rows    []reg.GPVirtual // the current probe's offsets
}

func (c *counter) countMatches(end reg.GPVirtual) reg.GPVirtual {
	c.nibbles, c.low4 = c.vector(c.nibbleTable()), c.repeatedByte(0x0f)
	total := c.zero()
	for range bits.TrailingZeros(uint(probeStep * c.shape.Planes)) {
		c.sums = append(c.sums, c.zero())
	}

	c.Label("step")
	c.VPADDQ(c.population(c.carry(len(c.sums))), total, total)
	c.ADDQ(operand.U32(probeStep*2*offsetLanes(c.shape)), c.offsets)
	c.CMPQ(c.offsets, end)
	c.JB(operand.LabelRef("step"))

	c.Comment("Add what the adders still hold, from the highest weight down.")
	for i := len(c.sums) - 1; i >= 0; i-- {
		c.VPADDQ(total, total, total)
		c.VPADDQ(c.population(c.sums[i]), total, total)
	}
	other, count := c.XMM(), c.GP64()
	c.VEXTRACTI128(operand.U8(1), total, other)
	c.VPADDQ(total.AsX(), other, other)
	c.VPSRLDQ(operand.U8(8), other, total.AsX())
	c.VPADDQ(total.AsX(), other, other)
	c.VMOVQ(other, count)
	return count
}

// carry adds the next 1<<level matches to the sums, and returns the bits that overflow with that weight.
func (c *counter) carry(level int) reg.VecVirtual {
	if level == 0 {
		return c.match()
	}
	a, b, sum, differ := c.carry(level-1), c.carry(level-1), c.sums[level-1], c.YMM()
	c.VPXOR(a, b, differ)
	c.VPAND(b, a, a)
	c.VPAND(differ, sum, b)
	c.VPXOR(differ, sum, sum)
	c.VPOR(b, a, a)
	return a
}

// match returns the keys of the next plane that fit the current probe.
func (c *counter) match() reg.VecVirtual {
	probe, plane := c.matches/c.shape.Planes, c.matches%c.shape.Planes
	c.matches++
	if plane == 0 {
		c.rows = c.loadOffsets(probe)
	}
	v := c.YMM()
	for t, offset := range c.rows {
		row := x86.Indexed(c.block, plane*int(unsafe.Sizeof(halfboard.Plane{}))+t*tableBytes, offset, 1)
		if t == 0 {
			c.VMOVDQU(row, v)
		} else {
			c.VPAND(row, v, v)
		}
	}
	return v
}

// loadOffsets loads a probe's offsets. The rows keep the load ports busy, so
// the offsets are loaded in pairs and parted by arithmetic.
func (c *counter) loadOffsets(probe int) []reg.GPVirtual {
	var rows []reg.GPVirtual
	for t := 0; t < c.shape.Tables; t += 2 {
		source, low := x86.At(c.offsets, 2*(probe*offsetLanes(c.shape)+t)), c.GP64()
		if t+1 == c.shape.Tables {
			c.MOVWLZX(source, low.As32())
			return append(rows, low)
		}
		high := c.GP64()
		c.MOVL(source, high.As32())
		c.MOVWLZX(high.As16(), low.As32())
		c.SHRL(operand.U8(16), high.As32())
		rows = append(rows, low, high)
	}
	return rows
}

// population returns the number of bits in each word of v, by looking up each nibble. It destroys v.
func (c *counter) population(v reg.VecVirtual) reg.VecVirtual {
	high := c.YMM()
	c.VPSRLW(operand.U8(4), v, high)
	for _, half := range []reg.VecVirtual{v, high} {
		c.VPAND(c.low4, half, half)
		c.VPSHUFB(half, c.nibbles, half)
	}
	c.VPADDB(high, v, v)
	c.VPSADBW(c.zero(), v, v)
	return v
}
