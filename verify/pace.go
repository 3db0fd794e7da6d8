package verify

import (
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/unit"
	"github.com/nqueens/nqueens/variants"
)

// A Pace says how a slow program's time grows, and what to do about it.
type Pace struct {
	// Growth is the factor by which the time grew from one size to the next, without the start-up.
	Growth float64 `json:"growth_per_size"`
	// SecondsAt14 is the time for N=14: measured if Projected is false.
	SecondsAt14 float64 `json:"seconds_at_14"`
	Projected   bool    `json:"projected"`
	// NextRung is the rung whose idea to read next, if any is faster.
	NextRung string `json:"next_rung,omitempty"`
}

const (
	// slowSeconds is the time from which a program that passes is still told its pace.
	slowSeconds = 1
	// minSearchSeconds is the least time, beyond the start-up, that is not lost in noise.
	minSearchSeconds = 0.01
	// unprunedGrowth separates backtracking, which grows by 5 to 7, from trying all N! boards.
	unprunedGrowth = 8
	// raceN is the size at which the rungs are timed for comparison.
	raceN = 12
)

// paceOf returns the pace of a slow program, or nil. rungSeconds times a rung at raceN.
func paceOf(runs []Run, rungSeconds func(name string) float64) *Pace {
	last := runs[len(runs)-1]
	finished := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.answer == nil })
	if len(finished) < 2 || last.Verdict != TooSlow && last.Seconds < slowSeconds {
		return nil
	}
	startUp := math.Inf(1)
	for _, run := range finished {
		startUp = min(startUp, run.Seconds)
	}
	search := func(r Run) float64 { return r.Seconds - startUp }

	// The growth comes from the last three sizes, or two, that stand out from the start-up.
	to, from := finished[len(finished)-1], finished[len(finished)-2]
	measurable := func(r Run) bool { return search(r) > max(minSearchSeconds, startUp/4) }
	if len(finished) > 2 && measurable(finished[len(finished)-3]) {
		from = finished[len(finished)-3]
	}
	if !measurable(from) || search(to) <= search(from) {
		return nil
	}
	growth := math.Pow(search(to)/search(from), 1/float64(to.N-from.N))
	at := func(n int) float64 { return search(to) * math.Pow(growth, float64(n-to.N)) }

	pace := &Pace{Growth: growth, SecondsAt14: startUp + at(DefaultMaxN), Projected: true, NextRung: nextRung(growth, at(raceN), rungSeconds)}
	if len(runs) >= DefaultMaxN && runs[DefaultMaxN-1].answer != nil {
		pace.SecondsAt14, pace.Projected = runs[DefaultMaxN-1].Seconds, false
	} else if last.N <= DefaultMaxN {
		pace.SecondsAt14 = max(pace.SecondsAt14, last.Seconds) // it ran at least that long
	}
	return pace
}

// nextRung returns the lowest rung that is clearly faster than a program that takes the given time at raceN.
func nextRung(growth, seconds float64, rungSeconds func(name string) float64) string {
	if growth > unprunedGrowth {
		return "recursive"
	}
	// A program that prunes has the textbook's idea already, and the stack is no gain.
	for _, v := range variants.All() {
		if v.Name != "recursive" && v.Name != "iterative" && v.Available() && 1.5*rungSeconds(v.Name) < seconds {
			return v.Name
		}
	}
	return ""
}

func timeRung(name string) float64 {
	start := time.Now()
	unit.Registered(name).Count(raceN) // only the time matters
	return time.Since(start).Seconds()
}
