package avx512

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// A recorder writes the join.RecordKernel. Each round lists one match of every
// hit, and packs the words and hits that have more. The listed matches are then
// added one by one, because two may add to the same cell.
type recorder struct {
	writer
	// list has a uint32 for each match: its lane in the low half, and its probe in the high one.
	list        operand.Mem
	listed      reg.GPVirtual
	hits, count reg.GPVirtual
	words       reg.GPVirtual
}

func (w writer) record() {
	w.Kernel(emit.ColourStub("record"), func() {
		list := w.AllocLarge((2*join.MatchWords + vectorWords) * x86.EntryBytes) // a round lists at most MatchWords
		r := recorder{writer: w, list: list, listed: w.Word(operand.U32(0)), words: w.WordParam("words")}
		r.hits, r.count = w.SliceParam("hits")
		seen := w.Word(operand.U32(0))

		w.Comment("The first round finds each hit's word where Match left it.")
		r.round("first", func(_ reg.GPVirtual, hits reg.VecVirtual, wanted reg.OpmaskVirtual) reg.VecVirtual {
			words, left := w.V.Zero(), w.K()
			w.KMOVB(wanted, left) // the gather clears it
			w.VPGATHERQQ(x86.Indexed(r.words, 0, hits, 8), left, words)
			return words
		})
		w.Label("listed")
		w.TESTQ(r.count, r.count)
		w.JZ(operand.LabelRef("add"))
		w.CMPQ(r.listed, operand.U32(join.MatchWords))
		w.JA(operand.LabelRef("add"))
		r.round("later", func(next reg.GPVirtual, _ reg.VecVirtual, wanted reg.OpmaskVirtual) reg.VecVirtual {
			words := w.ZMM()
			w.VMOVDQU64_Z(x86.Indexed(r.words, 0, next, 8), wanted, words)
			return words
		})
		w.JMP(operand.LabelRef("listed"))

		w.Label("add")
		w.AddMatches(list, r.listed, 2, seen)
		w.TESTQ(r.count, r.count)
		w.JNZ(operand.LabelRef("listed"))
		w.ReturnWithinLimit(seen)
	})
}

// round sets count to the number of hits that it keeps. load returns the words of the next eight hits.
func (r recorder) round(label string, load func(next reg.GPVirtual, hits reg.VecVirtual, wanted reg.OpmaskVirtual) reg.VecVirtual) {
	one := r.Repeated(operand.U64(1))
	laneBits := r.Repeated(operand.U64(8*vectorBytes - 1))
	numbers := r.vector(r.Constant(label+"Numbers", 0, 1, 2, 3, 4, 5, 6, 7))
	eight, count := r.Repeated(operand.U64(vectorWords)), r.Repeated(r.count)
	next, kept := r.Word(operand.U32(0)), r.Word(operand.U32(0))

	r.AlignedLabel(label + "EightHits")
	wanted, short, hits := r.K(), r.XMM(), r.ZMM()
	r.VPCMPGTQ(numbers, count, wanted)
	r.VMOVDQU(x86.Indexed(r.hits, 0, next, 2), short)
	r.VPMOVZXWQ(short, hits)
	words := load(next, hits, wanted)

	r.Comment("Subtracting 1 sets the bits below the lowest, and their number is its own.")
	less, lane, entry := r.ZMM(), r.ZMM(), r.ZMM()
	r.VPSUBQ(one, words, less)
	r.VPANDNQ(less, words, lane)
	r.VPOPCNTQ(lane, lane)
	r.VPSLLQ(operand.U8(6), hits, entry)
	r.VPTERNLOGQ(operand.U8(0xf8), laneBits, entry, lane) // lane |= entry & laneBits
	r.VPSRLQ(operand.U8(3), hits, entry)
	r.VPSLLQ(operand.U8(16), entry, entry)
	r.VPORQ(lane, entry, entry)
	r.VPMOVQD(entry, entry.AsY())
	r.VMOVDQU(entry.AsY(), r.list.Idx(r.listed, x86.EntryBytes))

	r.Comment("Keep the hits that have more. They are in order, so no word is overwritten before its turn.")
	more, number := r.K(), r.GP64()
	r.VPANDQ(less, words, words)
	r.VPTESTMQ(words, words, more)
	r.VPCOMPRESSQ(words, more, words)
	r.VMOVDQU64(words, x86.Indexed(r.words, 0, kept, 8))
	r.VPCOMPRESSW(short, more, short)
	r.VMOVDQU(short, x86.Indexed(r.hits, 0, kept, 2))
	r.KMOVB(more, number.As32())
	r.POPCNTL(number.As32(), number.As32())
	r.ADDQ(number, kept)
	r.VPADDQ(eight, numbers, numbers)
	r.ADDQ(operand.U8(vectorWords), r.listed)
	r.ADDQ(operand.U8(vectorWords), next)
	r.CMPQ(next, r.count)
	r.JB(operand.LabelRef(label + "EightHits"))

	r.SUBQ(next, r.listed)
	r.ADDQ(r.count, r.listed)
	r.MOVQ(kept, r.count)
}
