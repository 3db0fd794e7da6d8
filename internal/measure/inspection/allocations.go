package inspection

import (
	"bytes"
	"context"
	"math"
	"path"
	"path/filepath"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// The units in which package testing reports allocations.
const (
	allocationsUnit = "allocs/op"
	bytesUnit       = "B/op"
)

// A heapFigure names the allocations or the bytes of a line. With no line, it is the total that package testing counts.
type heapFigure struct {
	line   *Line
	callee string // the function that allocates on the line's behalf, if there is one
	unit   string
}

// packsTinyValues is the test by which Go's runtime puts a value of under 16 bytes, without pointers,
// into a block that an earlier one has begun. A heap profile has only the value that began the block.
const packsTinyValues = "if off+size <= maxTinySize && c.tiny != 0 {"

// countAllocations gives each line its allocations and bytes, from heap profiles that record every allocation.
func (w *watch) countAllocations(ctx context.Context) error {
	figures, err := perOperation(ctx, w, w.readHeap)
	if err != nil {
		return err
	}
	in := w.result
	in.Allocations, in.Bytes = hundredths(figures[heapFigure{unit: allocationsUnit}]), Mean(math.Round(float64(figures[heapFigure{unit: bytesUnit}])))
	w.setAllocations(figures, bytesUnit)
	const noise = 0.01
	missing := in.Allocations - w.setAllocations(figures, allocationsUnit)
	if missing > noise*min(in.Allocations, 10) {
		unpacked, err := w.withoutPacking(ctx)
		if err != nil {
			return err
		}
		figures, err = perOperation(ctx, w, unpacked.readHeap)
		if err != nil {
			return err
		}
		missing = in.Allocations - w.setAllocations(figures, allocationsUnit)
	}
	if missing > noise*max(in.Allocations, 1) {
		in.Warn(paired.Advice, "Of the allocations of %s, %s belong to no line. Go's runtime makes such ones for new goroutines, and a library may in goroutines of its own.", in.Name, missing)
	} else if -missing > noise*max(in.Allocations, 1) {
		in.Warn(paired.Advice, "The lines of %s have %s more than the total, which leaves out what is not timed.", in.Name, plural(-missing, "allocation"))
	}
	return nil
}

// setAllocations gives the lines their figures of one unit, and returns the sum.
// It rounds the sum so far, and not each figure, so that the rounded figures add up.
func (w *watch) setAllocations(figures map[heapFigure]Mean, unit string) (sum Mean) {
	ofLine := map[*Line]Mean{}
	for figure, amount := range figures {
		if figure.line != nil && figure.unit == unit && amount > 0 {
			ofLine[figure.line] += amount
			figure.line.allocators = appendNew(figure.line.allocators, figure.callee)
		}
	}
	for _, line := range linesOf(w.functions) {
		before := sum
		sum += ofLine[line]
		if unit == bytesUnit {
			line.Bytes = Mean(math.Round(float64(sum)) - math.Round(float64(before)))
		} else {
			line.Allocations = hundredths(hundredths(sum) - hundredths(before))
		}
	}
	return sum
}

// withoutPacking builds the program with a runtime that gives each tiny value a block of its own.
// Its counts are exact, and its bytes too many. The first such build compiles the whole library again.
func (w watch) withoutPacking(ctx context.Context) (*watch, error) {
	file := filepath.Join(w.library, "runtime", "malloc.go")
	source, err := w.build.ReadFile(file)
	if err != nil {
		return nil, err
	}
	w.Program, err = w.withOverlay(ctx, map[string][]byte{file: bytes.Replace(source, []byte(packsTinyValues), []byte("if false {"), 1)})
	return &w, err
}

// readHeap runs a pass, and returns what it allocates apart from its set-up.
func (w *watch) readHeap(ctx context.Context, one pass) (map[heapFigure]Mean, error) {
	one.benchmark.Patience *= 10 // recording an allocation takes far longer than making it
	heap, sample, _, err := w.runProfiled(ctx, one, "-test.memprofile", gobench.Options{Flags: []string{"-test.memprofilerate=1"}})
	if err != nil {
		return nil, err
	}
	figures := map[heapFigure]Mean{}
	for i, unit := range []string{allocationsUnit, bytesUnit} { // in the order of a heap profile's values
		figures[heapFigure{unit: unit}] = Mean(sample.Metrics[unit] * float64(sample.Ops))
		for _, allocation := range heap.Sample {
			if line, callee := w.allocatingLine(allocation); line != nil && !line.isSetUp() && !w.isUntimed(allocation) {
				figures[heapFigure{line, callee, unit}] += Mean(allocation.Value[i])
			}
		}
	}
	return figures, nil
}

// allocatingLine returns the innermost shown line of an allocation, or nil, and the function that it calls.
func (w *watch) allocatingLine(allocation *profile.Sample) (line *Line, callee string) {
	for _, frame := range framesOf(allocation) {
		if line := w.lineOf(frame); line != nil {
			return line, callee
		}
		callee = path.Base(withoutTypeArguments(frame.Function.Name))
	}
	return nil, ""
}
