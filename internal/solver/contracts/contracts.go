// Package contracts checks a rung's kernels on seeded inputs, against a plain
// statement of what their driver asks of them. Whole counts cannot do that: only
// boards too large to count fill every buffer and every bit of a sum.
package contracts

import (
	"cmp"
	"errors"
	"fmt"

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
