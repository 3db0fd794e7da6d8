package avx2

import (
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
)

const (
	tableBytes = int(unsafe.Sizeof(halfboard.Plane{}.Tables[0]))
	// batchKeys is the number of keys whose bytes fill a vector, and batchBytes their size.
	batchKeys, batchBytes = 32, 32 * 8
	// lowBits is how many of a table's diagonals are combined in registers.
	lowBits = 3
)

// slice writes the halfboard.SliceKernel in three steps: keys to bytes, bytes to
// one vector for each diagonal, and those vectors to tables.
//
// Key 32b+k of the plane ends up as bit b of the byte that keyOrder gives to k.
func (f *file) slice() {
	order := f.Constant("keyOrder", keyOrder()...)
	f.Kernel(emit.Stub{Name: "sliceAVX2", Comment: "is a halfboard.SliceKernel.", Signature: emit.SliceSignature}, func() {
		plane, groups := f.WordParam("plane"), f.WordParam("groups")
		keys, count := f.SliceParam("keys")
		holders := f.GP64()
		f.LEAQ(x86.At(plane, unsafe.Offsetof(halfboard.Plane{}.Holders)), holders)
		bits := f.GP64()
		f.MOVLQZX(x86.At(groups, unsafe.Offsetof(halfboard.Groups{}.Bits)), bits)
		f.gatherBytes(keys, holders, bits)
		f.transposeBits(holders, bits)
		f.tabulate(plane, groups, holders, f.presentKeys(count, order))
	})
}

// interleave returns the low and the high halves of a and b, interleaved in pieces of the given bytes.
func (f *file) interleave(bytes int, a, b reg.VecVirtual) (low, high reg.VecVirtual) {
	ops := map[int][2]func(mxy, xy, dst operand.Op){
		1: {func(m, x, d operand.Op) { f.VPUNPCKLBW(m, x, d) }, func(m, x, d operand.Op) { f.VPUNPCKHBW(m, x, d) }},
		4: {func(m, x, d operand.Op) { f.VPUNPCKLDQ(m, x, d) }, func(m, x, d operand.Op) { f.VPUNPCKHDQ(m, x, d) }},
		8: {func(m, x, d operand.Op) { f.VPUNPCKLQDQ(m, x, d) }, func(m, x, d operand.Op) { f.VPUNPCKHQDQ(m, x, d) }},
	}[bytes]
	low, high = f.YMM(), f.YMM()
	ops[0](b, a, low)
	ops[1](b, a, high)
	return low, high
}

// gatherBytes stores, for each batch b of 32 keys and each byte j of a key,
// that byte of all 32 as vector 8j+b of holders.
func (f *file) gatherBytes(keys, holders, bits reg.GPVirtual) {
	f.Comment("Gather the same byte of 32 keys into a vector.")
	out, batches := f.Word(holders), f.Word(operand.U32(halfboard.RowKeys/batchKeys))
	f.Label("batch")
	var twos [8]reg.VecVirtual // each byte of two keys
	for i := 0; i < len(twos); i += 2 {
		twos[i], twos[i+1] = f.interleave(1, f.vector(x86.At(keys, i*vectorBytes)), f.vector(x86.At(keys, (i+1)*vectorBytes)))
	}
	fourBytes := func(first int, unpackWords func(...operand.Op)) {
		var fours [4]reg.VecVirtual // four bytes of four keys
		for i := range fours {
			fours[i] = f.YMM()
			unpackWords(twos[2*i+1], twos[2*i], fours[i])
		}
		var eights [2][2]reg.VecVirtual // two bytes of eight keys
		eights[0][0], eights[1][0] = f.interleave(4, fours[0], fours[1])
		eights[0][1], eights[1][1] = f.interleave(4, fours[2], fours[3])
		for i, pair := range eights {
			even, odd := f.interleave(8, pair[0], pair[1])
			f.VMOVDQU(even, x86.At(out, (first+2*i)*batchBytes))
			f.VMOVDQU(odd, x86.At(out, (first+2*i+1)*batchBytes))
		}
	}
	fourBytes(0, f.VPUNPCKLWD)
	f.CMPQ(bits, operand.U8(32))
	f.JLE(operand.LabelRef("nextBatch"))
	fourBytes(4, f.VPUNPCKHWD)
	f.Label("nextBatch")
	f.ADDQ(operand.U32(batchBytes), keys)
	f.ADDQ(operand.U8(vectorBytes), out)
	f.DECQ(batches)
	f.JNZ(operand.LabelRef("batch"))
}

// keyOrder returns, for each byte of a vector that gatherBytes stores, which of the batch's keys it came from.
func keyOrder() []uint64 {
	words := make([]uint64, vectorBytes/8)
	for b := range vectorBytes {
		half, place := b/16, b%16
		vector, second := place/4*2+place%2, place/2%2
		words[b/8] |= uint64(keyLanes*vector+2*half+second) << (b % 8 * 8)
	}
	return words
}

