// Package avx512 writes the kernels of the AVX-512 instruction set.
package avx512

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

const (
	vectorBytes = 64
	vectorWords = vectorBytes / 8
	eachByte    = 0x0101010101010101
)

// Colour returns the kernels of the colour512 rung, which package join describes.
func Colour() (emit.Assembly, error) {
	f := x86.NewFile(isa.AVX512)
	w := writer{x86.AnyWidth{File: f, V: vectors{f}}}
	w.sieve()
	w.slice()
	w.combine()
	w.Tally()
	w.Drain(w.drainRows)
	byteNumbers := w.bytes("byteNumbers", func(i int) int { return i })
	w.match(byteNumbers)
	w.record()
	w.Turn()
	w.Dot()
	return f.Finish()
}

// A writer adds the kernels that AVX-512 has its own way for.
type writer struct{ x86.AnyWidth }

func (w writer) vector(from operand.Mem) reg.VecVirtual {
	v := w.ZMM()
	w.VMOVDQU64(from, v)
	return v
}

// bytes declares a vector, given the value of each byte.
func (w writer) bytes(name string, value func(i int) int) operand.Mem {
	var words [vectorWords]uint64
	for i := range vectorBytes {
		words[i/8] |= uint64(value(i)) << (i % 8 * 8)
	}
	return w.Constant(name, words[:]...)
}

// keep stores those of eight keys that stay. It compresses them in a register,
// because a compress straight to memory is slow on AMD's CPUs.
func (w writer) keep(keys, need reg.VecVirtual, dst, kept reg.GPVirtual) {
	stays, missing, number := w.K(), w.ZMM(), w.GP64()
	w.VPANDNQ(need, keys, missing)
	w.VPTESTNMQ(missing, missing, stays)
	w.VPCOMPRESSQ(keys, stays, keys)
	w.VMOVDQU64(keys, x86.Indexed(dst, 0, kept, 8))
	w.KMOVB(stays, number.As32())
	w.POPCNTL(number.As32(), number.As32())
	w.ADDQ(number, kept)
}

func (w writer) sieve() {
	w.SieveOctets(func() x86.Keeper {
		need := w.Repeated(w.WordParam("need"))
		return func(keys operand.Mem, dst, kept reg.GPVirtual) { w.keep(w.vector(keys), need, dst, kept) }
	})
	w.Kernel(emit.ColourStub("sieve"), func() {
		dst, kept := w.SliceBase("dst"), w.Word(operand.U32(0))
		keys, count := w.SliceParam("keys")
		need, whole := w.Repeated(w.WordParam("need")), w.Word(count)
		w.SHRQ(operand.U8(3), whole)
		w.Each(keys, whole, vectorBytes, "vector", func(next operand.Mem) { w.keep(w.vector(next), need, dst, kept) })

		w.Comment("A mask keeps the last load within the list. It gives zeros for the rest, which do not stay.")
		inList, mask, last := w.K(), w.Word(operand.U32(0)), w.ZMM()
		w.ANDQ(operand.U8(vectorWords-1), count)
		w.BTSQ(count, mask)
		w.DECQ(mask)
		w.KMOVB(mask.As32(), inList)
		w.VMOVDQU64_Z(x86.At(keys, 0), inList, last)
		w.keep(last, need, dst, kept)
		w.Store(kept, w.ReturnIndex(0))
	})
}

