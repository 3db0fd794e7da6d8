package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A Solver counts the solutions for a board of size n. A rung's Count is one.
type Solver interface {
	func(n int) int | func(n int) int64 | func(n int) uint64 | func(n int) (uint64, error) |
		func(n int) int32 | func(n int) uint | func(n int) uint32 |
		func(n int) (int, error) | func(n int) (int32, error) | func(n int) (int64, error) |
		func(n int) (uint, error) | func(n int) (uint32, error)
}

// A CompareOption changes how closely Compare looks.
type CompareOption func(*comparing)

type comparing paired.Terms

// WithBudget measures for the given time, not for ten seconds.
func WithBudget(budget time.Duration) CompareOption { return func(c *comparing) { c.Budget = budget } }

// WithPrecision sets the largest difference that counts as the same, in place of 0.01.
func WithPrecision(fraction float64) CompareOption {
	return func(c *comparing) { c.Precision = fraction }
}

// A Comparison is how a function compares with a base.
type Comparison struct {
	// Ratio is the base's time over the other's, so above 1 is faster. Low and High bound its 95% interval.
	Ratio, Low, High float64
	// Verdict is "faster", "slower", "same" or "unresolved".
	Verdict string
	// Base and Other are the mean costs of a call. Ratio is that of their Seconds.
	Base, Other Cost
	// Warning is empty unless there is a doubt, such as that a function remembers its answers.
	Warning string

	words string
}

// A Cost is the time that a call takes, and what it allocates on the heap.
type Cost struct{ Seconds, Allocs, Bytes float64 }

func costOf(c paired.Cost) Cost { return Cost{c.Seconds, c.Allocs, c.Bytes} }

// String gives the verdict in words, the figures, and any warning.
func (c Comparison) String() string {
	text := fmt.Sprintf("%s (ratio %.4f, 95%% interval %.4f to %.4f)", c.words, c.Ratio, c.Low, c.High)
	if c.Warning != "" {
		text += ". Warning: " + c.Warning
	}
	return text
}

// Compare times two functions on a board of size n, as nqueens compare times
// two rungs: in turns, in random order. It checks every count against the
// published one, and those for the sizes 1 to 9 first.
//
// Choose n so that a call takes some milliseconds, and at least 12 if you can:
// on smaller boards the CPU learns the branches by heart. Both functions stay
// where the linker put them, so build your program with -ldflags=-funcalign=64,
// which gives two copies of one function the same time.
//
// Compare sets GOMAXPROCS to 1 while it runs, so run nothing else in the
// process meanwhile. If ctx ends, it returns when the call under way does.
func Compare[Base, Other Solver](ctx context.Context, n int, base Base, other Other, options ...CompareOption) (Comparison, error) {
	terms := comparing{Budget: paired.DefaultBudget, Precision: paired.DefaultPrecision}
	for _, option := range options {
		option(&terms)
	}
	if terms.Budget <= 0 || terms.Budget > paired.MaxBudget || !(terms.Precision > 0) {
		return Comparison{}, errors.New("the budget and the precision must be above zero, and the budget at most a day")
	}
	if err := timing.CheckSizes(n); err != nil {
		return Comparison{}, err
	}
	trial := timing.Trial{
		N: n, Budget: terms.Budget,
		Names:  []string{"the base", "the other function"},
		Lineup: timing.Fixed(runnerOf(base), runnerOf(other)),
	}
	outcome, err := trial.Measure(ctx)
	if err != nil {
		return Comparison{}, err
	}
	found := outcome.Comparison(paired.Terms(terms))
	r := found.Results[0]
	return Comparison{
		Ratio: r.Ratio, Low: r.Low, High: r.High, Verdict: string(r.Verdict), words: r.Words(),
		Base: costOf(r.Base.Cost), Other: costOf(r.Other.Cost),
		Warning: strings.Join(paired.Sentences(found.Warnings), " "),
	}, nil
}

func runnerOf[S Solver](solver S) worker.Runner {
	// Just one of these fits.
	return cmp.Or(runnerFor[int](solver), runnerFor[int32](solver), runnerFor[int64](solver),
		runnerFor[uint](solver), runnerFor[uint32](solver), runnerFor[uint64](solver))
}

// runnerFor returns nil unless the solver's counts have the given type. A panic becomes the error.
func runnerFor[Count int | int32 | int64 | uint | uint32 | uint64](solver any) worker.Runner {
	plain, _ := solver.(func(int) Count)
	mayFail, _ := solver.(func(int) (Count, error))
	if plain == nil && mayFail == nil {
		return nil
	}
	return worker.Function(func(_ context.Context, n int) (_ uint64, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
		}()
		if plain != nil {
			return uint64(plain(n)), nil
		}
		count, err := mayFail(n)
		return uint64(count), err
	})
}
