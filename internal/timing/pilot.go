package timing

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

const (
	// checkedN is the size up to which all totals are checked before any timing.
	checkedN = 9
	// longestCount keeps the projection for a huge board within a time.Duration.
	longestCount = 10 * 365 * 24 * time.Hour
)

// A rehearsal is the first slices that a subject runs, and their time together.
type rehearsal struct {
	*Subject
	slices  []worker.Slice
	seconds float64
}

func (r *rehearsal) try(ctx context.Context, slice worker.Slice) (paired.Cost, error) {
	cost, err := r.run(ctx, slice)
	r.slices = append(r.slices, slice)
	r.seconds += cost.Seconds
	return cost, err
}

// Pilot checks the subject on small boards, and finds its split and its rough
// times. It runs random units for about the given time, and whole counts if they are no longer than short.
func (s *Subject) Pilot(ctx context.Context, limit, short time.Duration) error {
	s.Remembers = ""
	r := rehearsal{Subject: s}
	for n := 1; n <= min(checkedN, s.N); n++ {
		if _, err := r.try(ctx, worker.Slice{N: n, Calls: 1}); err != nil {
			return err
		}
	}
	if err := r.project(ctx, limit); err != nil {
		return err
	}
	if err := r.repeat(ctx); err != nil || s.Count > short {
		return err
	}
	return s.timeWhole(ctx)
}

// project times the set-up, and projects the time of a count from stretches of units at random places.
func (r *rehearsal) project(ctx context.Context, limit time.Duration) error {
	setUp, err := r.try(ctx, worker.Slice{N: r.N, Begin: true, Prepare: true})
	if err != nil {
		return err
	}
	var timed paired.Cost
	end := r.seconds + limit.Seconds()
	places := rand.Perm(r.Split.Units)
	for units := 0; units < len(places) && (units == 0 || r.seconds < end); {
		// The stretches grow, or the clock's own cost would outweigh quick units.
		from := places[units]
		to := min(from+1+units/8, len(places))
		// Consecutive units may share a set-up. The unit before pays for it, or every stretch would.
		if _, err := r.try(ctx, worker.Slice{N: r.N, From: max(from-1, 0), To: from}); err != nil {
			return err
		}
		cost, err := r.try(ctx, worker.Slice{N: r.N, From: from, To: to})
		if err != nil {
			return err
		}
		timed.Add(cost)
		units += to - from
	}
	r.SetUp = duration(setUp.Seconds)
	r.Count = r.SetUp
	if timed.Ops > 0 {
		r.Count += duration(timed.Seconds / timed.Ops)
		r.Garbage = timed.Bytes / timed.Seconds
	}
	return nil
}

// repeat runs the rehearsal's slices again, to see whether they have become far cheaper.
func (r *rehearsal) repeat(ctx context.Context) error {
	// Any first run is somewhat dearer: the system must fetch its code, and find pages for what it allocates.
	const dearer, coldSeconds, coldSecondsPerByte = 4, 1e-3, 5e-9
	var again paired.Cost
	for _, slice := range r.slices {
		cost, err := r.run(ctx, slice)
		again.Add(cost)
		if err != nil || r.seconds < dearer*again.Seconds+coldSeconds+coldSecondsPerByte*again.Bytes {
			return err
		}
	}
	r.Remembers = fmt.Sprintf("The first count of %s took %.0f times as long as the same work did again, so it seems to remember answers. "+
		"Only later counts are timed: compute everything in every call.", r.Name, r.seconds/again.Seconds)
	return nil
}

// timeWhole replaces the projection with the time of whole counts. It takes the
// least of a few tries. One stall would give this subject far shorter slices than
// the others, and the cold start of each slice would then count against it.
func (s *Subject) timeWhole(ctx context.Context) error {
	const tries = 3
	s.Count = longestCount
	for calls, tried := 1, 0; tried < tries; {
		cost, err := s.run(ctx, worker.Slice{N: s.N, Calls: calls})
		if err != nil {
			return err
		}
		elapsed := duration(cost.Seconds)
		s.Count = min(s.Count, max(elapsed/time.Duration(calls), time.Nanosecond))
		s.Garbage = cost.Bytes / cost.Ops / s.Count.Seconds()
		switch {
		case elapsed < shortest():
			calls *= 4
		case s.Count > 100*shortest():
			return nil // a stall hardly matters to so long a count
		default:
			tried++
		}
	}
	return nil
}

// Check checks the subject's totals for the sizes 1 to maxN.
func (s *Subject) Check(ctx context.Context, maxN int) error {
	for n := 1; n <= maxN; n++ {
		if _, err := s.run(ctx, worker.Slice{N: n, Calls: 1}); err != nil {
			return err
		}
	}
	return nil
}

// KeepBusy keeps the subject counting for about the given time, for a profile:
// whole boards if they fit, and otherwise stretches of units from random places.
func (s *Subject) KeepBusy(ctx context.Context, length time.Duration) error {
	const steps = 10
	step := length / steps
	r := rehearsal{Subject: s}
	if err := r.project(ctx, step/3); err != nil {
		return err
	}
	parts := partsIn(s.Count, step, s.Split.Units)
	for start := time.Now(); time.Since(start) < length; {
		slice := worker.Slice{N: s.N, Calls: callsIn(s.Count, step)}
		if s.Count > length {
			slice = s.part(rand.IntN(parts), parts)
			slice.Begin = false // the projection has done the set-up
		}
		if _, err := s.run(ctx, slice); err != nil {
			return err
		}
	}
	return nil
}

func duration(seconds float64) time.Duration {
	return time.Duration(min(seconds, longestCount.Seconds()) * float64(time.Second))
}
