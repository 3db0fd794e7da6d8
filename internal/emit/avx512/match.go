package avx512

import (
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// match writes the join.MatchKernel. It first notes a mask for each probe, with a bit for each word that is not 0.
func (w writer) match(byteNumbers operand.Mem) {
	w.Kernel(emit.ColourStub("match"), func() {
		masks := w.AllocLocal(join.MatchWords/vectorWords + 8)
		out, table, probe := w.WordParam("words"), w.WordParam("table"), w.Word(operand.U32(0))
		probes, count := w.SliceParam("probes")
		w.JMP(operand.LabelRef("test"))
		w.AlignedLabel("probe")
		fits, mask := w.AndNamedMasks(table, x86.Indexed(probes, 0, probe, probeBytes), 2), w.K()
		w.VMOVDQU64(fits, x86.At(out, 0))
		w.ADDQ(operand.U8(vectorBytes), out)
		w.VPTESTMQ(fits, fits, mask)
		w.KMOVB(mask, masks.Idx(probe, 1))
		w.INCQ(probe)
		w.Label("test")
		w.CMPQ(probe, count)
		w.JB(operand.LabelRef("probe"))
		w.MOVQ(operand.U32(0), masks.Idx(probe, 1))
		w.Store(w.listBits(w.SliceBase("hits"), masks, byteNumbers), w.ReturnIndex(0))
	})
}

const probeBytes = uint8(unsafe.Sizeof(join.Probe{}))

// eights returns the number of probes, in eights and rounded up.
func (w writer) eights() reg.GPVirtual {
	count := w.GP64()
	w.Load(w.Param("probes").Len(), count)
	w.ADDQ(operand.U8(7), count)
	w.SHRQ(operand.U8(3), count)
	return count
}

// listBits lists the numbers of the bits of the masks, with one compress for eight probes. It returns how many there are.
func (w writer) listBits(hits reg.GPVirtual, masks, byteNumbers operand.Mem) reg.GPVirtual {
	found := w.Word(operand.U32(0))
	numbers, first, step := w.vector(byteNumbers), w.V.Zero(), w.Repeated(operand.U64(64*0x0001000100010001))
	w.Each(w.Address(masks), w.eights(), 8, "mask", func(next operand.Mem) {
		mask, list, number := w.K(), w.ZMM(), w.GP64()
		storeHalf := func(offset int) {
			indices := w.ZMM()
			w.VPMOVZXBW(list.AsY(), indices)
			w.VPADDW(first, indices, indices)
			w.VMOVDQU64(indices, x86.Indexed(hits, offset, found, 2))
		}
		w.KMOVQ(next, mask)
		w.VPCOMPRESSB_Z(numbers, mask, list)
		w.POPCNTQ(next, number)
		storeHalf(0)
		w.CMPQ(number, operand.U8(vectorBytes/2))
		w.JLE(operand.LabelRef("listed"))
		w.VEXTRACTI64X4(operand.U8(1), list, list.AsY())
		storeHalf(vectorBytes)
		w.Label("listed")
		w.ADDQ(number, found)
		w.VPADDW(step, first, first)
	})
	return found
}

// record writes the join.RecordKernel. It uses no vectors: two lanes may add to the same cell.
func (w writer) record() {
	w.Kernel(emit.ColourStub("record"), func() {
		matrix, words, probes, keys := w.SliceBase("matrix"), w.WordParam("words"), w.SliceBase("probes"), w.SliceBase("keys")
		hits, count := w.SliceParam("hits")
		seen := w.Word(operand.U32(0))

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
			w.SHRL(operand.U8(bits.TrailingZeros(vectorWords)), cell.As32())
			w.MOVL(x86.Indexed(probes, unsafe.Offsetof(join.Probe{}.Start), cell, 8), cell.As32())
			w.ANDL(operand.U8(vectorWords-1), hit.As32())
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
