// Package worker runs and times slices of a count. A slice is some whole
// counts, or some consecutive units of one count.
//
// nqueens compare also compiles this package into other builds and older
// commits, so it imports only the standard library.
package worker

import "context"

// A Plan is one board split into units. It holds what every commit's unit.Plan has.
type Plan struct {
	Scheme    string
	Units     int
	NewWorker func() CountUnit
	Prepare   func(context.Context) // may be nil
}

// CountUnit returns the count of one unit.
type CountUnit = func(ctx context.Context, index int) (uint64, error)

// A Slice is one timed piece of work on a board of size N.
type Slice struct {
	N int
	// Calls is the number of whole counts to make. If it is 0, the other fields apply.
	Calls int
	// Begin starts a new count. It pays for the plan and the worker that later slices use.
	Begin bool
	// Prepare adds to Begin the shared set-up that units otherwise do as they need it.
	Prepare bool
	// From and To bound the units to count. To is the first that is left out.
	From, To int
}

// A Result is what a slice took and gave.
type Result struct {
	Cost
	Counts []uint64 // of each call, or of each unit
	Scheme string
	Units  int // of the whole board
}

// A Runner runs slices, in this process or in another.
type Runner interface {
	Run(context.Context, Slice) (Result, error)
}

// A Refusal is a solver's reason for not counting a board at all.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// A Local is a Runner in this process.
type Local struct {
	Split func(n int) (Plan, error)
	plan  Plan
	count CountUnit
}

// Function presents a function as a count with a single unit.
func Function(count func(ctx context.Context, n int) (uint64, error)) Runner {
	// These are made once, so that a timed call allocates only what the function does.
	var size int
	countUnit := func(ctx context.Context, _ int) (uint64, error) { return count(ctx, size) }
	plan := Plan{Units: 1, NewWorker: func() CountUnit { return countUnit }}
	return &Local{Split: func(n int) (Plan, error) {
		size = n
		return plan, nil
	}}
}

// Run times one slice.
func (l *Local) Run(ctx context.Context, s Slice) (result Result, err error) {
	counts := make([]uint64, max(s.Calls, s.To-s.From))
	cost := Measure(func() {
		if s.Calls > 0 {
			err = l.countBoards(ctx, s.N, counts)
		} else {
			err = l.countUnits(ctx, s, counts)
		}
	})
	return Result{Cost: cost, Counts: counts, Scheme: l.plan.Scheme, Units: l.plan.Units}, err
}

func (l *Local) begin(n int) error {
	l.plan, l.count = Plan{}, nil // two counts' tables may not fit in memory
	plan, err := l.Split(n)
	if err != nil {
		return Refusal(err.Error())
	}
	l.plan = plan
	l.count = plan.NewWorker()
	return nil
}

func (l *Local) countBoards(ctx context.Context, n int, totals []uint64) error {
	for call := range totals {
		if err := l.begin(n); err != nil {
			return err
		}
		for index := range l.plan.Units {
			count, err := l.count(ctx, index)
			if err != nil {
				return err
			}
			totals[call] += count
		}
	}
	return nil
}

func (l *Local) countUnits(ctx context.Context, s Slice, counts []uint64) error {
	if s.Begin {
		if err := l.begin(s.N); err != nil {
			return err
		}
	}
	if s.Prepare && l.plan.Prepare != nil {
		l.plan.Prepare(ctx)
	}
	for i := range counts {
		count, err := l.count(ctx, s.From+i)
		if err != nil {
			return err
		}
		counts[i] = count
	}
	return ctx.Err()
}
