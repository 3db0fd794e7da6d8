// Package timing is the queens' side of measuring. It cuts counts into slices
// of about a millisecond, for package paired to time in turns, and checks what
// every slice returns. A lap is the slices that make up one count.
//
// A [Request] is what nqueens compare does: it builds the rungs, and runs a [Trial]
// of them. A [Sampling] is what nqueens bench does.
package timing

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A Subject is a solver that is being timed on one board.
type Subject struct {
	Name   string
	N      int
	Runner worker.Runner
	Known  KnownCounts // subjects that share it must agree on the units that they share

	// Pilot finds the rest. The times are rough, and serve only to plan.
	Split Split
	Count time.Duration // of one whole count
	SetUp time.Duration // of what comes before the first unit
	// Garbage is the bytes that it allocates in a second.
	Garbage float64
	// Remembers is a warning if the solver seems to keep answers from one count for the next.
	Remembers string

	laps  int       // in a round, or between two looks at the clock
	parts int       // the slices of a lap
	calls int       // the counts in a lap: above 1 only if it is a single slice
	times []float64 // the seconds of each slice of the laps so far
}

// NewSubject returns a subject that is checked by itself.
func NewSubject(name string, n int, runner worker.Runner) *Subject {
	return &Subject{Name: name, N: n, Runner: runner, Known: KnownCounts{}}
}

// A Split says how a board is divided. Subjects with equal splits have the same units.
type Split struct {
	Scheme string
	Units  int
}

// Named marks an error of a runner that names the solver and the size already.
type Named struct{ Err error }

func (n Named) Error() string { return n.Err.Error() }
func (n Named) Unwrap() error { return n.Err }

// run runs a slice, and checks its results. The operations of its cost are counts.
func (s *Subject) run(ctx context.Context, slice worker.Slice) (paired.Cost, error) {
	var result worker.Result
	err := unit.Guard(s.Name, slice.N, func() (err error) {
		result, err = s.Runner.Run(ctx, slice)
		if fault, ok := errors.AsType[*unit.Fault](err); ok {
			fault.Rung = s.Name
			return fault
		}
		if _, named := errors.AsType[Named](err); named || err == nil {
			return err
		}
		return fmt.Errorf("%s at N=%d: %w", s.Name, slice.N, err)
	})
	cost := paired.Cost{
		Ops: float64(slice.Calls),
		// A coarse clock can show no time at all, and times are divided by each other.
		Seconds: max(result.Elapsed, time.Nanosecond).Seconds(),
		Allocs:  float64(result.Allocs),
		Bytes:   float64(result.Bytes),
	}
	switch {
	case ctx.Err() != nil:
		return cost, ctx.Err()
	case err != nil:
		return cost, err
	case slice.Calls > 0:
		return cost, checkTotals(s.Name, slice.N, result.Counts...)
	case slice.Begin:
		s.Split = Split{result.Scheme, result.Units}
	}
	cost.Ops = float64(slice.To-slice.From) / float64(max(s.Split.Units, 1))
	return cost, s.Known.enter(s, slice.From, result.Counts)
}

// part returns one of the slices that make up a count, when it is cut into the
// given number of parts. The first pays for the set-up.
func (s *Subject) part(part, parts int) worker.Slice {
	cut := func(part int) int { return int(int64(s.Split.Units) * int64(part) / int64(parts)) }
	return worker.Slice{N: s.N, Begin: part == 0, From: cut(part), To: cut(part + 1)}
}

// runLaps has the subjects take turns, until each has run its number of laps. It
// adds their costs to the round, and calls afterSlice with the subject that ran.
func runLaps(ctx context.Context, subjects []*Subject, round paired.Round, afterSlice func(*Subject)) error {
	slices := make([]int, len(subjects))
	for i, s := range subjects {
		slices[i] = s.laps * s.parts
	}
	return paired.TakeTurns(slices, func(i, index int) error {
		s := subjects[i]
		slice := worker.Slice{N: s.N, Calls: s.calls}
		if s.parts > 1 {
			slice = s.part(index%s.parts, s.parts)
		}
		cost, err := s.run(ctx, slice)
		round[i].Add(cost)
		s.times = append(s.times, cost.Seconds)
		afterSlice(s)
		return err
	})
}

// forgettingDropped returns a round that first forgets the subjects' slices of an earlier try at it.
func forgettingDropped(subjects []*Subject, round roundFunc) roundFunc {
	latest := -1
	kept := make([]int, len(subjects))
	return func(ctx context.Context, index int, end time.Time) (paired.Round, error) {
		for i, s := range subjects {
			if index != latest {
				kept[i] = len(s.times)
			}
			s.times = s.times[:kept[i]]
		}
		latest = index
		return round(ctx, index, end)
	}
}

type roundFunc = func(ctx context.Context, index int, end time.Time) (paired.Round, error)

// deal returns the subject's laps, dealt into so many samples that each span the whole run.
func (s *Subject) deal(samples int) []paired.Cost {
	laps := float64(len(s.times) / s.parts / samples)
	var costs []paired.Cost
	for _, seconds := range paired.Deal(s.times, s.parts, samples) {
		costs = append(costs, paired.Cost{Ops: float64(s.calls), Seconds: seconds}.Times(laps))
	}
	return costs
}

// KnownCounts holds the first count that was seen for each unit of one board.
// Every later count must be the same, and once all units are known they must
// add up to the published total.
type KnownCounts map[Split]map[int]entry

type entry struct {
	count uint64
	by    *Subject
}

// complete reports whether every unit of the split was seen, so that the total was checked.
func (k KnownCounts) complete(split Split) bool { return len(k[split]) == split.Units }

// enter records the counts of consecutive units, starting with the unit from.
func (k KnownCounts) enter(s *Subject, from int, counts []uint64) error {
	if k[s.Split] == nil {
		k[s.Split] = map[int]entry{}
	}
	units := k[s.Split]
	known := len(units)
	for i, count := range counts {
		first, seen := units[from+i]
		if !seen {
			units[from+i] = entry{count, s}
		} else if count != first.count {
			return fmt.Errorf("%s counts %d for unit %d of N=%d, where %s counted %d: a wrong solver is not timed",
				s.Name, count, from+i, s.N, first.by.Name, first.count)
		}
	}
	if len(units) == known || !k.complete(s.Split) {
		return nil
	}
	var total uint64
	for _, unit := range units {
		total += unit.count
	}
	return checkTotals(s.Name, s.N, total)
}

func checkTotals(name string, n int, totals ...uint64) error {
	want := Published(n)
	for _, total := range totals {
		if total != want {
			return CheckCount(name, n, fmt.Sprint(total))
		}
	}
	return nil
}

// CheckCount compares a total with the published one. It takes text, because
// an outside program's count may fit no integer.
func CheckCount(name string, n int, got string) error {
	if want := Published(n); got != fmt.Sprint(want) {
		return fmt.Errorf("%s counts %s for N=%d, not %d: a wrong solver is not timed", name, got, n, want)
	}
	return nil
}

// Published returns the published total for a size that passes CheckSizes.
func Published(n int) uint64 {
	total, _ := judge.PublishedTotal(n)
	return total.Uint64()
}

// CheckSizes refuses a size whose result could not be checked.
func CheckSizes(sizes ...int) error {
	for _, n := range sizes {
		if total, _ := judge.PublishedTotal(n); total == nil || !total.IsUint64() {
			return fmt.Errorf("size %d has no published count of 64 bits to check the result against: give a smaller size", n)
		}
	}
	return nil
}
