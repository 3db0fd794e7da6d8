package avx2

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

func (c colourWriter) combine() {
	c.Kernel(emit.ColourStub("combine"), func() {
		next, src := c.SliceBase("dst"), c.SliceBase("src")
		pairs, count := c.SliceParam("pairs")
		c.shared.EachInTwos(pairs, count, unsafe.Sizeof(join.Pair{}), "pair", func(pair operand.Mem, second int) {
			c.VMOVDQU(c.shared.AndPair(src, pair), x86.At(next, second*vectorBytes))
		}, func(pairs int) { c.ADDQ(operand.U8(pairs*vectorBytes), next) })
	})
}

// drainRows writes the loop of one pass of the join.DrainKernel.
func (c colourWriter) drainRows(d x86.Drainer, shuffles int) {
	const cacheLine = 64
	starts, rows := c.SliceParam("starts")
	sums := [2]reg.VecVirtual{c.YMM(), c.zero()} // of the two rows of a step
	c.shared.EachInTwos(starts, rows, 4, fmt.Sprint("with", shuffles, "Row"), func(start operand.Mem, second int) {
		octets := c.YMM()
		c.VBROADCASTI128(x86.At(d.Window, second*vectorBytes), sums[second]) // each half of a shuffle picks from its own half
		c.VPSUBQ(sums[1-second], sums[second], octets)
		cells := d.Add(octets, start)
		c.PREFETCHT0(cells.Offset(cacheLine)) // for the next block, whose places follow
	}, func(rows int) {
		if rows == 1 {
			c.VMOVDQA(sums[0], sums[1])
		}
		c.ADDQ(operand.U8(rows*vectorBytes), d.Window)
	})
}
