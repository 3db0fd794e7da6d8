package avx2

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// A recorder writes the join.RecordKernel. Each round lists one match of every
// hit, and keeps the hits that have more. The listed matches are then added one
// by one, because two may add to the same cell.
type recorder struct {
	colourWriter
	clearBits, numbers operand.Mem
	// list has a uint32 for each match: its lane in the low byte, and its probe in the next.
	list           operand.Mem
	listed, rounds reg.GPVirtual
}

func (c colourWriter) record(clearBits operand.Mem) {
	numbers := c.Constant("zeroToSeven", 1<<32, 3<<32|2, 5<<32|4, 7<<32|6)
	c.Kernel(emit.ColourStub("record"), func() {
		list := c.AllocLarge((2*join.MatchWords + 8) * x86.EntryBytes) // a round lists at most MatchWords
		r := recorder{c, clearBits, numbers, list, c.Word(operand.U32(0)), c.Word(operand.U32(0))}
		hits, count := c.SliceParam("hits")
		seen := c.Word(operand.U32(0))

		c.Label("round")
		r.round(hits, count)
		c.TESTQ(count, count)
		c.JZ(operand.LabelRef("add"))
		c.CMPQ(r.listed, operand.U32(join.MatchWords))
		c.JB(operand.LabelRef("round"))

		c.Label("add")
		c.shared.AddMatches(list, r.listed, 1, seen)
		c.TESTQ(count, count)
		c.JNZ(operand.LabelRef("round"))
		c.shared.ReturnWithinLimit(seen)
	})
}

// round sets count to the number of hits that it keeps.
func (r recorder) round(hits, count reg.GPVirtual) {
	words, lists := r.WordParam("words"), r.Address(r.clearBits)
	zero, numbers, last := r.zero(), r.vector(r.numbers), r.YMM()
	r.VMOVD(r.Address(x86.At(count, -1)).As32(), last.AsX())
	r.VPBROADCASTD(last.AsX(), last)
	eight, highHalf := r.shared.Repeated(operand.U64(8*eachUint32)), r.shared.Repeated(operand.U64(32*eachUint32))
	bias, secondByte := r.shared.Repeated(operand.U64(127*eachUint32)), r.shared.Repeated(operand.U64(0x0100*eachUint16))
	doubler := r.shared.Repeated(operand.U64(0x0202 * eachUint16))
	r.Comment("Whatever is read beyond the last hit must name some word.")
	r.VMOVDQU(zero.AsX(), x86.Indexed(hits, 0, count, 2))
	next, kept, to := r.Word(operand.U32(0)), r.Word(operand.U32(0)), r.Word(r.listed)

	r.AlignedLabel("eightHits")
	some := x86.Indexed(hits, 0, next, 2)
	// In this order, VSHUFPS leaves the hits in theirs.
	both := [2]reg.VecVirtual{r.gather(words, some, 0, 1, 4, 5), r.gather(words, some, 2, 3, 6, 7)}
	r.Comment("Clear a bit for each earlier round, and one more.")
	lowest, earlier := [2]reg.VecVirtual{r.YMM(), r.YMM()}, r.Word(r.rounds)
	r.Label("bit")
	for i, v := range both {
		r.VPSUBQ(v, zero, lowest[i])
		r.VPAND(v, lowest[i], lowest[i])
		r.VPXOR(lowest[i], v, v)
	}
	r.DECQ(earlier)
	r.JGE(operand.LabelRef("bit"))

	r.Comment("As a float, that last bit has its number in the exponent. An entry is 64*hit plus the number.")
	low, bit, entry := r.YMM(), r.YMM(), r.YMM()
	r.VSHUFPS(evenHalves, lowest[1], lowest[0], low)
	r.VSHUFPS(oddHalves, lowest[1], lowest[0], bit)
	r.VPOR(low, bit, bit)
	r.VCVTDQ2PS(bit, bit)
	r.VPADDD(bit, bit, bit) // drops the sign
	r.VPSRLD(operand.U8(24), bit, bit)
	r.VPCMPEQD(zero, low, low)
	r.VPAND(highHalf, low, low)
	r.VPMOVZXWD(some, entry)
	r.VPSLLD(operand.U8(6), entry, entry)
	r.VPSUBD(bias, entry, entry)
	r.VPADDD(low, entry, entry)
	r.VPADDD(bit, entry, entry)
	r.VMOVDQU(entry, r.list.Idx(to, x86.EntryBytes))

	r.Comment("Drop the hits that have no bit left, and whatever lies beyond the last.")
	done, beyond, dropped := both[0], r.YMM(), r.GP64()
	r.VPCMPEQQ(zero, both[0], both[0])
	r.VPCMPEQQ(zero, both[1], both[1])
	r.VSHUFPS(evenHalves, both[1], both[0], done)
	r.VPCMPGTD(last, numbers, beyond)
	r.VPOR(beyond, done, done)
	r.VMOVMSKPS(done, dropped.As32())
	order, staying := r.listClearBits(lists, dropped), r.XMM()
	r.VPMULLW(doubler.AsX(), order, order) // a shuffle picks bytes, and a hit has two
	r.VPADDW(secondByte.AsX(), order, order)
	r.VMOVDQU(some, staying)
	r.VPSHUFB(order, staying, staying)
	r.VMOVDQU(staying, x86.Indexed(hits, 0, kept, 2))
	r.ADDQ(dropped, kept)
	r.VPADDD(eight, numbers, numbers)
	r.ADDQ(operand.U8(8), to)
	r.ADDQ(operand.U8(8), next)
	r.CMPQ(next, count)
	r.JB(operand.LabelRef("eightHits"))

	r.ADDQ(count, r.listed)
	r.MOVQ(kept, count)
	r.INCQ(r.rounds)
}

// gather loads the words of four hits. It is quicker than VPGATHERDQ on many CPUs.
func (r recorder) gather(words reg.Register, hits operand.Mem, which ...int) (all reg.VecVirtual) {
	for i, number := range which {
		hit, word := r.GP64(), r.YMM()
		r.MOVWLZX(hits.Offset(2*number), hit.As32())
		r.VPBROADCASTQ(x86.Indexed(words, 0, hit, 8), word)
		if i > 0 {
			r.VPBLENDD(operand.U8(3<<(2*i)), word, all, word)
		}
		all = word
	}
	return all
}