// slice parts the even bytes of 64 keys from the odd ones three times over,
// which gathers the same byte of each in a vector. A test of one bit in every
// byte then gives one diagonal's bits.
func (w writer) slice() {
	evenBytes := w.bytes("evenBytes", func(i int) int { return 2 * i })
	oddBytes := w.bytes("oddBytes", func(i int) int { return 2*i + 1 })
	w.Kernel(emit.ColourStub("slice"), func() {
		out, words := w.SliceParam("masks")
		even, odd := w.vector(evenBytes), w.vector(oddBytes)
		var bits [8]reg.VecVirtual
		for bit := range bits {
			bits[bit] = w.Repeated(operand.U64(eachByte << bit))
		}
		w.Each(w.SliceBase("keys"), w.Word(operand.U32(vectorWords)), 8*vectorBytes, "key", func(keys operand.Mem) {
			var x x86.Eight
			for i := range x {
				x[i] = w.vector(keys.Offset(i * vectorBytes))
			}
			for range 3 {
				var y x86.Eight
				for i := range len(x) / 2 {
					y[i], y[i+4] = w.ZMM(), x[2*i]
					w.VMOVDQA64(x[2*i], y[i])
					w.VPERMT2B(x[2*i+1], even, y[i])
					w.VPERMT2B(x[2*i+1], odd, y[i+4])
				}
				x = y
			}
			for b, v := range x[:len(x)-1] {
				w.CMPQ(words, operand.U32(8*b*vectorWords))
				w.JLE(operand.LabelRef("sliced"))
				for bit, mask := range bits {
					open := w.K()
					w.VPTESTMB(mask, v, open)
					w.KMOVQ(open, x86.At(out, (8*b+bit)*vectorBytes))
				}
			}
			w.Label("sliced")
			w.ADDQ(operand.U8(8), out)
		})
	})
}

func (w writer) combine() {
	w.Kernel(emit.ColourStub("combine"), func() {
		next, src := w.SliceBase("dst"), w.SliceBase("src")
		pairs, count := w.SliceParam("pairs")
		w.Each(pairs, count, unsafe.Sizeof(join.Pair{}), "pair", func(pair operand.Mem) {
			w.V.Move(w.AndPair(src, pair), x86.At(next, 0))
			w.ADDQ(operand.U8(w.V.Bytes()), next)
		})
	})
}

// drainRows writes the loop of one pass of the join.DrainKernel.
func (w writer) drainRows(d x86.Drainer, shuffles int) {
	label := fmt.Sprint("rowWith", shuffles)
	start, rows := w.SliceParam("starts")
	before := w.V.Zero()
	w.AlignedLabel(label)
	sums, octets := w.vector(x86.At(d.Window, 0)), w.ZMM()
	w.VPSUBQ(before, sums, octets)
	w.V.Move(sums, before)
	cells := d.Add(octets, x86.At(start, 0))
	w.PREFETCHT0(cells.Offset(2 * vectorBytes)) // for the next block, whose places follow
	w.ADDQ(operand.U8(vectorBytes), d.Window)
	w.ADDQ(operand.U8(4), start)
	w.DECQ(rows)
	w.JNZ(operand.LabelRef(label))
}

// vectors is AVX-512 as the shared kernels see it.
type vectors struct{ *x86.File }

func (vectors) Bytes() int                 { return vectorBytes }
func (v vectors) New() reg.VecVirtual      { return v.ZMM() }
func (v vectors) Move(from, to operand.Op) { v.VMOVDQU64(from, to) }
func (v vectors) And(a, b, to operand.Op)  { v.VPANDQ(a, b, to) }
func (v vectors) Or(a, b, to operand.Op)   { v.VPORQ(a, b, to) }

func (v vectors) Zero() reg.VecVirtual {
	x := v.ZMM()
	v.VPXORQ(x, x, x)
	return x
}

func (v vectors) TestZero(x reg.VecVirtual) {
	words := v.K()
	v.VPTESTMQ(x, x, words)
	v.KORTESTB(words, words)
}

func (v vectors) LoadPart(x reg.VecVirtual, part int, from operand.Mem) {
	if part == 0 {
		v.VBROADCASTI32X4(from, x)
	} else {
		v.VINSERTI32X4(operand.U8(part), from, x, x)
	}
}

// Shuffler masks out the picks that are join.NoOctet, because VPERMB ignores a pick's top bit.
func (v vectors) Shuffler(picks operand.Mem) func(reg.VecVirtual) reg.VecVirtual {
	order, wanted := v.ZMM(), v.K()
	v.VMOVDQU64(picks, order)
	v.VPMOVB2M(order, wanted)
	v.KNOTQ(wanted, wanted)
	return func(window reg.VecVirtual) reg.VecVirtual {
		picked := v.ZMM()
		v.VPERMB_Z(window, order, wanted, picked)
		return picked
	}
}

func (v vectors) ByteCounter() func(reg.VecVirtual) {
	return func(x reg.VecVirtual) { v.VPOPCNTB(x, x) }
}
