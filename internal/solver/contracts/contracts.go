// Package contracts checks a rung's kernels on seeded inputs, against a plain
// statement of what their driver asks of them. Whole counts cannot do that: only
// boards too large to count fill every buffer and every bit of a sum.
package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/nqueens/nqueens/internal/solver/batch"
	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// ErrUnchecked matches the error of Check for kernels that it cannot judge.
var ErrUnchecked = errors.New("a sum that is too narrow for a large board would pass")

// Check returns the first fault of a solver's Kernels. They must be able to run here.
// It lets them allocate, which is slow but not wrong.
func Check(solver *unit.Solver) error { return firstFault(solver, true) }

func firstFault(solver *unit.Solver, mayAllocate bool) error {
	switch kernels := solver.Kernels.(type) {
	case batch.Step:
		return check{"Step", func(c *checker) { c.step(kernels) }}.run(new(checker))
	case *halfboard.Kernels:
		return cmp.Or(
			check{"Pair", func(c *checker) { c.pair(kernels) }}.run(new(checker)),
			check{"Slice and the probe", func(c *checker) { c.sliceAndProbe(kernels) }}.run(new(checker)),
		)
	case *join.Kernels:
		return checkColourJoin(kernels, mayAllocate)
	case bycolour.Rung:
		return checkRowSet(kernels)
	}
	return fmt.Errorf("%w: its driver states no contracts", ErrUnchecked)
}

// T is the part of testing.TB that Test uses.
type T interface {
	Error(args ...any)
	Skip(args ...any)
}

// Test is Check for the test in a rung's folder, where no colour kernel may allocate.
// It skips if the rung is unavailable.
func Test(t T, solver *unit.Solver) {
	if reason := solver.Unavailable(); reason != "" {
		t.Skip(reason)
	} else if err := firstFault(solver, false); err != nil {
		t.Error(err)
	}
}

// checkRowSet makes a small board's sums as large as a large board's, by giving
// every cell a head start. That shows nothing of a kernel that counts elsewhere than in Ways.
func checkRowSet(rung bycolour.Rung) error {
	if largest, err := countWithHeadStart(rung, 1); err != nil || largest == 0 {
		return fmt.Errorf("%w: it does not multiply the Ways that it is given", ErrUnchecked)
	}
	// The product of two such cells fits 32 bits, and the sum of a row set does not.
	largest, err := countWithHeadStart(rung, 1<<13)
	if err == nil && largest <= math.MaxUint32 {
		return fmt.Errorf("%w: it clears the Ways that it is given", ErrUnchecked)
	}
	return err
}

// countWithHeadStart returns the largest sum of a row set, and the last that the kernel got wrong.
func countWithHeadStart(rung bycolour.Rung, start uint64) (largest uint64, fault error) {
	const n = 12
	watched := bycolour.Rung{CountRowSet: func(white, black *bycolour.Queens, weights []uint8) uint64 {
		for cell := range weights {
			white.Ways[cell], black.Ways[cell] = start, start
		}
		got := rung.CountRowSet(white, black, weights)
		var want uint64
		for cell, weight := range weights {
			want += white.Ways[cell] * black.Ways[cell] * uint64(weight)
		}
		if got != want {
			fault = fmt.Errorf("CountRowSet, on cells as full as a large board's: it returns %d, and they add up to %d", got, want)
		}
		largest = max(largest, want)
		return got
	}}
	if _, err := watched.Solver().Count(n); err != nil {
		return 0, err
	}
	return largest, fault
}
