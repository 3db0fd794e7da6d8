package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/solver/contracts"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// function checks the Count that a rung's package exports, which need not use its units.
func (c *checker) function(s subject) finding {
	if !s.Added {
		s.WholeN = min(s.WholeN, s.QuickN-2) // ours only add up the units, which have been checked further
	}
	callAgain := func(n int) Run {
		run, _ := c.callCount(s, n)
		return run
	}
	var runs []Run
	for n := range s.sizes {
		run, err := c.callCount(s, n)
		if err != nil {
			return failure(n, err)
		}
		runs = append(runs, run)
		if n < min(alwaysN, s.WholeN) {
			continue // a wrong answer is followed by a few more, which may show its cause
		}
		if wrong := judge.FirstWrongCall(runs, callAgain); wrong != nil {
			return failure(wrong.N, fmt.Errorf("its Count %s", wrong.Describe(". ")))
		}
	}
	last := len(runs)
	// What a larger board leaves behind shows only on a smaller one.
	for n := min(last, alwaysN); n >= 1; n-- {
		run, err := c.callCount(s, n)
		if err != nil {
			return failure(n, err)
		}
		if run.Verdict != Right {
			return failure(n, fmt.Errorf("its Count was right, and after larger boards it %s: it keeps state from one call to the next", run.Detail))
		}
	}
	f := passed("the package's own function for N=1..%d", last)
	if last < s.WholeN {
		f = f.lacking(functionCheck, tooSlow, last+1, s.Name)
	}
	return f
}

// callCount judges one call of Count, which takes no context. An interrupt need not
// wait for it: ours count only small boards here, and a user's runs apart.
func (c *checker) callCount(s subject, n int) (Run, error) {
	return unit.Guarded(s.Name, n, func() (Run, error) {
		count, err := s.Count(n)
		return judge.Returned(n, count, err), c.ctx.Err()
	})
}

// kernels checks the contracts of a rung's kernels.
func (c *checker) kernels(s subject) finding {
	if s.Kernels == nil && (s.Whole || s.Complete != nil) {
		return finding{} // its one kernel counts boards or pieces, and those have their checks
	}
	err := unit.Guard(s.Name, 0, func() error { return contracts.Check(s.Solver) })
	switch {
	case errors.Is(err, contracts.ErrUnchecked):
		return finding{}.lacking(kernelsCheck, "%v", err)
	case err != nil:
		return failure(0, err)
	}
	return passed("each kernel's contract, on seeded inputs up to its limits")
}

// listN is the size up to which the lists of solutions are compared.
const listN = 10

// solutions checks the twin's lists.
func (c *checker) solutions(s subject) finding {
	if s.Twin == nil {
		return finding{}
	}
	last := min(s.WholeN, listN)
	for n := 1; n <= last; n++ {
		var boards [][]int
		err := catalogue.List(c.ctx, s.Twin, n, func(queens []int) bool {
			boards = append(boards, queens)
			return true
		})
		if err == nil {
			err = checkList(n, boards)
		}
		if err != nil {
			return failure(n, err)
		}
	}
	return passed("every board for N=1..%d", last)
}

// checkList wants each board valid, none twice, and the same set as the reference's.
func checkList(n int, got [][]int) error {
	var want [][]int
	slices.SortFunc(got, slices.Compare)
	for i, queens := range got {
		if !isSolution(n, queens) {
			return fmt.Errorf("board %s is not a solution", columnsText(queens))
		}
		if i > 0 && slices.Equal(queens, got[i-1]) {
			return fmt.Errorf("board %s is listed twice", columnsText(queens))
		}
	}
	newBoard(n, nil).fill(anyColumn(n, n), func(queens []int) { want = append(want, slices.Clone(queens)) })
	// The boards are valid, distinct and sorted, so the first that differs is missing.
	for i, queens := range want {
		if i == len(got) || !slices.Equal(queens, got[i]) {
			return fmt.Errorf("board %s is missing", columnsText(queens))
		}
	}
	return nil
}

// sums feeds made-up unit counts to the code that adds them. Real totals pass
// 32 bits only from N=19, and the 53 bits of a float only from N=26.
func (c *checker) sums(sum func(ctx context.Context, plan unit.Plan, jobs int) (uint64, error)) finding {
	const units, base = 1000, 1<<53 + 1
	const want uint64 = units*base + units*(units-1)/2
	plan := unit.Plan{Units: units, NewWorker: func() unit.Worker {
		return func(_ context.Context, index int) (uint64, error) { return base + uint64(index), nil }
	}}
	for _, jobs := range []int{1, 3} {
		got, err := sum(c.ctx, plan, jobs)
		if err != nil {
			return failure(0, err)
		}
		if got != want {
			return failure(0, fmt.Errorf("%d made-up units add up to %d with %d jobs, not to %d: the sum has lost bits", units, got, jobs, want))
		}
	}
	return passed("made-up unit counts that need 63 bits")
}
