package avx2

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Colour returns the kernels of the coloursimd rung, which package join describes.
func Colour() (emit.Assembly, error) {
	f := newFile()
	c := colourWriter{f, x86.AnyWidth{File: f.File, V: vectors{f}}}
	c.sieve()
	c.slice()
	c.combine()
	c.shared.Tally()
	c.shared.Drain(c.drainRows)
	clearBits := c.clearBitsTable()
	c.match(clearBits)
	c.record(clearBits)
	c.shared.Turn()
	c.shared.Dot()
	return f.Finish()
}

// A colourWriter writes the kernels that AVX2 has its own way for.
type colourWriter struct {
	*file
	shared x86.AnyWidth
}

const vectorWords = vectorBytes / 8

// sieve tests four keys at a time, and packs those that stay by a permutation from a table.
func (c colourWriter) sieve() {
	packLanes := c.packTable(vectorWords)
	newKeeper := func() x86.Keeper {
		orders, need := c.Address(packLanes), c.repeated(c.WordParam("need"))
		return func(keys operand.Mem, dst, kept reg.GPVirtual) {
			v, stays, mask := c.vector(keys), c.YMM(), c.GP64()
			c.VPAND(need, v, stays)
			c.VPCMPEQQ(need, stays, stays)
			c.VMOVMSKPD(stays, mask.As32())
			c.SHLL(operand.U8(5), mask.As32()) // a table row is 32 bytes
			c.VPERMD(v, c.vector(x86.Indexed(orders, 0, mask, 1)), v)
			c.VMOVDQU(v, x86.Indexed(dst, 0, kept, 8))
			c.POPCNTL(mask.As32(), mask.As32())
			c.ADDQ(mask, kept)
		}
	}
	c.shared.SieveOctets(newKeeper)
	c.Kernel(emit.ColourStub("sieve"), func() {
		keep, dst, kept := newKeeper(), c.SliceBase("dst"), c.Word(operand.U32(0))
		keys, count := c.SliceParam("keys")
		needWord, whole := c.WordParam("need"), c.Word(count)
		c.SHRQ(operand.U8(2), whole)
		c.shared.EachInTwos(keys, whole, vectorBytes, "vector", func(next operand.Mem, _ int) { keep(next, dst, kept) }, nil)
		c.Comment("The last few keys go one by one.")
		c.ANDQ(operand.U8(vectorWords-1), count)
		c.shared.Each(keys, count, 8, "key", func(next operand.Mem) {
			key := c.Word(next)
			c.MOVQ(key, x86.Indexed(dst, 0, kept, 8))
			c.ANDNQ(needWord, key, key)
			c.CMPQ(key, operand.U8(1)) // sets the carry if no diagonal is missing
			c.ADCQ(operand.U8(0), kept)
		})
		c.Store(kept, c.ReturnIndex(0))
	})
}

// slice gathers the same byte of 32 keys in a vector. VPMOVMSKB then gives the
// top bit of each, which is one diagonal's bits, and an addition brings up the next.
func (c colourWriter) slice() {
	const low, high = 0x0b030a0209010800, 0x0f070e060d050c04
	pairBytes := c.Constant("pairBytes", low, high, low, high)
	c.Kernel(emit.ColourStub("slice"), func() {
		out, words := c.SliceParam("masks")
		order := c.vector(pairBytes)
		c.shared.Each(c.SliceBase("keys"), c.Word(operand.U32(8)), 8*vectorBytes, "key", func(keys operand.Mem) {
			x := c.shared.LoadEight(func(pair int) operand.Mem { return keys.Offset(16 * pair) })
			for _, v := range x {
				c.VPSHUFB(order, v, v)
			}
			bytes := c.shared.TransposeWords(x)
			for b, v := range bytes[:len(bytes)-1] {
				c.CMPQ(words, operand.U32(8*b*vectorWords))
				c.JLE(operand.LabelRef("sliced"))
				for bit := 7; bit >= 0; bit-- {
					open := c.GP32()
					c.VPMOVMSKB(v, open)
					c.MOVL(open, x86.At(out, (8*b+bit)*vectorBytes))
					if bit > 0 {
						c.VPADDB(v, v, v)
					}
				}
			}
			c.Label("sliced")
			c.ADDQ(operand.U8(4), out)
		})
	})
}

