package anywidth

import (
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Record writes the join.RecordKernel. It uses no vectors: two lanes may add to the same cell.
func (w Writer) Record() {
	w.Kernel(emit.ColourStub("record"), func() {
		matrix, words, probes, keys := w.SliceBase("matrix"), w.WordParam("words"), w.SliceBase("probes"), w.SliceBase("keys")
		hits, count := w.SliceParam("hits")
		seen := w.Word(operand.U32(0))
		rowWords := w.V.Bytes() / 8

		w.Comment("Each round takes one bit of every word, and lists the words that have more.")
		w.Label("round")
		left := w.Word(operand.U32(0))
		w.Each(w.Word(hits), count, 2, "hit", func(next operand.Mem) {
			hit, word, lane, cell := w.GP64(), w.GP64(), w.GP64(), w.GP64()
			w.MOVWLZX(next, hit.As32())
			w.MOVQ(x86.Indexed(words, 0, hit, 8), word)
			w.TZCNTQ(word, lane)
			w.BLSRQ(word, word)
			w.MOVQ(word, x86.Indexed(words, 0, hit, 8))
			w.MOVW(hit.As16(), x86.Indexed(hits, 0, left, 2))
			w.NEGQ(word) // sets the carry unless it is 0
			w.ADCQ(operand.U8(0), left)

			w.Comment("cell = probes[hit/rowWords].Start + keys[lane]>>PlaceShift")
			w.MOVL(hit.As32(), cell.As32())
			w.SHRL(operand.U8(bits.TrailingZeros(uint(rowWords))), cell.As32())
			w.MOVL(x86.Indexed(probes, unsafe.Offsetof(join.Probe{}.Start), cell, 8), cell.As32())
			w.ANDL(operand.U8(rowWords-1), hit.As32())
			w.SHLL(operand.U8(6), hit.As32())
			w.ADDL(hit.As32(), lane.As32())
			w.MOVQ(x86.Indexed(keys, 0, lane, 8), lane)
			w.SHRQ(operand.U8(join.PlaceShift), lane)
			w.ADDQ(lane, cell)

			w.MOVWLZX(x86.Indexed(matrix, 0, cell, 2), word.As32())
			w.INCL(word.As32())
			w.MOVW(word.As16(), x86.Indexed(matrix, 0, cell, 2))
			w.ORL(word.As32(), seen.As32())
		})
		w.MOVQ(left, count)
		w.TESTQ(count, count)
		w.JNZ(operand.LabelRef("round"))

		ok := w.GP8()
		w.CMPL(seen.As32(), operand.U32(join.MaxCell))
		w.SETLS(ok)
		w.Store(ok, w.ReturnIndex(0))
	})
}
