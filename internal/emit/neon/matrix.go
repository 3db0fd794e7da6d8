package neon

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/emit"
)

// vectorCells is the number of counts in a vector, and cellStep the number that a step takes.
const (
	vectorCells = vectorBytes / halfBytes
	cellStep    = maskVectors * vectorCells
)

// The layout of a join.Matrix on arm64, whatever machine generates the code.
const matrixCounts, matrixStride = 0, 24

// matrixParam returns the address of a matrix's first cell, and the bytes from one row to the next.
func (k *kernel) matrixParam(name string) (cells, rowStep word) {
	cells = k.wordOf(k.param(name), name+", and then its next cells")
	rowStep = k.wordOf(at(cells, matrixStride), "the bytes from one of its rows to the next")
	k.op("LSL", halfShift, rowStep)
	k.op("MOVD", at(cells, matrixCounts), cells)
	return cells, rowStep
}

func (f *file) turn() {
	const about = `
		Each step transposes two squares of 8 by 8 counts, one above the other. It
		shuffles each square's rows like a pack of cards, three times over. Counts
		that had the same place in each row end up side by side.`
	f.kernel(emit.ColourStub("turn"), about, func(k *kernel) {
		dst, dstStep := k.matrixParam("dst")
		src, srcStep := k.matrixParam("src")
		rows, cols := k.wordOf(k.param("rows"), "the number of rows left"), k.word("the number of columns left")
		corner, from, to := k.word("the first cell of this step"), k.word("the next row to load"), k.word("the next row to store")
		// The rows of the two squares take turns, so that those that are stored together are neighbours.
		x := k.vectors(cellStep, "the upper square in the even vectors, and the lower in the odd")
		y := k.vectors(cellStep, "the same, after the first and the last shuffle")
		row := func(squares []vector, square, i int) vector { return squares[i*maskVectors+square] }

		k.each("rows", rows, cellStep, func() {
			k.op("MOVD", k.param("cols"), cols)
			k.op("MOVD", src, corner)
			k.op("MOVD", dst, to)
			k.each("columns", cols, vectorCells, func() {
				k.op("MOVD", corner, from)
				for i := range cellStep {
					k.op("VLD1.P", stepping(from, srcStep), list(row(x, i/vectorCells, i%vectorCells)))
				}
				for shuffle := range bits.TrailingZeros(vectorCells) {
					k.comment("Shuffle %d: interleave each of the first four rows with one of the last four.", shuffle+1)
					for square := range maskVectors {
						for i := range vectorCells / 2 {
							upper, lower := row(x, square, i), row(x, square, i+vectorCells/2)
							k.op("VZIP1", lower.h8(), upper.h8(), row(y, square, 2*i).h8())
							k.op("VZIP2", lower.h8(), upper.h8(), row(y, square, 2*i+1).h8())
						}
					}
					x, y = y, x
				}
				k.comment("Each column of the two squares is a piece of a row of dst.")
				for i := range vectorCells {
					k.op("VST1.P", list(row(x, 0, i), row(x, 1, i)), stepping(to, dstStep))
				}
				k.op("ADD", vectorBytes, corner)
			})
			k.op("ADD", srcStep.up(bits.TrailingZeros(cellStep)), src)
			k.op("ADD", cellStep*halfBytes, dst)
		})
	})
}

func (f *file) dot() {
	const about = "A weighted count fits 16 bits, and four products fit 32. Only their sums need 64."
	f.kernel(emit.ColourStub("dot"), about, func(k *kernel) {
		a, aStep := k.matrixParam("a")
		b, bStep := k.matrixParam("b")
		rows, cols := k.wordOf(k.param("rows"), "the number of rows left"), k.word("the number of columns left")
		nextA, nextB, nextWeight := k.word("the next cell of a"), k.word("the next cell of b"), k.word("the next weight")
		x, y := k.vectors(maskVectors, "counts of a"), k.vectors(maskVectors, "counts of b")
		weights := k.vectors(maskVectors, "their weights")
		products, sums := k.vector("four sums of four products"), k.vector("two sums of all products")
		k.clear(sums)
		k.each("row", rows, 1, func() {
			k.op("MOVD", a, nextA)
			k.op("MOVD", b, nextB)
			k.op("MOVD", k.base("weights"), nextWeight)
			k.op("MOVD", k.length("weights"), cols)
			k.each("columns", cols, cellStep, func() {
				k.op("VLD1.P", at(nextA, maskBytes), list(x...))
				k.op("VLD1.P", at(nextB, maskBytes), list(y...))
				k.op("VLD1.P", at(nextWeight, maskBytes), list(weights...))
				k.encoded(multiplyHalves, weights[0], x[0], x[0]).note("a * weight")
				k.encoded(multiplyHalves, weights[1], x[1], x[1])
				k.encoded(multiplyLow, y[0], x[0], products).note("times b, four cells at a time")
				k.encoded(addHighProduct, y[0], x[0], products)
				k.encoded(addLowProduct, y[1], x[1], products)
				k.encoded(addHighProduct, y[1], x[1], products)
				k.encoded(addSinglePairs, products, sums).note("widen, and add to the sums")
			})
			k.op("ADD", aStep, a)
			k.op("ADD", bStep, b)
		})
		k.op("VADDP", sums.d2(), sums.d2(), sums.d2())
		k.op("VMOV", sums.double(0), a)
		k.op("MOVD", a, k.result())
	})
}