// vectors is AVX2 as the shared kernels see it.
type vectors struct{ *file }

func (vectors) Bytes() int                  { return vectorBytes }
func (v vectors) New() reg.VecVirtual       { return v.YMM() }
func (v vectors) Zero() reg.VecVirtual      { return v.zero() }
func (v vectors) Move(from, to operand.Op)  { v.VMOVDQU(from, to) }
func (v vectors) And(a, b, to operand.Op)   { v.VPAND(a, b, to) }
func (v vectors) Or(a, b, to operand.Op)    { v.VPOR(a, b, to) }
func (v vectors) TestZero(x reg.VecVirtual) { v.VPTEST(x, x) }

func (v vectors) LoadPart(x reg.VecVirtual, part int, from operand.Mem) {
	if part == 0 {
		v.VBROADCASTI128(from, x)
	} else {
		v.VINSERTI128(operand.U8(part), from, x, x)
	}
}

func (v vectors) Shuffler(picks operand.Mem) func(reg.VecVirtual) reg.VecVirtual {
	order := v.vector(picks)
	return func(window reg.VecVirtual) reg.VecVirtual {
		picked := v.YMM()
		v.VPSHUFB(order, window, picked)
		return picked
	}
}

// ByteCounter looks up each half of a byte in a table of 16 counts: AVX2 has no instruction for it.
func (v vectors) ByteCounter() func(reg.VecVirtual) {
	counts, lowHalves := v.vector(v.nibbleTable()), v.repeatedByte(0x0f)
	return func(x reg.VecVirtual) {
		high := v.YMM()
		v.VPSRLW(operand.U8(4), x, high)
		v.VPAND(lowHalves, x, x)
		v.VPAND(lowHalves, high, high)
		v.VPSHUFB(x, counts, x)
		v.VPSHUFB(high, counts, high)
		v.VPADDB(high, x, x)
	}
}

func (c colourWriter) combine() {
	c.Kernel(emit.ColourStub("combine"), func() {
		next, src := c.SliceBase("dst"), c.SliceBase("src")
		pairs, count := c.SliceParam("pairs")
		c.shared.EachInTwos(pairs, count, unsafe.Sizeof(join.Pair{}), "pair", func(pair operand.Mem, second int) {
			c.VMOVDQU(c.shared.AndPair(src, pair), x86.At(next, second*vectorBytes))
		}, func(pairs int) { c.ADDQ(operand.U8(pairs*vectorBytes), next) })
	})
}

// drainRows writes the loop of one pass of the join.DrainKernel.
func (c colourWriter) drainRows(d x86.Drainer, shuffles int) {
	const cacheLine = 64
	starts, rows := c.SliceParam("starts")
	sums := [2]reg.VecVirtual{c.YMM(), c.zero()} // of the two rows of a step
	c.shared.EachInTwos(starts, rows, 4, fmt.Sprint("with", shuffles, "Row"), func(start operand.Mem, second int) {
		octets := c.YMM()
		c.VBROADCASTI128(x86.At(d.Window, second*vectorBytes), sums[second]) // each half of a shuffle picks from its own half
		c.VPSUBQ(sums[1-second], sums[second], octets)
		cells := d.Add(octets, start)
		c.PREFETCHT0(cells.Offset(cacheLine)) // for the next block, whose places follow
	}, func(rows int) {
		if rows == 1 {
			c.VMOVDQA(sums[0], sums[1])
		}
		c.ADDQ(operand.U8(rows*vectorBytes), d.Window)
	})
}
