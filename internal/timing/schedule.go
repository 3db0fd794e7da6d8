package timing

import (
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// These are the ways to cut the contenders' work into slices.
const (
	// Whole times whole counts. Long ones take turns at their own units, and only their sums are compared.
	Whole paired.Method = "whole"
	// Sliced runs whole counts, with the same units for all in each turn.
	Sliced paired.Method = "sliced"
	// Sampled is Sliced for counts too long to repeat: it runs random stretches of units.
	Sampled paired.Method = "sampled"
)

const (
	// unlikeLength is the least slice for contenders with different units.
	// Their tables differ too, so sharing the cache would cost one more than another.
	unlikeLength = 20 * time.Millisecond
	// collectingLength is the least slice when a contender allocates over muchGarbage bytes a second.
	// A slice finishes any collection that it starts. In short slices that would
	// happen to every one, and Go would space them unlike in a real program.
	collectingLength = 40 * time.Millisecond
	muchGarbage      = 50 << 20
	// longestRun is the most slices that follow each other in a sampled count.
	longestRun = 8
	// runsPerRound is the fewest runs that a round of a sampled count aims for.
	runsPerRound = 8
)

// A schedule is how a session spends its budget. It is fixed before the first round.
type schedule struct {
	method   paired.Method
	rounds   int
	parts    int   // the slices of one count
	calls    []int // each contender's counts in a lap
	run      int   // if sampled: the consecutive slices after each jump
	expected time.Duration
}

func newSchedule(subjects []*Subject, budget time.Duration) schedule {
	var counts []time.Duration
	var lap, setUp float64 // the seconds of all contenders together
	sameUnits := true
	least := shortest() // the time of a slice
	units := subjects[0].Split.Units
	for _, subject := range subjects {
		counts = append(counts, subject.Count)
		lap += subject.Count.Seconds()
		setUp += subject.SetUp.Seconds()
		sameUnits = sameUnits && subject.Split == subjects[0].Split
		units = min(units, subject.Split.Units)
		if subject.Garbage > muchGarbage {
			least = max(least, collectingLength)
		}
	}
	quickest := slices.Min(counts)
	length := max(sliceLength(quickest), least)
	if !sameUnits {
		length = max(length, unlikeLength)
	}

	s := schedule{method: Whole, rounds: paired.Rounds(budget), parts: partsIn(quickest, length, units)}
	s.calls = slices.Repeat([]int{1}, len(subjects))
	shortestRound := lap
	switch {
	case s.parts == 1:
		s.calls = callsPerSlice(counts, least)
	case sameUnits && lap*paired.UsualRounds <= budget.Seconds():
		s.method = Sliced
	case sameUnits:
		s.method = Sampled
		turn := max(lap-setUp, lap/100) / float64(s.parts)
		turnsPerRound := budget.Seconds() / float64(s.rounds) / turn
		s.run = int(min(max(turnsPerRound/runsPerRound, 1), longestRun))
		shortestRound = setUp + turn*float64(s.run+1)
	}
	s.rounds = int(min(max(budget.Seconds()/shortestRound, paired.FewestRounds), float64(s.rounds)))
	s.expected = duration(shortestRound * float64(s.rounds))
	return s
}

// callsPerSlice repeats quick counts until they fill a slice. Contenders of
// about the same speed get the same number, because a repeated count runs warmer.
func callsPerSlice(counts []time.Duration, slice time.Duration) []int {
	slowest := slices.Max(counts)
	common := callsIn(slowest, slice)
	var calls []int
	for _, count := range counts {
		toFill := callsIn(count*time.Duration(common), slice)
		calls = append(calls, common*int(min(int64(toFill), int64(slowest/count))))
	}
	return calls
}
