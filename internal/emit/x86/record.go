package x86

import (
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// EntryBytes is the length of a match in the list of a join.RecordKernel.
const EntryBytes = 4

// AddMatches empties such a list into the matrix, and ORs the new counts into seen.
// An entry starts with a lane and then a probe, which have the given number of bytes each.
func (w AnyWidth) AddMatches(list operand.Mem, listed reg.GPVirtual, fieldBytes int, seen reg.GPVirtual) {
	loadField := w.MOVBLZX
	if fieldBytes == 2 {
		loadField = w.MOVWLZX
	}
	matrix, probes, keys := w.SliceBase("matrix"), w.SliceBase("probes"), w.SliceBase("keys")
	w.Comment("cell = probes[probe].Start + keys[lane]>>PlaceShift")
	w.EachInTwos(w.Address(list), listed, EntryBytes, "listed", func(entry operand.Mem, _ int) {
		cell, probe, count := w.GP64(), w.GP64(), w.GP64()
		loadField(entry, cell.As32())
		loadField(entry.Offset(fieldBytes), probe.As32())
		w.MOVQ(Indexed(keys, 0, cell, 8), cell)
		w.SHRQ(operand.U8(join.PlaceShift), cell)
		w.ADDL(Indexed(probes, unsafe.Offsetof(join.Probe{}.Start), probe, uint8(unsafe.Sizeof(join.Probe{}))), cell.As32())
		w.PREFETCHT0(Indexed(matrix, 2*w.V.Bytes(), cell, 2)) // for the next block, whose places follow
		w.MOVWLZX(Indexed(matrix, 0, cell, 2), count.As32())
		w.INCL(count.As32())
		w.MOVW(count.As16(), Indexed(matrix, 0, cell, 2))
		w.ORL(count.As32(), seen.As32())
	}, nil)
	w.MOVQ(operand.U32(0), listed)
}

// ReturnWithinLimit makes the result true if seen is at most join.MaxCell.
func (w AnyWidth) ReturnWithinLimit(seen reg.GPVirtual) {
	ok := w.GP8()
	w.CMPL(seen.As32(), operand.U32(join.MaxCell))
	w.SETLS(ok)
	w.Store(ok, w.ReturnIndex(0))
}
