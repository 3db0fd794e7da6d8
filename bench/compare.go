package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/measure/worker"
)

// A Solver counts the solutions for a board of size n. The last form is that of the rungs' Count.
type Solver interface {
	func(n int) int | func(n int) int64 | func(n int) uint64 | func(n int) (uint64, error)
}

// A CompareOption changes how closely Compare looks.
type CompareOption func(*comparing)

type comparing struct {
	budget    time.Duration
	precision float64
}

// WithBudget measures for the given time, not for ten seconds.
func WithBudget(budget time.Duration) CompareOption { return func(c *comparing) { c.budget = budget } }

// WithPrecision sets the largest difference that counts as the same, in place of 0.01.
func WithPrecision(fraction float64) CompareOption {
	return func(c *comparing) { c.precision = fraction }
}

// A Comparison is how a function compares with a base.
type Comparison struct {
	// Ratio is the base's time over the other's, so above 1 is faster. Low and High bound its 95% interval.
	Ratio, Low, High float64
	// Verdict is "faster", "slower", "same" or "unresolved".
	Verdict string

	words string
}

// String gives the verdict in words, and the figures.
func (c Comparison) String() string {
	return fmt.Sprintf("%s (ratio %.4f, 95%% interval %.4f to %.4f)", c.words, c.Ratio, c.Low, c.High)
}

// Compare times two functions on a board of size n, as nqueens compare times
// two rungs: in turns, in random order. It checks every count against the
// published one, and those for the sizes 1 to 9 first.
//
// Choose n so that a call takes some milliseconds, and at least 12 if you can:
// on smaller boards the CPU learns the branches by heart. Both functions stay
// where the linker put them, and that alone can be worth a few percent.
//
// Compare sets GOMAXPROCS to 1 while it runs, so run nothing else in the
// process meanwhile. If ctx ends, it returns when the call under way does.
func Compare[Base, Other Solver](ctx context.Context, n int, base Base, other Other, options ...CompareOption) (Comparison, error) {
	c := comparing{budget: paired.DefaultBudget, precision: paired.DefaultPrecision}
	for _, option := range options {
		option(&c)
	}
	if c.budget <= 0 || c.budget > paired.MaxBudget || !(c.precision > 0) {
		return Comparison{}, errors.New("the budget and the precision must be above zero, and the budget at most a day")
	}
	if err := slicing.CheckSizes(n); err != nil {
		return Comparison{}, err
	}
	trial := paired.Trial{
		N: n, Budget: c.budget,
		Names:  []string{"the base", "the other function"},
		Lineup: paired.Fixed(runnerOf(base), runnerOf(other)),
	}
	measurement, err := trial.Measure(ctx)
	if err != nil {
		return Comparison{}, err
	}
	f := measurement.Judge(1, c.precision)
	return Comparison{Ratio: f.Ratio, Low: f.Low, High: f.High, Verdict: string(f.Verdict), words: f.Words()}, nil
}

// runnerOf presents a function as a count with a single unit.
func runnerOf[S Solver](solver S) worker.Runner {
	var count func(n int) (uint64, error)
	switch solver := any(solver).(type) {
	case func(int) int:
		count = func(n int) (uint64, error) { return uint64(solver(n)), nil }
	case func(int) int64:
		count = func(n int) (uint64, error) { return uint64(solver(n)), nil }
	case func(int) uint64:
		count = func(n int) (uint64, error) { return solver(n), nil }
	case func(int) (uint64, error):
		count = solver
	}
	// These are made once, so that a timed call allocates only what the function does.
	var size int
	countUnit := func(context.Context, int) (uint64, error) { return count(size) }
	plan := worker.Plan{Units: 1, NewWorker: func() worker.CountUnit { return countUnit }}
	return &worker.Local{Split: func(n int) (worker.Plan, error) {
		size = n
		return plan, nil
	}}
}
