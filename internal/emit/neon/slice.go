package neon

import "github.com/nqueens/nqueens/internal/emit"

const (
	lanes = 8 * maskBytes
	// A band is the eight masks that one byte of a key stands for.
	bandMasks = 8
	bandBytes = bandMasks * maskBytes
	bandWords = bandMasks * maskWords
	// maxBands leaves out a key's top byte, which has no diagonal.
	maxBands = 7
)

// A slicer has the registers that both steps of the slice kernel use.
type slicer struct {
	*kernel
	masks, words, from word
	loaded, band       []vector
}

func (f *file) slice() {
	const about = `
		NEON cannot gather a bit from each byte of a vector, so this transposes in two steps.
		A band is the eight masks that one byte of a key belongs to. The first step fills
		each band with that byte of every key. The second turns those bytes into the masks.`
	f.kernel(emit.ColourStub("slice"), about, func(k *kernel) {
		s := slicer{
			kernel: k,
			masks:  k.wordOf(k.base("masks"), "masks, and then its next mask"),
			words:  k.wordOf(k.length("masks"), "the number of its words left"),
			from:   k.wordOf(k.base("keys"), "the next bytes to load"),
			loaded: k.vectors(8, "128 bytes, dealt into two fours"),
			band:   k.vectors(bandMasks*maskVectors, "the masks of a band"),
		}
		s.spreadBytes()
		s.turnBands()
	})
}

// load reads 128 bytes. Each VLD4 deals 64 of them into four vectors, like cards.
func (s slicer) load() {
	s.op("VLD4.P", at(s.from, 4*vectorBytes), list(s.loaded[:4]...))
	s.op("VLD4.P", at(s.from, 4*vectorBytes), list(s.loaded[4:]...))
}

// everyEighth picks the loaded bytes first, first+8, first+16 and so on.
func (s slicer) everyEighth(first int, to vector) *line {
	unzip := [2]string{"VUZP1", "VUZP2"}[first/4] // the even bytes, or the odd ones
	return s.op(unzip, s.loaded[4+first%4].b16(), s.loaded[first%4].b16(), to.b16())
}

// spreadBytes copies byte b of each key to band b.
func (s slicer) spreadBytes() {
	left := s.wordOf(lanes, "the number of keys left")
	first := s.wordOf(s.masks, "where the next keys go in the first band")
	step, to := s.wordOf(bandBytes, "the bytes from one band to the next"), s.word("where they go in this band")
	s.repeat("keys", left, vectorBytes, func() {
		s.comment("Copy each byte of %d keys to its band, while masks has one.", vectorBytes)
		s.load()
		s.op("MOVD", first, to)
		for b := range maxBands {
			s.op("CMP", b*bandWords, s.words)
			s.op("BLE", "spread")
			s.everyEighth(b, s.band[0]).note("byte %d", b)
			s.op("VST1.P", list(s.band[0]), stepping(to, step))
		}
		s.label("spread")
		s.op("ADD", vectorBytes, first)
	})
}

// turnBands transposes each square of 8 by 8 bits, by swapping ever smaller corners.
func (s slicer) turnBands() {
	corners := []struct{ size, lowBits int }{{4, 0x0f}, {2, 0x33}, {1, 0x55}}
	masks := s.vectors(len(corners), "the bits of the lower corners, for each size")
	down, up := s.vector("a corner on its way down"), s.vector("a corner on its way up")
	mask := func(i int) []vector { return s.band[i*maskVectors:][:maskVectors] }

	s.comment("Now each band has a byte for each key.")
	for i, corner := range corners {
		s.op("VMOVI", hex(uint64(corner.lowBits)), masks[i].b16())
	}
	s.op("MOVD", s.masks, s.from)
	s.each("band", s.words, bandWords, func() {
		s.comment("Mask i takes the keys i, i+8, i+16 and so on. The same byte of all masks is then a square of bits.")
		for part := range maskVectors {
			s.load()
			for i := range bandMasks {
				s.everyEighth(i, mask(i)[part])
			}
		}
		for c, corner := range corners {
			s.comment("Transpose the squares: swap their corners of %d by %[1]d bits.", corner.size)
			for i := range bandMasks {
				if i&corner.size != 0 {
					continue
				}
				for part, upper := range mask(i) {
					lower := mask(i + corner.size)[part]
					s.op("VUSHR", corner.size, upper.b16(), down.b16()).note("masks %d and %d", i, i+corner.size)
					s.op("VSHL", corner.size, lower.b16(), up.b16())
					s.op("VBIT", masks[c].b16(), down.b16(), lower.b16())
					s.op("VBIF", masks[c].b16(), up.b16(), upper.b16())
				}
			}
		}
		s.comment("The masks replace the bytes that they were made from.")
		for i := 0; i < len(s.band); i += 4 {
			s.op("VST1.P", list(s.band[i:i+4]...), at(s.masks, 4*vectorBytes))
		}
	})
}
