package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Vectors is what an AnyWidth needs of an instruction set.
type Vectors interface {
	// Bytes is the width of a vector.
	Bytes() int
	// New returns a register of that width, and Zero one that is cleared.
	New() reg.VecVirtual
	Zero() reg.VecVirtual
	// Move loads or stores a vector.
	Move(from, to operand.Op)
	// And and Or set to from a and b. Only a may be in memory.
	And(a, b, to operand.Op)
	Or(a, b, to operand.Op)
	// LoadPart loads 16 bytes into one part of v. Part 0 must come first.
	LoadPart(v reg.VecVirtual, part int, from operand.Mem)
	// ByteCounter prepares to count bits. Its result replaces each byte of a vector with the number of its bits.
	ByteCounter() func(v reg.VecVirtual)
	// Shuffler prepares one shuffle of a join.Pass. Its result returns the octets that it picks.
	Shuffler(picks operand.Mem) func(window reg.VecVirtual) reg.VecVirtual
	// TestZero sets the zero flag if v has no bit.
	TestZero(v reg.VecVirtual)
}

// partBytes is the length of the parts of a vector. Most shuffles stay within one.
const partBytes = 16

// An AnyWidth writes the kernels of package join that differ between AVX2 and
// AVX-512 only in the width of a vector. A mask is one vector.
type AnyWidth struct {
	*File
	V Vectors
}

// AndPair returns the AND of the two masks of the table that a join.Pair names.
func (w AnyWidth) AndPair(table reg.Register, pair operand.Mem) reg.VecVirtual {
	a, b, both := w.GP64(), w.GP64(), w.V.New()
	w.MOVWLZX(pair, a.As32())
	w.MOVWLZX(pair.Offset(2), b.As32())
	w.V.Move(Indexed(table, 0, a, 8), both)
	w.V.And(Indexed(table, 0, b, 8), both, both)
	return both
}

// Each writes a loop over count items of the given size. It changes both registers.
func (w AnyWidth) Each(items, count reg.GPVirtual, size uintptr, label string, body func(item operand.Mem)) {
	w.TESTQ(count, count)
	w.JZ(operand.LabelRef(label + "sDone"))
	w.AlignedLabel(label)
	body(At(items, 0))
	w.ADDQ(operand.I32(size), items)
	w.DECQ(count)
	w.JNZ(operand.LabelRef(label))
	w.Label(label + "sDone")
}

// EachInTwos writes a loop that takes two items in each step, after one alone if their
// number is odd. body is told which of the two it has. step, if set, follows each
// step and is told its number of items. The loop changes both registers.
func (w AnyWidth) EachInTwos(items, count reg.GPVirtual, size uintptr, label string, body func(item operand.Mem, second int), step func(items int)) {
	take := func(number int) {
		for i := range number {
			body(At(items, i*int(size)), i)
		}
		if step != nil {
			step(number)
		}
		w.ADDQ(operand.I32(number*int(size)), items)
	}
	w.TESTQ(operand.U32(1), count)
	w.JZ(operand.LabelRef(label + "sEven"))
	take(1)
	w.Label(label + "sEven")
	w.SHRQ(operand.U8(1), count)
	w.JZ(operand.LabelRef(label + "sDone"))
	w.AlignedLabel(label + "sInTwos")
	take(2)
	w.DECQ(count)
	w.JNZ(operand.LabelRef(label + "sInTwos"))
	w.Label(label + "sDone")
}

// Repeated returns a vector with the word in each of its lanes.
func (w AnyWidth) Repeated(word operand.Op) reg.VecVirtual {
	v := w.V.New()
	w.VMOVQ(w.Word(word), v.AsX())
	w.VPBROADCASTQ(v.AsX(), v)
	return v
}

// returnNoBits makes the result true if v has no bit.
func (w AnyWidth) returnNoBits(v reg.VecVirtual) {
	ok := w.GP8()
	w.V.TestZero(v)
	w.SETEQ(ok)
	w.Store(ok, w.ReturnIndex(0))
}

// An Eight is eight vectors, as the rows of a small matrix in each of their parts.
type Eight [8]reg.VecVirtual

// TransposeWords turns over the 8 by 8 uint16 in each part.
func (w AnyWidth) TransposeWords(x Eight) Eight { return w.interleave(x, w.VPUNPCKLWD, w.VPUNPCKHWD) }

// interleave shuffles the elements of eight vectors like a pack of cards, three
// times over. Elements that had the same place in each vector end up side by side.
func (w AnyWidth) interleave(x Eight, low, high func(...operand.Op)) Eight {
	for range 3 {
		var y Eight
		for i := range len(x) / 2 {
			y[2*i], y[2*i+1] = w.V.New(), w.V.New()
			low(x[i+4], x[i], y[2*i])
			high(x[i+4], x[i], y[2*i+1])
		}
		x = y
	}
	return x
}

// LoadEight fills eight vectors with pieces of 16 bytes: first part 0 of each, then part 1, and so on.
func (w AnyWidth) LoadEight(piece func(i int) operand.Mem) (x Eight) {
	for i := range x {
		x[i] = w.V.New()
	}
	for i := range len(x) * w.V.Bytes() / partBytes {
		w.V.LoadPart(x[i%len(x)], i/len(x), piece(i))
	}
	return x
}
