package avx512

import (
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

const probeBytes = unsafe.Sizeof(join.Probe{})

// match writes the join.MatchKernel. It first notes a byte for each probe, with a bit for each word that is not 0.
func (w writer) match(byteNumbers operand.Mem) {
	w.Kernel(emit.ColourStub("match"), func() {
		notes := w.AllocLocal(join.MatchWords/vectorWords + 8)
		out, table, note := w.WordParam("words"), w.WordParam("table"), w.Address(notes)
		nonZeroWords := func(probes operand.Mem, i int) reg.OpmaskVirtual {
			fits, nonZero := w.AndPair(table, probes.Offset(i*int(probeBytes))), w.K()
			w.VMOVDQU64(fits, x86.At(out, i*vectorBytes))
			w.VPTESTMQ(fits, fits, nonZero)
			return nonZero
		}
		probes, count := w.SliceParam("probes")
		fours := w.Word(count)
		w.SHRQ(operand.U8(2), fours)
		w.Comment("Four probes share one store of their notes.")
		w.Each(probes, fours, 4*probeBytes, "fourProbe", func(probes operand.Mem) {
			var twos [2]reg.OpmaskVirtual
			for i := range twos {
				twos[i] = nonZeroWords(probes, 2*i)
				w.KUNPCKBW(twos[i], nonZeroWords(probes, 2*i+1), twos[i])
			}
			w.KUNPCKWD(twos[0], twos[1], twos[0])
			w.KMOVD(twos[0], x86.At(note, 0))
			w.ADDQ(operand.U8(4), note)
			w.ADDQ(operand.I32(4*vectorBytes), out)
		})
		w.ANDQ(operand.U8(3), count)
		w.Each(probes, count, probeBytes, "probe", func(probe operand.Mem) {
			w.KMOVB(nonZeroWords(probe, 0), x86.At(note, 0))
			w.INCQ(note)
			w.ADDQ(operand.U8(vectorBytes), out)
		})
		w.MOVQ(operand.U32(0), x86.At(note, 0))
		w.Store(w.listBits(w.SliceBase("hits"), notes, byteNumbers), w.ReturnIndex(0))
	})
}

// eights returns the number of probes, in eights and rounded up.
func (w writer) eights() reg.GPVirtual {
	count := w.GP64()
	w.Load(w.Param("probes").Len(), count)
	w.ADDQ(operand.U8(7), count)
	w.SHRQ(operand.U8(3), count)
	return count
}

// listBits lists the numbers of the bits of the notes, with one compress for eight probes. It returns how many there are.
func (w writer) listBits(hits reg.GPVirtual, notes, byteNumbers operand.Mem) reg.GPVirtual {
	found := w.Word(operand.U32(0))
	numbers, first, step := w.vector(byteNumbers), w.V.Zero(), w.Repeated(operand.U64(64*0x0001000100010001))
	w.Each(w.Address(notes), w.eights(), 8, "note", func(next operand.Mem) {
		nonZero, list, number := w.K(), w.ZMM(), w.GP64()
		storeHalf := func(offset int) {
			indices := w.ZMM()
			w.VPMOVZXBW(list.AsY(), indices)
			w.VPADDW(first, indices, indices)
			w.VMOVDQU64(indices, x86.Indexed(hits, offset, found, 2))
		}
		w.KMOVQ(next, nonZero)
		w.VPCOMPRESSB_Z(numbers, nonZero, list)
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
