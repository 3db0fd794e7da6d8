package anywidth

import (
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/x86"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Tallies writes a join.TallyKernel for each number of tables.
func (w Writer) Tallies() {
	for tables := join.MinTables; tables <= join.MaxTables; tables++ {
		w.Kernel(emit.ColourStub(emit.TallyName(tables)), func() { w.tally(tables) })
	}
}

// tally has no branch at the end of a column set, which the CPU could not
// predict. It stores the sums after every group, and the last store to a row stands.
func (w Writer) tally(tables int) {
	tile, table := w.SliceBase("tile"), w.WordParam("table")
	group, end := w.SliceParam("groups")
	w.LEAQ(x86.Indexed(group, 0, end, 2), end)
	countBytes := w.V.ByteCounter()
	sums := w.V.Zero()
	w.JMP(operand.LabelRef("test"))

	w.AlignedLabel("group")
	w.Comment("Count the bits in each byte of the AND of each probe's rows.")
	var found reg.VecVirtual
	for probe := range join.GroupProbes {
		fits := w.AndNamedRows(table, x86.At(group, 2*(1+probe*tables)), tables)
		countBytes(fits)
		if found != nil {
			w.VPADDB(found, fits, fits)
		}
		found = fits
	}
	row := w.GP64()
	w.MOVWLZX(x86.At(group, 0), row.As32())
	w.VPADDQ(found, sums, sums)
	w.V.Move(sums, x86.Indexed(tile, 0, row, 8))
	w.ADDQ(operand.U8(2*join.GroupLen(tables)), group)

	w.Label("test")
	w.CMPQ(group, end)
	w.JB(operand.LabelRef("group"))
}

// The layout of a join.Route on amd64, whatever machine generates the code.
const routePasses, routePassCount = 0, 8

// Drain writes the join.DrainKernel. It has a loop over the rows for each number of shuffles in a pass.
func (w Writer) Drain() {
	w.Kernel(emit.ColourStub("drain"), func() {
		route := w.WordParam("route")
		passes, count := w.Word(x86.At(route, routePasses)), w.Word(x86.At(route, routePassCount))
		ones, seen := w.Repeated(operand.U64(0x0101010101010101)), w.V.Zero()
		w.Each(passes, count, unsafe.Sizeof(join.Pass{}), "pass", func(pass operand.Mem) {
			cells, first := w.SliceBase("matrix"), w.GP64()
			w.MOVL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.FirstPlace))), first.As32())
			w.LEAQ(x86.Indexed(cells, 0, first, 2), cells)
			d := drainer{w, cells, w.SliceBase("tile"), ones, seen}
			w.MOVL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.FirstOctet))), first.As32())
			w.ADDQ(first, d.window)

			var shuffles []func(reg.VecVirtual) reg.VecVirtual
			for i, picks := range (join.Pass{}).Picks {
				shuffles = append(shuffles, w.V.Shuffler(pass.Offset(i*len(picks))))
				if len(shuffles) == join.MaxShuffles {
					d.rows(shuffles)
					break
				}
				more := fmt.Sprint("moreThan", len(shuffles))
				w.CMPL(pass.Offset(int(unsafe.Offsetof(join.Pass{}.Shuffles))), operand.U8(len(shuffles)))
				w.JA(operand.LabelRef(more))
				d.rows(shuffles)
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

// A drainer has the registers of one pass.
type drainer struct {
	Writer
	cells, window reg.GPVirtual
	ones, seen    reg.VecVirtual
}

// rows writes the loop of a pass with the given shuffles.
func (d drainer) rows(shuffles []func(reg.VecVirtual) reg.VecVirtual) {
	label := fmt.Sprint("rowWith", len(shuffles))
	start, rows := d.SliceParam("starts")
	before := d.V.Zero()
	d.AlignedLabel(label)
	sums, octets := d.V.LoadWindow(x86.At(d.window, 0)), d.V.New()
	d.VPSUBQ(before, sums, octets)
	d.V.Move(sums, before)
	at, counts := d.GP64(), d.V.New()
	d.MOVL(x86.At(start, 0), at.As32())
	cells := x86.Indexed(d.cells, 0, at, 2)
	var sum operand.Op = cells
	for _, shuffle := range shuffles {
		picked := shuffle(octets)
		d.VPMADDUBSW(d.ones, picked, picked)
		d.VPADDW(sum, picked, counts)
		sum = counts
	}
	d.V.Move(counts, cells)
	d.V.Or(counts, d.seen, d.seen)
	d.ADDQ(operand.U8(d.V.Bytes()), d.window)
	d.ADDQ(operand.U8(4), start)
	d.DECQ(rows)
	d.JNZ(operand.LabelRef(label))
}
