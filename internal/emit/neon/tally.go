package neon

import (
	"fmt"
	"unsafe"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

func (f *file) tally() {
	const about = `
		There is no branch at the end of a column set, which the CPU could not predict.
		The sums are stored after every group, and the last store to a row stands.`
	f.kernel(emit.ColourStub("tally"), about, func(k *kernel) {
		tile := k.wordOf(k.base("tile"), "the tile")
		masks := k.newMaskReader(k.param("table"))
		group := k.wordOf(k.base("groups"), "the next group")
		left := k.wordOf(k.length("groups"), "the number of groups left")
		out := k.word("the group's row of the tile")
		found := k.vectors(maskVectors, "the group's matches in each octet")
		fits := k.vectors(maskVectors, "those of a further probe")
		sums := k.vectors(maskVectors, "the running sums")
		k.clear(sums...)
		k.each("group", left, 1, func() {
			countMatches := func(probe int, counts []vector) {
				k.comment("Count the bits in each byte of the AND of the masks of probe %d.", probe+1)
				masks.and(counts, group, 1+2*probe, 2)
				for _, v := range counts {
					k.op("VCNT", v.b16(), v.b16())
				}
			}
			countMatches(0, found)
			for probe := 1; probe < join.GroupProbes; probe++ {
				countMatches(probe, fits)
				for part, v := range found {
					k.op("VADD", fits[part].b16(), v.b16(), v.b16())
				}
			}
			k.comment("Add whole words. What one byte carries into the next, drain's subtraction takes back.")
			for part, v := range sums {
				k.op("VADD", found[part].d2(), v.d2(), v.d2())
			}
			k.op("MOVHU.P", at(group, int(unsafe.Sizeof(join.Group{}))), out).note("the name of the tile's row")
			k.op("ADD", out.up(wordShift), tile, out)
			k.op("VST1", list(sums...), at(out, 0))
		})
	})
}

// The layout of a join.Route on arm64, whatever machine generates the code.
const routePasses, routePassCount = 0, 8

// A drainer has the registers of the drain kernel.
type drainer struct {
	*kernel
	window, rowStep, cells, start, rowsLeft, cell word
	picks                                         [join.MaxShuffles][]vector
	sums, before, octets, picked                  vector
	counts, seen                                  []vector
}

func (k *kernel) newDrainer() drainer {
	d := drainer{
		kernel:   k,
		window:   k.word("the pass's octets in the next row of the tile"),
		rowStep:  k.wordOf(maskBytes, "the bytes from one row of the tile to the next"),
		cells:    k.word("the matrix, from the pass's first place"),
		start:    k.word("the next of starts"),
		rowsLeft: k.word("the number of rows left"),
		cell:     k.word("the first cell that this row adds to"),
		sums:     k.vector("the running sums in this row"),
		before:   k.vector("those in the row before"),
		octets:   k.vector("their difference"),
		picked:   k.vector("two octets for each of eight places"),
		counts:   k.vectors(maskVectors, "the counts of the pass's places"),
		seen:     k.vectors(maskVectors, "the OR of all counts"),
	}
	for i := range d.picks {
		d.picks[i] = k.vectors(maskVectors, fmt.Sprint("the picks of shuffle ", i+1))
	}
	return d
}

func (f *file) drain() {
	const about = `
		A shuffle brings two octets side by side for each place, and one more instruction
		adds both to that place's count. There is a loop for each number of shuffles.`
	f.kernel(emit.ColourStub("drain"), about, func(k *kernel) {
		var layout join.Pass
		pass := k.wordOf(k.param("route"), "the route, and then its next pass")
		left := k.wordOf(at(pass, routePassCount), "the number of passes left")
		k.op("MOVD", at(pass, routePasses), pass)
		field := k.word("a field of the pass")
		d := k.newDrainer()
		k.clear(d.seen...)
		k.each("pass", left, 1, func() {
			k.comment("Find the pass's window in the matrix and in the tile, and load as many picks as it has.")
			k.op("MOVD", k.base("matrix"), d.cells)
			k.op("MOVWU", at(pass, int(unsafe.Offsetof(layout.FirstPlace))), field).note("FirstPlace")
			k.op("ADD", field.up(halfShift), d.cells)
			k.op("MOVD", k.base("tile"), d.window)
			k.op("MOVWU", at(pass, int(unsafe.Offsetof(layout.FirstOctet))), field).note("FirstOctet")
			k.op("ADD", field, d.window)
			k.op("MOVD", k.base("starts"), d.start)
			k.op("MOVD", k.length("starts"), d.rowsLeft)
			k.clear(d.before)
			k.op("MOVWU", at(pass, int(unsafe.Offsetof(layout.Shuffles))), field).note("Shuffles")
			for i, picks := range d.picks {
				shuffles := i + 1
				k.op("ADD", int(unsafe.Offsetof(layout.Picks))+i*len(layout.Picks[i]), pass, d.cell).note("Picks[%d]", i)
				k.op("VLD1", at(d.cell, 0), list(picks...))
				if shuffles == join.MaxShuffles {
					d.rows(shuffles)
					break
				}
				more := fmt.Sprint("moreThan", shuffles)
				k.op("CMP", shuffles, field)
				k.op("BHI", more)
				d.rows(shuffles)
				k.op("B", "drained")
				k.label(more)
			}
			k.label("drained")
			k.op("ADD", int(unsafe.Sizeof(layout)), pass)
		})
		k.comment("Fold the OR of all counts into one word.")
		k.op("VORR", d.seen[1].b16(), d.seen[0].b16(), d.seen[0].b16())
		k.op("VMOV", d.seen[0].double(0), field)
		k.op("VMOV", d.seen[0].double(1), left)
		k.op("ORR", left, field)
		k.returnWithinLimit(field)
	})
}

// rows writes the loop of a pass with the given number of shuffles.
func (d drainer) rows(shuffles int) {
	d.repeat(fmt.Sprint("rowWith", shuffles), d.rowsLeft, 1, func() {
		d.op("VLD1.P", stepping(d.window, d.rowStep), list(d.sums))
		d.op("VSUB", d.before.d2(), d.sums.d2(), d.octets.d2())
		d.op("VMOV", d.sums.b16(), d.before.b16())
		d.op("MOVWU.P", at(d.start, 4), d.cell)
		d.op("ADD", d.cell.up(halfShift), d.cells, d.cell)
		d.op("VLD1", at(d.cell, 0), list(d.counts...))
		for i, picks := range d.picks[:shuffles] {
			for part, counts := range d.counts {
				d.op("VTBL", picks[part].b16(), list(d.octets), d.picked.b16()).note("shuffle %d, from place %d", i+1, part*vectorBytes/halfBytes)
				d.encoded(addBytePairs, d.picked, counts)
			}
		}
		d.op("VST1", list(d.counts...), at(d.cell, 0))
		for part, seen := range d.seen {
			d.op("VORR", d.counts[part].b16(), seen.b16(), seen.b16())
		}
	})
}
