// Package unit defines the piece of work that every solver shares.
//
// A count is a sum of units. A solver splits a board into numbered units, each
// with an exact weighted count, in a fixed order. Threads, progress,
// checkpoints and verification are written once, against that split.
package unit

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

const (
	// MaxN is the last board size whose count fits 64 bits.
	MaxN = 28
	// MaxBigN is the largest size of all. Past MaxN a unit's count still fits 64 bits, but their sum does not.
	MaxBigN = 30
)

// A Scheme names a way to split boards into units. Solvers with the same
// scheme agree on every unit's number and count. Checkpoints store the name,
// so a scheme never changes: a different split needs a new name.
type Scheme string

const (
	// Prefixes has one unit for each way to fill the first rows, in lexical order.
	Prefixes Scheme = "prefix-1"
	// MirroredPrefixes keeps the units of Prefixes that start in the left
	// half, which count double, or in the middle column.
	MirroredPrefixes Scheme = "mirror-1"
	// ColumnSets has one unit for each orbit of the sets of columns that a half board can use.
	ColumnSets Scheme = "meet-1"
	// Colours has one unit for each set of odd rows with white queens, and each run of sets of even ones.
	Colours Scheme = "colour-1"
	// Shapes is like Colours, but on an even board a unit has several sets of odd rows, which are flips of each other.
	Shapes Scheme = "colour-2"
)

// A Worker returns the weighted count of one unit. It owns scratch memory, so
// only one goroutine may use it. Soon after ctx ends it abandons the unit and
// returns ctx's error.
type Worker func(ctx context.Context, index int) (uint64, error)

// A Plan is one board split into units. It is safe for concurrent use.
type Plan struct {
	N         int
	Scheme    Scheme
	Units     int // numbered from 0
	NewWorker func() Worker
	// Prepare, if set, does now the shared set-up that workers otherwise do as they need it.
	Prepare func(context.Context)
	// PreparedParts is the number of parts of that set-up, if a unit needs only one of them.
	PreparedParts int
	// Neighbours is set if a worker keeps set-up from one unit for the next. It
	// returns the units that share their set-up with the given one.
	Neighbours func(index int) Span
	// NewSampler is set if a unit can be too long to run for an estimate.
	NewSampler func() Sampler
	// SamplePiece is set if an estimate can run only a few units. It counts a small
	// random piece of the board, and scales that up to an unbiased estimate of the total.
	SamplePiece func(ctx context.Context, random *rand.Rand) (float64, error)
	// SharedBytes is the memory that all workers use together, and WorkerBytes
	// what each adds to it. They are upper estimates, and 0 means little.
	SharedBytes, WorkerBytes uint64
}

// A Span is the units from From up to, but not including, To.
type Span struct{ From, To int }

// Len is the number of units.
func (s Span) Len() int { return s.To - s.From }

// A Sample is an unbiased estimate of one unit's count, and of a Worker's time for it.
type Sample struct {
	Count   uint64
	Seconds float64
	// SetUpSeconds is what the unit takes besides, unless the worker's last unit was its neighbour.
	SetUpSeconds float64
	// Part says that only a part of the unit ran. If the plan has SamplePiece, Count may then be 0.
	Part bool
}

// A Sampler is a Worker that may run only a random part of its unit.
type Sampler func(ctx context.Context, index int, random *rand.Rand) (Sample, error)

// ErrOverflow says that counts were added up in 64 bits, and did not fit.
var ErrOverflow = errors.New("the counts add up to more than 64 bits")

// Sum adds up all units on the calling goroutine, in 64 bits.
func (p Plan) Sum(ctx context.Context) (uint64, error) {
	work := p.NewWorker()
	var total uint64
	for index := range p.Units {
		count, err := work(ctx, index)
		if err != nil {
			return 0, err
		}
		total += count
		if total < count {
			return 0, ErrOverflow
		}
	}
	return total, nil
}

// CheckSize refuses a size whose count is no uint64.
func CheckSize(n int) error { return CheckSizeUpTo(n, MaxN) }

// CheckSizeUpTo refuses a size that is below 1 or above largest.
func CheckSizeUpTo(n, largest int) error {
	if n < 1 || n > largest {
		return fmt.Errorf("board size %d is out of range: give a size from 1 to %d", n, largest)
	}
	return nil
}
