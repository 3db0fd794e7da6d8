package paired

import (
	"context"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/worker"
)

// A Method is a way to cut the contenders' work into slices.
type Method string

// The methods.
const (
	// Whole times whole counts. Long ones take turns at their own units, and only their sums are compared.
	Whole Method = "whole"
	// Sliced runs whole counts, with the same units for all in each turn.
	Sliced Method = "sliced"
	// Sampled is Sliced for counts too long to repeat: it runs random stretches of units.
	Sampled Method = "sampled"
)

const (
	pilotTime = 50 * time.Millisecond
	// unlikeLength is the least slice for contenders with different units.
	// Their tables differ too, so sharing the cache would cost one more than another.
	unlikeLength = 20 * time.Millisecond
	// longestRun is the most slices that follow each other in a sampled count.
	longestRun = 8
	// runsPerRound is the fewest runs that a round of a sampled count aims for.
	runsPerRound = 8
)

// A schedule is how a session spends its budget. It is fixed before the first round.
type schedule struct {
	method   Method
	rounds   int
	parts    int   // the slices of one count
	calls    []int // if parts is 1: each contender's counts in a slice
	run      int   // if sampled: the consecutive slices after each jump
	expected time.Duration
}

// pilot checks the contenders on small boards, times them roughly, and fixes the schedule.
func (s *session) pilot(ctx context.Context) error {
	share := s.Budget / time.Duration(usualRounds*len(s.subjects))
	for _, subject := range s.subjects {
		for n := 1; n <= min(checkedN, s.N); n++ {
			if _, err := subject.Run(ctx, worker.Slice{N: n, Calls: 1}); err != nil {
				return err
			}
		}
		if err := subject.Pilot(ctx, min(pilotTime, share/8)); err != nil {
			return err
		}
		if subject.Count <= share {
			if err := subject.TimeWhole(ctx); err != nil {
				return err
			}
		}
	}
	s.schedule = newSchedule(s.subjects, s.Budget)
	return nil
}

func newSchedule(subjects []*slicing.Subject, budget time.Duration) schedule {
	var counts []time.Duration
	var lap, setUp float64 // the seconds of all contenders together
	sameUnits := true
	units := subjects[0].Split.Units
	for _, subject := range subjects {
		counts = append(counts, subject.Count)
		lap += subject.Count.Seconds()
		setUp += subject.SetUp.Seconds()
		sameUnits = sameUnits && subject.Split == subjects[0].Split
		units = min(units, subject.Split.Units)
	}
	quickest := slices.Min(counts)
	length := slicing.Length(quickest)
	if !sameUnits {
		length = max(length, unlikeLength)
	}

	s := schedule{method: Whole, rounds: Rounds(budget), parts: slicing.Parts(quickest, length, units)}
	shortestRound := lap
	switch {
	case s.parts == 1:
		s.calls = callsPerSlice(counts)
	case sameUnits && lap*usualRounds <= budget.Seconds():
		s.method = Sliced
	case sameUnits:
		s.method = Sampled
		turn := max(lap-setUp, lap/100) / float64(s.parts)
		turnsPerRound := budget.Seconds() / float64(s.rounds) / turn
		s.run = int(min(max(turnsPerRound/runsPerRound, 1), longestRun))
		shortestRound = setUp + turn*float64(s.run+1)
	}
	s.rounds = int(min(max(budget.Seconds()/shortestRound, fewestRounds), float64(s.rounds)))
	const century = 100 * 365 * 24 * 3600 // seconds that still fit a time.Duration
	s.expected = time.Duration(min(shortestRound*float64(s.rounds), century) * float64(time.Second))
	return s
}

// callsPerSlice repeats quick counts until they fill a slice. Contenders of
// about the same speed get the same number, because a repeated count runs warmer.
func callsPerSlice(counts []time.Duration) []int {
	slowest := slices.Max(counts)
	common := slicing.Calls(slowest, slicing.Shortest())
	var calls []int
	for _, count := range counts {
		toFill := slicing.Calls(count*time.Duration(common), slicing.Shortest())
		calls = append(calls, common*int(min(int64(toFill), int64(slowest/count))))
	}
	return calls
}
