package x86

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Tally writes the join.TallyKernel. It has no branch at the end of a column set, which the
// CPU could not predict. It stores the sums after every group, and the last store to a row stands.
func (w AnyWidth) Tally() {
	w.Kernel(emit.ColourStub("tally"), func() {
		tile, table := w.SliceBase("tile"), w.WordParam("table")
		groups, count := w.SliceParam("groups")
		countBytes, sums := w.V.ByteCounter(), w.V.Zero()
		w.Each(groups, count, unsafe.Sizeof(join.Group{}), "group", func(group operand.Mem) {
			w.Comment("Count the bits in each byte of the AND of each probe's masks.")
			var found reg.VecVirtual
			for probe := range uintptr(join.GroupProbes) {
				fits := w.AndPair(table, group.Offset(int(unsafe.Offsetof(join.Group{}.Probes)+probe*unsafe.Sizeof(join.Pair{}))))
				countBytes(fits)
				if found != nil {
					w.VPADDB(found, fits, fits)
				}
				found = fits
			}
			row := w.GP64()
			w.MOVWLZX(group, row.As32())
			w.VPADDQ(found, sums, sums)
			w.V.Move(sums, Indexed(tile, 0, row, 8))
		})
	})
}

// The layout of a join.Route on amd64, whatever machine generates the code.
const routePasses, routePassCount = 0, 8

// Drain writes the join.DrainKernel. rows writes its loop over the rows, for each number of shuffles in a pass.
func (w AnyWidth) Drain(rows func(d Drainer, shuffles int)) {
	w.Kernel(emit.ColourStub("drain"), func() {
		route := w.WordParam("route")
		passes, count := w.Word(At(route, routePasses)), w.Word(At(route, routePassCount))
		ones, seen := w.Repeated(operand.U64(0x0101010101010101)), w.V.Zero()
		w.Each(passes, count, unsafe.Sizeof(join.Pass{}), "pass", func(pass operand.Mem) {
			cells, first := w.SliceBase("matrix"), w.GP64()
			w.MOVL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.FirstPlace))), first.As32())
			w.LEAQ(Indexed(cells, 0, first, 2), cells)
			d := Drainer{w: w, Window: w.SliceBase("tile"), cells: cells, ones: ones, seen: seen}
			w.MOVL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.FirstOctet))), first.As32())
			w.ADDQ(first, d.Window)

			for i, picks := range (join.Pass{}).Picks {
				d.shuffles = append(d.shuffles, w.V.Shuffler(pass.Offset(i*len(picks))))
				if len(d.shuffles) == join.MaxShuffles {
					rows(d, len(d.shuffles))
					break
				}
				more := fmt.Sprint("moreThan", len(d.shuffles))
				w.CMPL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.Shuffles))), operand.U8(len(d.shuffles)))
				w.JA(operand.LabelRef(more))
				rows(d, len(d.shuffles))
				w.JMP(operand.LabelRef("drained"))
				w.Label(more)
			}
			w.Label("drained")
		})
		w.Comment("A subtraction that stops at 0 leaves only the counts above the limit.")
		w.VPSUBUSW(w.Repeated(operand.U64(join.MaxCell*0x0001000100010001)), seen, seen)
		w.returnNoBits(seen)
	})
}

// A Drainer has the registers of one pass.
type Drainer struct {
	w AnyWidth
	// Window points at the pass's octets in the next row of the tile.
	Window, cells reg.GPVirtual
	ones, seen    reg.VecVirtual
	shuffles      []func(reg.VecVirtual) reg.VecVirtual
}

// Add adds one row's octets to the matrix, given the address of its start. It returns the cells that it adds to.
func (d Drainer) Add(octets reg.VecVirtual, start operand.Mem) operand.Mem {
	w := d.w
	at, counts := w.GP64(), w.V.New()
	w.MOVL(start, at.As32())
	cells := Indexed(d.cells, 0, at, 2)
	var sum operand.Op = cells
	for _, shuffle := range d.shuffles {
		picked := shuffle(octets)
		w.VPMADDUBSW(d.ones, picked, picked)
		w.VPADDW(sum, picked, counts)
		sum = counts
	}
	w.V.Move(counts, cells)
	w.V.Or(counts, d.seen, d.seen)
	return cells
}
