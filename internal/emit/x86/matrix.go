package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
)

// cellStep is the number of counts in a vector.
func (w AnyWidth) cellStep() int { return w.V.Bytes() / 2 }

// The layout of a join.Matrix on amd64, whatever machine generates the code.
const matrixCounts, matrixStride = 0, 24

// matrixParam returns the address of a matrix's first cell, and the bytes from one row to the next.
func (w AnyWidth) matrixParam(name string) (cells, rowBytes reg.GPVirtual) {
	matrix := w.WordParam(name)
	cells, rowBytes = w.Word(At(matrix, matrixCounts)), w.Word(At(matrix, matrixStride))
	w.ADDQ(rowBytes, rowBytes)
	return cells, rowBytes
}

// Turn writes the join.TurnKernel. Each step reads eight columns of a vector's worth of rows.
func (w AnyWidth) Turn() {
	w.Kernel(emit.ColourStub("turn"), func() {
		dst, dstRow := w.matrixParam("dst")
		src, srcRow := w.matrixParam("src")
		rows := w.WordParam("rows")

		w.Label("rows")
		cols, from, to, next := w.WordParam("cols"), w.Word(src), w.Word(dst), w.GP64()
		w.Label("columns")
		w.MOVQ(from, next)
		x := w.LoadEight(func(row int) operand.Mem {
			if row > 0 {
				w.ADDQ(srcRow, next)
			}
			return At(next, 0)
		})
		for _, column := range w.TransposeWords(x) {
			w.V.Move(column, At(to, 0))
			w.ADDQ(dstRow, to)
		}
		w.ADDQ(operand.U8(partBytes), from)
		w.SUBQ(operand.U8(len(x)), cols)
		w.JG(operand.LabelRef("columns"))

		w.IMUL3Q(operand.U8(w.cellStep()), srcRow, next)
		w.ADDQ(next, src)
		w.ADDQ(operand.U8(w.V.Bytes()), dst)
		w.SUBQ(operand.U8(w.cellStep()), rows)
		w.JG(operand.LabelRef("rows"))
	})
}

// Dot writes the join.DotKernel.
func (w AnyWidth) Dot() {
	w.Kernel(emit.ColourStub("dot"), func() {
		a, aRow := w.matrixParam("a")
		b, bRow := w.matrixParam("b")
		weights, cols := w.SliceParam("weights")
		rows := w.WordParam("rows")
		w.Comment("Each lane of both adds up two 32-bit sums as one number, and upper the higher of them alone.")
		both, upper := w.V.Zero(), w.V.Zero()
		w.JMP(operand.LabelRef("test"))

		w.Label("row")
		col, v := w.Word(operand.U32(0)), w.V.New()
		w.AlignedLabel("columns")
		w.V.Move(Indexed(a, 0, col, 2), v)
		w.VPMULLW(Indexed(weights, 0, col, 2), v, v)
		w.VPMADDWD(Indexed(b, 0, col, 2), v, v)
		w.VPADDQ(v, both, both)
		w.VPSRLQ(operand.U8(32), v, v)
		w.VPADDQ(v, upper, upper)
		w.ADDQ(operand.U8(w.cellStep()), col)
		w.CMPQ(col, cols)
		w.JB(operand.LabelRef("columns"))
		w.ADDQ(aRow, a)
		w.ADDQ(bRow, b)
		w.Label("test")
		w.DECQ(rows)
		w.JGE(operand.LabelRef("row"))

		w.Comment("The total is both - upper<<32 + upper, over all lanes. Any wrapping in both cancels.")
		w.VPADDQ(upper, both, both)
		w.VPSLLQ(operand.U8(32), upper, upper)
		w.VPSUBQ(upper, both, both)
		lanes, total := w.AllocLocal(w.V.Bytes()), w.Word(operand.U32(0))
		w.V.Move(both, lanes)
		for offset := 0; offset < w.V.Bytes(); offset += 8 {
			w.ADDQ(lanes.Offset(offset), total)
		}
		w.Store(total, w.ReturnIndex(0))
	})
}
