package avx2

import (
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

const (
	// keyLanes is the number of keys in a vector.
	keyLanes = vectorBytes / 8
	// spreadStep and probeStep are the numbers of probes that the two passes of a probe kernel take at a time.
	spreadStep, probeStep = 16, 16
)

// offsetLanes is the number of 16-bit lanes that hold one probe's table offsets.
func offsetLanes(shape halfboard.Shape) int {
	if shape.Tables <= 4 {
		return 4
	}
	return 8
}

// MeetLayout describes the kernels of Meet to the Go code that calls them.
var MeetLayout = emit.MeetLayout{Set: isa.AVX2, KeyLanes: keyLanes, SpreadStep: spreadStep, ProbeStep: probeStep, Lanes: offsetLanes}

// Meet returns the kernels of the meetsimd rung, which package meet describes.
func Meet() (emit.Assembly, error) {
	f := newFile()
	f.pair()
	f.slice()
	for _, shape := range halfboard.Shapes {
		f.probe(shape)
	}
	return f.Finish()
}
