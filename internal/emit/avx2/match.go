package avx2

import (
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// A store is slow if the one before it went to another cache line. So match and
// record take eight items at a time, and store each kind of result together.

const (
	probeBytes = unsafe.Sizeof(join.Probe{})
	// eachUint16 and eachUint32 times a number are a word filled with it.
	eachUint16, eachUint32 = 0x0001000100010001, 0x0000000100000001
	// evenHalves and oddHalves make VSHUFPS take the low or the high half of each word.
	evenHalves, oddHalves = operand.U8(0x88), operand.U8(0xdd)
)

// clearBitsTable declares, for each byte, the numbers of its clear bits, a byte each.
func (c colourWriter) clearBitsTable() operand.Mem {
	var lists [1 << 8]uint64
	for index := range lists {
		shift := 0
		for rest := ^uint8(index); rest != 0; rest &= rest - 1 {
			lists[index] |= uint64(bits.TrailingZeros8(rest)) << shift
			shift += 8
		}
	}
	return c.Constant("clearBits", lists[:]...)
}

// listClearBits looks a byte up in that table. It returns the list as eight uint16, and turns the byte into its length.
func (c colourWriter) listClearBits(table, index reg.GPVirtual) reg.VecVirtual {
	list := c.XMM()
	c.VPMOVZXBW(x86.Indexed(table, 0, index, 8), list)
	c.XORL(operand.U32(0xff), index.As32())
	c.POPCNTL(index.As32(), index.As32())
	return list
}

func (c colourWriter) match(clearBits operand.Mem) {
	const low, high = 0x0b0a030209080100, 0x0f0e07060d0c0504
	zipOrder := c.Constant("zipOrder", low, high, low, high)
	c.Kernel(emit.ColourStub("match"), func() {
		notes := c.AllocLocal(join.MatchWords / 8)
		out, table, note := c.WordParam("words"), c.WordParam("table"), c.Address(notes)
		zero, zip := c.zero(), c.vector(zipOrder)
		zeroWords := func(probes operand.Mem, i int) reg.VecVirtual {
			fits := c.shared.AndPair(table, probes.Offset(i*int(probeBytes)))
			c.VMOVDQU(fits, x86.At(out, i*vectorBytes))
			c.VPCMPEQQ(zero, fits, fits)
			return fits
		}
		probes, count := c.SliceParam("probes")
		eights := c.Word(count)
		c.SHRQ(operand.U8(3), eights)
		c.Comment("For eight probes at a time, note a bit for each word that is 0.")
		c.shared.Each(probes, eights, 8*probeBytes, "eightProbe", func(probes operand.Mem) {
			var twos [4]reg.VecVirtual
			for i := range twos {
				twos[i] = zeroWords(probes, 2*i)
				c.VSHUFPS(evenHalves, zeroWords(probes, 2*i+1), twos[i], twos[i])
			}
			all, zeros := twos[0], c.GP32()
			c.VPACKSSDW(twos[1], twos[0], twos[0])
			c.VPACKSSDW(twos[3], twos[2], twos[2])
			c.VPACKSSWB(twos[2], twos[0], all)
			c.Comment("Packing keeps the halves of a vector apart, so zip them together again.")
			c.VPERMQ(operand.U8(0xd8), all, all)
			c.VPSHUFB(zip, all, all)
			c.VPMOVMSKB(all, zeros)
			c.MOVL(zeros, x86.At(note, 0))
			c.ADDQ(operand.U8(4), note)
			c.ADDQ(operand.I32(8*vectorBytes), out)
		})

		c.Comment("Each byte of the notes gives up to eight hits.")
		next := c.Address(notes)
		c.SUBQ(next, note)
		hits, lists, found := c.SliceBase("hits"), c.Address(clearBits), c.Word(operand.U32(0))
		first, step := c.zero(), c.shared.Repeated(operand.U64(8*eachUint16))
		addHits := func(zeros reg.GPVirtual) {
			list := c.listClearBits(lists, zeros)
			c.VPADDW(first.AsX(), list, list)
			c.VMOVDQU(list, x86.Indexed(hits, 0, found, 2))
			c.ADDQ(zeros, found)
			c.VPADDW(step, first, first)
		}
		c.shared.EachInTwos(next, note, 1, "note", func(note operand.Mem, _ int) {
			zeros := c.GP64()
			c.MOVBLZX(note, zeros.As32())
			addHits(zeros)
		}, nil)

		c.Comment("The last few probes go one by one, with four words each.")
		c.VPSRLW(operand.U8(1), step, step)
		c.ANDQ(operand.U8(7), count)
		c.shared.Each(probes, count, probeBytes, "probe", func(probe operand.Mem) {
			zeros := c.GP64()
			c.VMOVMSKPD(zeroWords(probe, 0), zeros.As32())
			c.ORL(operand.U32(0xf0), zeros.As32())
			addHits(zeros)
			c.ADDQ(operand.U8(vectorBytes), out)
		})
		c.Store(found, c.ReturnIndex(0))
	})
}
