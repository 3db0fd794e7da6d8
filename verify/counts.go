package verify

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

const (
	alwaysN      = 8   // up to this size a rung is counted however slow it is
	everyUnitN   = 12  // up to this size every unit is compared with the reference
	sampledUnits = 3   // and above it, this many
	suspectUnits = 200 // or this many, once the total is known to be wrong
	seed         = 9663
)

// sizes yields the sizes from 1 to WholeN, and times the caller's work on each.
// It stops before one that the growth so far says would outlast the patience.
func (s scope) sizes(yield func(n int) bool) {
	start := time.Now()
	var previous, latest time.Duration
	for n := 1; n <= s.WholeN; n++ {
		// Few searches grow by more than the size, so a larger ratio is noise.
		growth := min(float64(latest)/float64(max(previous, 1)), float64(n))
		expected := time.Since(start) + time.Duration(growth*float64(latest))
		if n > alwaysN && s.Patience > 0 && expected > s.Patience {
			return
		}
		began := time.Now()
		if !yield(n) {
			return
		}
		previous, latest = latest, time.Since(began)
	}
}

const tooSlow = "it is too slow for N=%d; nqueens verify --variant %s --max-n %[1]d takes as long as it needs"

// counts compares units with the reference, and totals with the published values.
func (c *checker) counts(s subject) finding {
	if s.WholeN < 1 {
		f := failure(0, fmt.Errorf("there is no size to check: its MaxN is %d", s.MaxN))
		f.Final = true
		return f
	}
	last := 0
	for n := range s.sizes {
		if err := c.count(s, n); err != nil {
			return failure(n, err)
		}
		last = n
	}
	f := passed("totals for N=1..%d", last)
	switch {
	case s.Whole:
		f = f.lacking("units", "it counts a whole board in one call, so only its totals can be compared")
	case referenceFor(s.Scheme) == nil:
		f.Covered += fmt.Sprintf(", every unit alike in any order for N=1..%d", min(last, everyUnitN))
		f = f.lacking("units", "its scheme %q has no reference, so errors of its units that cancel would pass", s.Scheme)
	default:
		f.Covered += fmt.Sprintf(", every unit for N=1..%d", min(last, everyUnitN))
	}
	if last < s.WholeN {
		f.ReachedN = last
		f = f.lacking(countsCheck, tooSlow, last+1, s.Name)
	}
	return f
}

// count checks one size.
func (c *checker) count(s subject, n int) error {
	if n <= everyUnitN {
		return c.everyUnit(s, n)
	}
	if err := c.sampleOfUnits(s, n, sampledUnits); err != nil {
		return err
	}
	// A user's rung gets its first threads in the check that can name them as the cause.
	jobs := counting.DefaultJobs()
	if s.Patience > 0 {
		jobs = 1
	}
	err := c.total(s, n, jobs, nil)
	if err == nil || c.ctx.Err() != nil {
		return err
	}
	if jobs > 1 && c.total(s, n, 1, nil) == nil {
		return onSeveralThreads(err)
	}
	if err := c.sampleOfUnits(s, n, suspectUnits); err != nil {
		return err
	}
	return err
}

// total counts a board as nqueens count does. alter, if not nil, may first wrap the plan's workers.
func (c *checker) total(s subject, n, jobs int, alter func(*unit.Plan)) error {
	plan, err := s.GuardedPlan(s.Name, n)
	if err != nil {
		return err
	}
	if alter != nil {
		alter(&plan)
	}
	total, err := sumWithThreads(c.ctx, plan, jobs)
	if err != nil {
		return err
	}
	return checkTotal(n, total)
}

func sumWithThreads(ctx context.Context, plan unit.Plan, jobs int) (uint64, error) {
	return counting.Summation{Plan: plan, Jobs: jobs}.Count(ctx)
}

func checkTotal(n int, total uint64) error {
	if want, _ := Published(n); total != want.Total {
		return fmt.Errorf("the total is %d, the published count %d", total, want.Total)
	}
	return nil
}

// everyUnit counts a small board unit by unit, on one thread.
func (c *checker) everyUnit(s subject, n int) error {
	counts, err := c.compareUnits(s, n, math.MaxInt)
	if err != nil {
		return err
	}
	var total uint64
	for _, count := range counts {
		total += count
	}
	if err := checkTotal(n, total); err != nil || s.Whole || !s.Added {
		return err
	}
	return c.unitsBackwards(s, n, counts)
}

// unitsBackwards counts the units again, from a new plan and in another order, as shards and resumed counts do.
func (c *checker) unitsBackwards(s subject, n int, counts []uint64) error {
	const rule = "a unit's count must depend only on the size and the unit's number"
	plan, err := s.GuardedPlan(s.Name, n)
	if err != nil {
		return err
	}
	if plan.Units != len(counts) {
		return fmt.Errorf("it has %d units, and then %d: %s", len(counts), plan.Units, rule)
	}
	if plan.Prepare != nil {
		prepare := func() error { plan.Prepare(c.ctx); return nil }
		if err := unit.Guard(s.Name, n, prepare); err != nil {
			return err
		}
	}
	work := plan.NewWorker()
	for index, first := range slices.Backward(counts) {
		second, err := work(c.ctx, index)
		if err != nil {
			return err
		}
		if second != first {
			return fmt.Errorf("unit %d counts %d, and %d when the units run again, backwards: %s", index, first, second, rule)
		}
	}
	return nil
}

// sampleOfUnits compares some seeded units of a larger board with the reference.
func (c *checker) sampleOfUnits(s subject, n, sample int) error {
	if referenceFor(s.Scheme) == nil {
		return nil
	}
	_, err := c.compareUnits(s, n, sample)
	return err
}

// compareUnits returns the counts of a seeded sample of a board's units, in the order of their numbers.
// If the scheme has a reference, they must agree with it, and so must the number of units.
func (c *checker) compareUnits(s subject, n, sample int) (counts []uint64, err error) {
	plan, err := s.GuardedPlan(s.Name, n)
	if err != nil {
		return nil, err
	}
	if plan.N != n || plan.Scheme != s.Scheme {
		return nil, fmt.Errorf("its plan has N=%d and the scheme %q, and its solver the scheme %q", plan.N, plan.Scheme, s.Scheme)
	}
	units, want := max(plan.Units, 0), c.unitsOf(s.Scheme, n)
	indices := rand.New(rand.NewPCG(seed, uint64(n))).Perm(units)[:min(sample, units)]
	slices.Sort(indices)
	work := plan.NewWorker()
	for _, index := range indices {
		count, err := work(c.ctx, index)
		if err != nil {
			return nil, err
		}
		if index < len(want) && count != want[index].count() {
			return nil, fmt.Errorf("unit %d (%s) counts %d, the reference %d", index, want[index].label, count, want[index].count())
		}
		counts = append(counts, count)
	}
	switch {
	case units < len(want):
		return nil, fmt.Errorf("unit %d (%s) is missing: there are %d units, in the reference %d", units, want[units].label, plan.Units, len(want))
	case units > len(want) && referenceFor(s.Scheme) != nil:
		return nil, fmt.Errorf("unit %d is one too many: there are %d units, in the reference %[1]d", len(want), units)
	}
	return counts, nil
}

// unitsOf returns the reference's units, or nil if the scheme has no reference.
func (c *checker) unitsOf(scheme unit.Scheme, n int) []referenceUnit {
	key := schemeAndSize{scheme, n}
	if _, listed := c.referenceUnits[key]; !listed && referenceFor(scheme) != nil {
		c.referenceUnits[key] = referenceFor(scheme).units(c.ctx, n)
	}
	return c.referenceUnits[key]
}
