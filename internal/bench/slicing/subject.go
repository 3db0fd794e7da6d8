// Package slicing cuts counts into slices of about a millisecond, and checks
// what every slice returns. Solvers that take turns at such slices meet the
// same machine, however its speed drifts.
package slicing

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/measure/worker"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Solver returns the runner of a solver in this process.
func Solver(solver *unit.Solver) worker.Runner {
	return &worker.Local{Split: func(n int) (worker.Plan, error) {
		plan, err := solver.Plan(n)
		newWorker := func() worker.CountUnit { return plan.NewWorker() }
		return worker.Plan{Scheme: string(plan.Scheme), Units: plan.Units, NewWorker: newWorker, Prepare: plan.Prepare}, err
	}}
}

// A Subject is a solver that is being timed on one board.
type Subject struct {
	Name   string
	N      int
	Runner worker.Runner
	Ledger Ledger // subjects with one ledger must agree on the units that they share

	// Pilot finds the rest. The times are rough, and serve only to plan.
	Split Split
	Count time.Duration // of one whole count
	SetUp time.Duration // of what comes before the first unit
}

// A Split says how a board is divided. Subjects with equal splits have the same units.
type Split struct {
	Scheme string
	Units  int
}

// Run runs a slice, checks its results, and returns its time.
func (s *Subject) Run(ctx context.Context, slice worker.Slice) (time.Duration, error) {
	result, err := s.Runner.Run(ctx, slice)
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case err != nil:
		return 0, fmt.Errorf("%s at N=%d: %w", s.Name, slice.N, err)
	case slice.Calls > 0:
		err = checkTotals(s.Name, slice.N, result.Counts...)
	default:
		s.Split = Split{result.Scheme, result.Units}
		err = s.Ledger.enter(s, slice.From, result.Counts)
	}
	// A coarse clock can show no time at all, and times are divided by each other.
	return max(result.Elapsed, time.Nanosecond), err
}

// Part returns one of the slices that make up a count, when it is cut into the
// given number of parts. The first pays for the set-up.
func (s *Subject) Part(part, parts int) worker.Slice {
	cut := func(part int) int { return int(int64(s.Split.Units) * int64(part) / int64(parts)) }
	return worker.Slice{N: s.N, Begin: part == 0, From: cut(part), To: cut(part + 1)}
}

// longestCount keeps the projection for a huge board within a time.Duration.
const longestCount = 10 * 365 * 24 * time.Hour

// Pilot finds the subject's split, and projects the time of a count from random
// units, which it runs for about the given time.
func (s *Subject) Pilot(ctx context.Context, limit time.Duration) error {
	setUp, err := s.Run(ctx, worker.Slice{N: s.N, Begin: true, Prepare: true})
	if err != nil {
		return err
	}
	var spent, timed time.Duration
	sampled := 0
	for _, index := range rand.Perm(s.Split.Units) {
		// Consecutive units may share a set-up. The unit before pays for it, or every sample would.
		before, err := s.Run(ctx, worker.Slice{N: s.N, From: max(index-1, 0), To: index})
		if err != nil {
			return err
		}
		elapsed, err := s.Run(ctx, worker.Slice{N: s.N, From: index, To: index + 1})
		if err != nil {
			return err
		}
		timed += elapsed
		spent += before + elapsed
		sampled++
		if spent >= limit {
			break
		}
	}
	units := float64(timed) * float64(s.Split.Units) / float64(max(sampled, 1))
	s.SetUp = setUp
	s.Count = setUp + time.Duration(min(units, float64(longestCount)))
	return nil
}

// TimeWhole replaces the pilot's projection with the time of whole counts.
func (s *Subject) TimeWhole(ctx context.Context) (err error) {
	s.Count, err = TimePerCall(func(calls int) (time.Duration, error) {
		return s.Run(ctx, worker.Slice{N: s.N, Calls: calls})
	})
	return err
}

// Exercise keeps the subject counting for about the given time, for a profile:
// whole boards if they fit, and otherwise stretches of units from random places.
func (s *Subject) Exercise(ctx context.Context, length time.Duration) error {
	const steps = 10
	step := length / steps
	if err := s.Pilot(ctx, step/3); err != nil {
		return err
	}
	parts := Parts(s.Count, step, s.Split.Units)
	for start := time.Now(); time.Since(start) < length; {
		slice := worker.Slice{N: s.N, Calls: Calls(s.Count, step)}
		if s.Count > length {
			slice = s.Part(rand.IntN(parts), parts)
			slice.Begin = false // the pilot has done the set-up
		}
		if _, err := s.Run(ctx, slice); err != nil {
			return err
		}
	}
	return nil
}
