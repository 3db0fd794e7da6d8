package neon

import (
	"unsafe"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// A mask is two vectors. It is as long as in AVX2, so the driver sees no difference.
const (
	maskVectors = 2
	maskBytes   = maskVectors * vectorBytes
	maskWords   = maskBytes / wordBytes
)

// The shifts that turn an index into bytes.
const halfShift, wordShift = 1, 3

// halfBytes is the size of a uint16: a mask's name, a hit or a count.
const halfBytes = 1 << halfShift

// eachHalf times a uint16 is a word with four of it.
const eachHalf = 0x0001000100010001

// Colour returns the kernels of the coloursimd rung, which package join describes.
func Colour() (emit.Assembly, error) {
	var f file
	f.sieveOctets()
	f.sieve()
	f.slice()
	f.combine()
	f.tally()
	f.drain()
	f.match()
	f.record()
	f.turn()
	f.dot()
	return f.finish()
}

// A maskReader has the registers for reading the masks of a table by their names.
type maskReader struct {
	*kernel
	table, mask word
	other       []vector
}

func (k *kernel) newMaskReader(table string) maskReader {
	return maskReader{
		kernel: k,
		table:  k.wordOf(table, "the table of masks"),
		mask:   k.word("a mask's name, and then its address"),
		other:  k.vectors(maskVectors, "a further mask"),
	}
}

// and sets fits to the AND of the count masks that are named from names[first] on.
func (r maskReader) and(fits []vector, names word, first, count int) {
	for i := range count {
		r.op("MOVHU", at(names, (first+i)*halfBytes), r.mask).note("the name of mask %d", i+1)
		r.op("ADD", r.mask.up(wordShift), r.table, r.mask)
		if i == 0 {
			r.op("VLD1", at(r.mask, 0), list(fits...))
			continue
		}
		r.op("VLD1", at(r.mask, 0), list(r.other...))
		for part, v := range fits {
			r.op("VAND", r.other[part].b16(), v.b16(), v.b16())
		}
	}
}

func (f *file) combine() {
	const about = "Each mask is stored before the next pair is read, because that pair may name it."
	f.kernel(emit.ColourStub("combine"), about, func(k *kernel) {
		dst := k.wordOf(k.base("dst"), "the next mask of dst")
		masks := k.newMaskReader(k.base("src"))
		pair := k.wordOf(k.base("pairs"), "the next pair")
		left := k.wordOf(k.length("pairs"), "the number of pairs left")
		fits := k.vectors(maskVectors, "the AND of a pair's masks")
		k.each("pair", left, 1, func() {
			masks.and(fits, pair, 0, 2)
			k.op("VST1.P", list(fits...), at(dst, maskBytes))
			k.op("ADD", int(unsafe.Sizeof(join.Pair{})), pair)
		})
	})
}

// returnWithinLimit makes the result true if no count in a word is above join.MaxCell.
func (k *kernel) returnWithinLimit(counts word) {
	k.op("TST", hex(^uint64(join.MaxCell*eachHalf)), counts).note("the bits that no count up to %d has", join.MaxCell)
	k.op("CSET", "EQ", counts)
	k.op("MOVB", counts, k.result())
}
