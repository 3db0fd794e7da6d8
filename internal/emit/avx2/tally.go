package avx2

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/emit/x86/anywidth"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// eachInTwos writes a loop that takes two items in each step, after one alone if their
// number is odd. body is told which of the two it has. step, if set, follows each
// step and is told its number of items. The loop changes both registers.
func (c colourWriter) eachInTwos(items, count reg.GPVirtual, size uintptr, label string, body func(item operand.Mem, second int), step func(items int)) {
	take := func(number int) {
		for i := range number {
			body(x86.At(items, i*int(size)), i)
		}
		if step != nil {
			step(number)
		}
		c.ADDQ(operand.I32(number*int(size)), items)
	}
	c.TESTQ(operand.U32(1), count)
	c.JZ(operand.LabelRef(label + "sEven"))
	take(1)
	c.Label(label + "sEven")
	c.SHRQ(operand.U8(1), count)
	c.JZ(operand.LabelRef(label + "sDone"))
	c.AlignedLabel(label + "sInTwos")
	take(2)
	c.DECQ(count)
	c.JNZ(operand.LabelRef(label + "sInTwos"))
	c.Label(label + "sDone")
}

func (c colourWriter) combine() {
	c.Kernel(emit.ColourStub("combine"), func() {
		next, src := c.SliceBase("dst"), c.SliceBase("src")
		pairs, count := c.SliceParam("pairs")
		c.eachInTwos(pairs, count, unsafe.Sizeof(join.Pair{}), "pair", func(pair operand.Mem, second int) {
			c.VMOVDQU(c.shared.AndNamedMasks(src, pair, 2), x86.At(next, second*vectorBytes))
		}, func(pairs int) { c.ADDQ(operand.U8(pairs*vectorBytes), next) })
	})
}

// drainRows writes the loop of one pass of the join.DrainKernel.
func (c colourWriter) drainRows(d anywidth.Drainer, shuffles int) {
	const cacheLine = 64
	starts, rows := c.SliceParam("starts")
	sums := [2]reg.VecVirtual{c.YMM(), c.zero()} // of the two rows of a step
	c.eachInTwos(starts, rows, 4, fmt.Sprint("with", shuffles, "Row"), func(start operand.Mem, second int) {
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
