package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// A Keeper stores those of a vector of keys that stay at dst[kept], and adds their number to kept.
type Keeper func(keys operand.Mem, dst, kept reg.GPVirtual)

// SieveOctets writes the join.SieveKernel that pads. newKeeper runs at its start.
func (w AnyWidth) SieveOctets(newKeeper func() Keeper) {
	w.Kernel(emit.ColourStub("sieveOctets"), func() {
		keep, zero := newKeeper(), w.V.Zero()
		dst, kept, lastPlace := w.SliceBase("dst"), w.Word(operand.U32(0)), w.Word(operand.U32(0))
		keys, count := w.SliceParam("keys")
		wholeOctets := func() reg.GPVirtual {
			rounded := w.Address(At(kept, join.OctetKeys-1))
			w.ANDQ(operand.I8(-join.OctetKeys), rounded)
			return rounded
		}
		w.SHRQ(operand.U8(3), count)
		w.Each(keys, count, 8*join.OctetKeys, "octet", func(octet operand.Mem) {
			w.Comment("A new place starts a new octet.")
			rounded, place := wholeOctets(), w.Word(octet)
			w.SHRQ(operand.U8(join.PlaceShift), place)
			w.CMPQ(place, lastPlace)
			w.CMOVQNE(rounded, kept)
			w.MOVQ(place, lastPlace)
			for offset := 0; offset < 8*join.OctetKeys; offset += w.V.Bytes() {
				keep(octet.Offset(offset), dst, kept)
			}
			w.Comment("Pad, in case this was the last of its place.")
			for offset := 0; offset < 8*join.OctetKeys; offset += w.V.Bytes() {
				w.V.Move(zero, Indexed(dst, offset, kept, 8))
			}
		})
		w.Store(wholeOctets(), w.ReturnIndex(0))
	})
}