// transposeBits turns each eight vectors of bytes into eight vectors of bits,
// by swapping corners of size 4, 2 and 1. Vector d of holders then marks the keys that hold diagonal d.
func (f *file) transposeBits(holders, bits reg.GPVirtual) {
	f.Comment("Turn the eight vectors of each byte into a vector for each of its bits.")
	masks := map[int]reg.VecVirtual{4: f.repeatedByte(0x0f), 2: f.repeatedByte(0x33), 1: f.repeatedByte(0x55)}
	next, left := f.Word(holders), f.Word(bits)
	f.Label("byte")
	var v [8]reg.VecVirtual
	for i := range v {
		v[i] = f.vector(x86.At(next, i*vectorBytes))
	}
	for size := 4; size > 0; size /= 2 {
		for i := range v {
			if i&size == 0 {
				differ := f.YMM()
				f.VPSRLQ(operand.U8(size), v[i], differ)
				f.VPXOR(v[i+size], differ, differ)
				f.VPAND(masks[size], differ, differ)
				f.VPXOR(differ, v[i+size], v[i+size])
				f.VPSLLQ(operand.U8(size), differ, differ)
				f.VPXOR(differ, v[i], v[i])
			}
		}
	}
	for i := range v {
		f.VMOVDQU(v[i], x86.At(next, i*vectorBytes))
	}
	f.ADDQ(operand.U32(batchBytes), next)
	f.SUBQ(operand.U8(8), left)
	f.JG(operand.LabelRef("byte"))
}

// presentKeys returns the vector that marks the first count keys.
func (f *file) presentKeys(count reg.GPVirtual, order operand.Mem) reg.VecVirtual {
	f.Comment("Mark the keys that exist: the bits of the full batches, and one more in the bytes of the ragged one.")
	everyByte := func(r reg.GPVirtual) reg.VecVirtual {
		v := f.YMM()
		f.VMOVQ(r, v.AsX())
		f.VPBROADCASTB(v.AsX(), v)
		return v
	}
	full, bit := f.Word(count), f.GP64()
	f.SHRQ(operand.U8(5), full)
	f.XORQ(bit, bit)
	f.BTSQ(full, bit)
	f.ANDQ(operand.U8(batchKeys-1), count)
	present := everyByte(count)
	f.VPCMPGTB(order, present, present)
	f.VPAND(everyByte(bit), present, present)
	f.DECQ(bit)
	f.VPOR(everyByte(bit), present, present)
	return present
}

// tabulate fills each table eight rows at a time. The first of the eight is an
// earlier row less one diagonal; the others also lack a combination of the
// three lowest diagonals, which stay in registers. A table of fewer than eight
// rows gets some that no probe reads.
func (f *file) tabulate(table, groups, holders reg.GPVirtual, present reg.VecVirtual) {
	f.Comment("Fill the tables.")
	t := f.GP64()
	f.XORQ(t, t)
	f.Label("table")
	first, size, end := f.GP64(), f.GP64(), f.GP64()
	f.MOVLQZX(x86.Indexed(groups, unsafe.Offsetof(halfboard.Groups{}.First), t, 4), first)
	f.MOVLQZX(x86.Indexed(groups, unsafe.Offsetof(halfboard.Groups{}.Size), t, 4), size)
	f.SHLQ(operand.U8(5), first)
	f.ADDQ(holders, first)
	f.XORQ(end, end)
	f.BTSQ(size, end)
	f.SHLQ(operand.U8(5), end)
	var held [1 << lowBits]reg.VecVirtual
	for i := range lowBits {
		held[1<<i] = f.vector(x86.At(first, i*vectorBytes))
		for x := 1; x < 1<<i; x++ {
			held[1<<i+x] = f.YMM()
			f.VPOR(held[1<<i], held[x], held[1<<i+x])
		}
	}
	row, offset := f.YMM(), f.GP64()
	f.VMOVDQA(present, row)
	f.XORQ(offset, offset)

	f.Label("rows")
	f.VMOVDQU(row, x86.Indexed(table, 0, offset, 1))
	for x := 1; x < len(held); x++ {
		v := f.YMM()
		f.VPANDN(row, held[x], v)
		f.VMOVDQU(v, x86.Indexed(table, x*vectorBytes, offset, 1))
	}
	f.ADDQ(operand.U32(len(held)*vectorBytes), offset)
	f.CMPQ(offset, end)
	f.JGE(operand.LabelRef("nextTable"))
	f.Comment("The lowest bit of the offset is the diagonal to add; the rest is the row to add it to.")
	lowest, rest := f.GP64(), f.Address(x86.At(offset, -1))
	f.TZCNTQ(offset, lowest)
	f.ANDQ(offset, rest)
	f.SHLQ(operand.U8(5), lowest)
	f.VMOVDQU(x86.Indexed(first, -5*vectorBytes, lowest, 1), row)
	f.VPANDN(x86.Indexed(table, 0, rest, 1), row, row)
	f.JMP(operand.LabelRef("rows"))

	f.Label("nextTable")
	f.ADDQ(operand.U32(tableBytes), table)
	f.INCQ(t)
	f.CMPL(t.As32(), x86.At(groups, unsafe.Offsetof(halfboard.Groups{}.Tables)))
	f.JL(operand.LabelRef("table"))
}
