package asm

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/join"
)

// Meet returns the kernels of the meetsimd rung, which package join describes.
func Meet() (Kernels, error) {
	f := newFile()
	f.pair()
	f.slice()
	for _, shape := range join.Shapes {
		f.probe(shape)
	}
	return f.finish()
}

// at addresses a field, or any fixed offset from base.
func at[Offset int | uintptr](base reg.Register, offset Offset) operand.Mem {
	return operand.Mem{Base: base, Disp: int(offset)}
}

// indexed addresses base + offset + index*scale.
func indexed[Offset int | uintptr](base reg.Register, offset Offset, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Disp: int(offset), Index: index, Scale: scale}
}

// word loads 64 bits into a new register.
func (f *file) word(from operand.Op) reg.GPVirtual {
	r := f.GP64()
	f.MOVQ(from, r)
	return r
}

// vector loads 256 bits into a new register.
func (f *file) vector(from operand.Mem) reg.VecVirtual {
	v := f.YMM()
	f.VMOVDQU(from, v)
	return v
}

// repeated returns a vector with the word in r in each of its lanes.
func (f *file) repeated(r reg.Register) reg.VecVirtual {
	v := f.YMM()
	f.VMOVQ(r, v.AsX())
	f.VPBROADCASTQ(v.AsX(), v)
	return v
}

// repeatedByte returns a vector with b in each of its bytes.
func (f *file) repeatedByte(b uint8) reg.VecVirtual {
	return f.repeated(f.word(operand.U64(uint64(b) * 0x0101010101010101)))
}

// sliceParam loads a slice parameter.
func (f *file) sliceParam(name string) (base, length reg.GPVirtual) {
	base, length = f.GP64(), f.GP64()
	f.Load(f.Param(name).Base(), base)
	f.Load(f.Param(name).Len(), length)
	return base, length
}

// sliceBase loads only the address of a slice parameter.
func (f *file) sliceBase(name string) reg.GPVirtual {
	base := f.GP64()
	f.Load(f.Param(name).Base(), base)
	return base
}

// constant declares read-only words.
func (f *file) constant(name string, words ...uint64) operand.Mem {
	mem := f.StaticGlobal(name)
	f.DataAttributes(readOnly)
	for _, word := range words {
		f.AppendDatum(operand.U64(word))
	}
	return mem
}
