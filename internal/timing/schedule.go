package timing

import (
	"slices"
	"sync"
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

// shortest is the least time that a slice aims for: a millisecond, or twenty
// ticks where the clock is coarse, as it is on Windows.
var shortest = sync.OnceValue(func() time.Duration {
	tick := time.Hour
	for range 3 { // the smallest of three, since the process may be paused in one
		start := time.Now()
		var elapsed time.Duration
		for elapsed == 0 {
			elapsed = time.Since(start)
		}
		tick = min(tick, elapsed)
	}
	return max(time.Millisecond, 20*tick)
})

// sliceLength is the time of one slice of a count that takes the given time. Long
// counts have large tables, which each turn must fetch into the cache again.
// Longer slices keep that cost small.
func sliceLength(count time.Duration) time.Duration {
	return max(shortest(), min(count/100, 10*time.Millisecond))
}

// partsIn is the number of slices of about the given length in a count of so many units.
func partsIn(count, length time.Duration, units int) int {
	return int(max(1, min(int64(count/length), int64(units))))
}

// callsIn is the number of whole counts that fill a slice of the given length.
func callsIn(count, length time.Duration) int {
	return int((length + count - 1) / count)
}
