package neon

import (
	"math/bits"
	"unsafe"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// wordListBytes is the length of an entry in the table of wordLists.
const wordListBytes = 2 * wordBytes

// wordLists has an entry for each set of a mask's words: their indices packed into one word, and the bytes that those fill.
func wordLists() (entries []uint64) {
	for set := range 1 << maskWords {
		var packed, filled uint64
		for index := range uint64(maskWords) {
			if set>>index&1 == 1 {
				packed |= index << (8 * filled)
				filled += halfBytes
			}
		}
		entries = append(entries, packed, filled)
	}
	return entries
}

func (f *file) match() {
	const about = `
		Whether a word is 0 is a coin toss, so there is no branch on it. The set of
		a mask's words that are not 0 picks a list of their indices from a table.`
	lookUp := f.table("wordLists", `
		For each set of a mask's four words: their indices, as uint16 packed into
		one word, and then the number of bytes that those indices fill.`, wordLists())
	f.kernel(emit.ColourStub("match"), about, func(k *kernel) {
		out := k.wordOf(k.param("words"), "the next mask of words")
		hit := k.wordOf(k.base("hits"), "the next of hits")
		masks := k.newMaskReader(k.param("table"))
		probe := k.wordOf(k.base("probes"), "the next probe")
		left := k.wordOf(k.length("probes"), "the number of probes left")
		lists := k.wordOf(lookUp, "wordLists")
		first := k.wordOf(zero, "the index of this mask's first word, in each uint16")
		step := k.wordOf(hex(maskWords*eachHalf), "what that grows by")
		entry, indices, filled := k.word("an entry of wordLists"), k.word("its indices"), k.word("the bytes that they fill")
		fits := k.vectors(maskVectors, "the AND of a probe's masks")
		set, offsets := k.vector("a single for each of its words"), k.vector("what each word adds to the offset of the entry")
		k.op("VMOVQ", hex(wordListBytes*(2<<32|1)), hex(wordListBytes*(8<<32|4)), offsets).note("1, 2, 4 and 8 entries")
		k.each("probe", left, 1, func() {
			masks.and(fits, probe, 0, 2)
			k.op("VST1.P", list(fits...), at(out, maskBytes))

			k.comment("Find the entry for the words that are not 0.")
			k.encoded(maxSinglePairs, fits[1], fits[0], set).note("0 only for a word that is 0")
			k.op("VCMTST", set.s4(), set.s4(), set.s4()).note("all ones for each other word")
			k.op("VAND", offsets.b16(), set.b16(), set.b16())
			k.op("VADDV", set.s4(), set)
			k.op("VMOV", set.single(0), entry)
			k.op("ADD", lists, entry)

			k.comment("Store four indices, and move on past those that count.")
			k.op("LDP", at(entry, 0), both(indices, filled))
			k.op("ADD", first, indices)
			k.op("MOVD", indices, at(hit, 0))
			k.op("ADD", filled, hit)
			k.op("ADD", step, first)
			k.op("ADD", int(unsafe.Sizeof(join.Probe{})), probe)
		})
		k.comment("Return the number of hits.")
		k.op("MOVD", k.base("hits"), first)
		k.op("SUB", first, hit)
		k.op("LSR", halfShift, hit)
		k.op("MOVD", hit, k.result())
	})
}

func (f *file) record() {
	const about = `
		This uses no vectors: two lanes may add to the same cell. Each round takes
		one bit of every word, and lists the words that have more.`
	const wordLaneBits = 6 // of a lane's number, those that say where it is in its word
	maskShift := bits.TrailingZeros(maskWords)
	f.kernel(emit.ColourStub("record"), about, func(k *kernel) {
		matrix, words := k.wordOf(k.base("matrix"), "the matrix"), k.wordOf(k.param("words"), "words")
		hits, left := k.wordOf(k.base("hits"), "hits"), k.wordOf(k.length("hits"), "the number of hits left in this round")
		probes, keys := k.wordOf(k.base("probes"), "probes"), k.wordOf(k.base("keys"), "keys")
		seen := k.wordOf(zero, "the OR of all counts")
		next, again := k.word("the next of hits"), k.word("the number of hits for the next round")
		hit, fits, rest := k.word("a hit"), k.word("its word"), k.word("that word without its lowest bit")
		lane, cell, count := k.word("that bit's lane, and then its place"), k.word("the probe, and then the cell"), k.word("the cell's count")

		k.label("round")
		k.op("MOVD", hits, next)
		k.op("MOVD", zero, again)
		k.each("hit", left, 1, func() {
			k.comment("Take the word's lowest bit, and list the word again if it has more.")
			k.op("MOVHU.P", at(next, halfBytes), hit)
			k.op("MOVD", indexed(words, hit, wordShift), fits)
			k.op("SUB", 1, fits, rest)
			k.op("ANDS", fits, rest)
			k.op("MOVD", rest, indexed(words, hit, wordShift))
			k.op("MOVH", hit, indexed(hits, again, halfShift))
			k.op("CINC", "NE", again, again)

			k.comment("The cell is the probe's Start plus the place in the lane's key.")
			k.op("RBIT", fits, lane)
			k.op("CLZ", lane, lane).note("the word's trailing zeros")
			k.op("BFI", wordLaneBits, hit, maskShift, lane).note("plus 64 * (hit %% %d)", maskWords)
			k.op("MOVD", indexed(keys, lane, wordShift), lane)
			k.op("LSR", join.PlaceShift, lane)
			k.op("LSR", maskShift, hit, cell)
			k.op("MOVD", indexed(probes, cell, wordShift), cell)
			k.op("ADD", cell.down(8*int(unsafe.Offsetof(join.Probe{}.Start))), lane, cell).note("Start is the top of a probe")

			k.comment("Count the match.")
			k.op("MOVHU", indexed(matrix, cell, halfShift), count)
			k.op("ADD", 1, count)
			k.op("MOVH", count, indexed(matrix, cell, halfShift))
			k.op("ORR", count, seen)
		})
		k.op("MOVD", again, left)
		k.op("CBNZ", left, "round")
		k.returnWithinLimit(seen)
	})
}
