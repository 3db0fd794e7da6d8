package avx2

import (
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
)

// The layout of a halfboard.Placements on amd64, whatever machine generates the code.
const (
	placementKeys  = 0
	placementStart = 24
)

// A keyList is a list in registers: its end, and an index that counts up to 0.
type keyList struct{ end, index reg.GPVirtual }

func (l keyList) current() operand.Mem { return x86.Indexed(l.end, 0, l.index, 8) }

// A pairer writes the halfboard.PairKernel. It holds four keys of the longer list in
// a vector, tests each key of the shorter against them, and packs the survivors.
type pairer struct {
	*file
	packLanes          reg.GPVirtual
	lanes, zero, avoid reg.VecVirtual
}

func (f *file) pair() {
	packLanes := f.packTable(keyLanes)
	laneNumbers := f.Constant("laneNumbers", 0, 1<<64-1, 1<<64-2, 1<<64-3) // negated, as the indices are
	f.Kernel(emit.Stub{Name: "pairAVX2", Comment: "is a halfboard.PairKernel.", Signature: emit.PairSignature}, func() {
		p := pairer{f, f.Address(packLanes), f.vector(laneNumbers), f.zero(), f.repeated(f.WordParam("avoid"))}
		dst := f.SliceBase("dst")
		share, shares := f.SliceParam("shares")
		add, kept := f.repeated(f.WordParam("add")), f.GP64()
		f.XORQ(kept, kept)
		f.TESTQ(shares, shares)
		f.JZ(operand.LabelRef("done"))

		f.Label("share")
		f.Comment("Find the share's two lists. Each index starts at minus its list's length, and counts up to 0.")
		few := p.list("few", x86.At(share, unsafe.Offsetof(halfboard.Share{}.Few)))
		many := p.list("many", x86.At(share, unsafe.Offsetof(halfboard.Share{}.Many)))

		f.Label("vector")
		f.Comment("Load four keys of many, and mark the lanes that are past its end or that clash with avoid.")
		keys, taken, result := f.vector(many.current()), f.YMM(), f.YMM()
		want := p.wanted(many, keys)
		f.VPOR(p.avoid, keys, taken)
		f.VPOR(add, keys, result)
		next := keyList{few.end, f.Word(few.index)}
		f.Label("key")
		f.Comment("Copy one key of few into all four lanes. The AND finds the clashes, and the OR makes the half boards.")
		key, shared := f.YMM(), f.YMM()
		f.VPBROADCASTQ(next.current(), key)
		f.VPAND(key, taken, shared)
		f.VPOR(result, key, key)
		f.Comment("Move the lanes that fit to the front, store all four, and advance by the number that fit.")
		p.keep(key, shared, want, dst, kept)
		f.INCQ(next.index)
		f.JNZ(operand.LabelRef("key"))
		f.ADDQ(operand.U8(keyLanes), many.index)
		f.JL(operand.LabelRef("vector"))

		f.Label("nextShare")
		f.ADDQ(operand.U8(unsafe.Sizeof(halfboard.Share{})), share)
		f.DECQ(shares)
		f.JNZ(operand.LabelRef("share"))
		f.Label("done")
		f.Store(kept, f.ReturnIndex(0))
	})
}

// list finds the list with the given number in a parameter, and skips the share if it is empty.
func (p pairer) list(param string, number operand.Mem) keyList {
	placements, to := p.WordParam(param), p.GP64()
	l := keyList{p.Word(x86.At(placements, placementStart)), p.GP64()}
	p.MOVWLZX(number, to.As32())
	p.MOVLQZX(x86.Indexed(l.end, 0, to, 4), l.index)
	p.MOVLQZX(x86.Indexed(l.end, 4, to, 4), to)
	p.SUBQ(to, l.index)
	p.JZ(operand.LabelRef("nextShare"))
	p.MOVQ(x86.At(placements, placementKeys), l.end)
	p.LEAQ(x86.Indexed(l.end, 0, to, 8), l.end)
	return l
}

// wanted returns what a lane's shared bits must equal for the pair to be kept.
// That is 0 if the lane is within the list and avoids what it must, and
// otherwise all ones, which no key has.
func (p pairer) wanted(l keyList, keys reg.VecVirtual) reg.VecVirtual {
	usable, avoids := p.repeated(l.index), p.YMM()
	p.VPCMPGTQ(usable, p.lanes, usable)
	p.VPAND(p.avoid, keys, avoids)
	p.VPCMPEQQ(p.zero, avoids, avoids)
	p.VPAND(avoids, usable, usable)
	p.VPCMPEQQ(p.zero, usable, usable)
	return usable
}

// keep appends the lanes of keys in which shared equals want to dst, and advances kept.
func (p pairer) keep(keys, shared, want reg.VecVirtual, dst, kept reg.GPVirtual) {
	mask := p.GP64()
	p.VPCMPEQQ(want, shared, shared)
	p.VMOVMSKPD(shared, mask.As32())
	p.SHLL(operand.U8(5), mask.As32()) // a table row is 32 bytes
	p.VPERMD(keys, p.vector(x86.Indexed(p.packLanes, 0, mask, 1)), keys)
	p.VMOVDQU(keys, x86.Indexed(dst, 0, kept, 8))
	p.POPCNTL(mask.As32(), mask.As32())
	p.ADDQ(mask, kept)
}
