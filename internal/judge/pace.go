package judge

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// A Pace says how a slow program's time grows, and what to do about it.
type Pace struct {
	// Growth is the factor by which the time grew from one size to the next, without the start-up.
	Growth float64 `json:"growth_per_size"`
	// SecondsAt14 is the time for N=14: measured if Projected is false.
	SecondsAt14 float64 `json:"seconds_at_14"`
	Projected   bool    `json:"projected"`
	// NextRung is the rung whose idea to read next. It is empty if none is
	// faster, or if the program's language may be all that makes it slow.
	NextRung string `json:"next_rung,omitempty"`

	// behindTextbook, if not 0, is how many times slower it is than the textbook rung, although it prunes.
	behindTextbook float64
}

const (
	// slowSeconds is the time from which a program that passes is still told its pace.
	slowSeconds = 1
	// minSearchSeconds is the least time, beyond the start-up, that is not lost in noise.
	minSearchSeconds = 0.02
	// noiseMargin is how many times a search must outlast the scatter of the start-up to be measured.
	noiseMargin = 4
	// raceN is the size at which the rungs are timed for comparison.
	raceN = 12
	// clearLead is the ratio of two single timings that is more than chance.
	clearLead = 1.5
	// languageGap is how far behind the textbook rung compiled code with the same idea may be.
	languageGap = 2.5
)

// workSeconds is a run's time on an idle machine. Load stretches wall-clock time
// but not CPU time, and threads do the reverse. A program that hardly uses the
// CPU has its work done elsewhere, as under docker run, and only the clock sees it.
func workSeconds(run Run, byClock bool) float64 {
	if byClock {
		return run.Seconds
	}
	return min(run.Seconds, run.CPUSeconds)
}

// timings are the times of a program's right answers.
type timings struct {
	search  []float64 // by size, without the start-up; 0 for a size that was not tried
	startUp float64
	stopped float64 // the search time at the next size if that passed the limit, and otherwise 0
}

// largestInstantN is the largest board on which even a slow program's time is all start-up.
const largestInstantN = 6

// finished leaves out a run that was stopped at the time limit. Only the last can be.
func finished(runs []Run) []Run {
	if last := len(runs) - 1; runs[last].Verdict == TooSlow {
		return runs[:last]
	}
	return runs
}

// waitedAtLast reports whether the last run passed the time limit with almost no CPU time beyond that of starting.
func waitedAtLast(runs []Run) bool {
	const busyShare = 0.03 // even a crowded machine gives a busy program more
	last := runs[len(runs)-1]
	var startUp Run
	if len(runs) > 1 {
		startUp = slices.MinFunc(runs[:len(runs)-1], func(a, b Run) int { return cmp.Compare(a.Seconds, b.Seconds) })
	}
	return last.Verdict == TooSlow && last.Seconds > 2*startUp.Seconds && last.CPUSeconds-startUp.CPUSeconds < busyShare*last.Seconds
}

// timingsOf returns false if a run failed by anything but time, so that its speed means nothing, or if none shows the start-up.
func timingsOf(runs []Run) (t timings, ok bool) {
	last, waited := runs[len(runs)-1], waitedAtLast(runs)
	runs = finished(runs)
	if len(runs) == 0 || !allAre(runs, Right) || runs[0].N > largestInstantN {
		return t, false
	}
	largest := runs[len(runs)-1]
	byClock := largest.CPUSeconds < largest.Seconds/10
	var times []float64
	for _, run := range runs {
		times = append(times, workSeconds(run, byClock))
	}
	// Most sizes are over at once, so a low quantile is the start-up, and steadier than the minimum.
	t.startUp = slices.Sorted(slices.Values(times))[len(times)/4]
	t.search = make([]float64, runs[0].N)
	for _, seconds := range times {
		t.search = append(t.search, seconds-t.startUp)
	}
	if last.Verdict == TooSlow {
		t.stopped = workSeconds(last, byClock || waited) - t.startUp
	}
	return t, true
}

func (t timings) largestN() int { return len(t.search) - 1 }

// growth is measured over the last three sizes, or two, that stand out from the start-up and its scatter. It is 0 if none do.
func (t timings) growth() float64 {
	to := t.largestN()
	for from := max(to-2, 1); from < to; from++ {
		if t.search[from] < max(minSearchSeconds, t.startUp) || t.search[to] <= t.search[from] {
			continue
		}
		growth := math.Pow(t.search[to]/t.search[from], 1/float64(to-from))
		if t.search[from] > noiseMargin*t.scatter(from, growth) {
			return growth
		}
	}
	return 0
}

// scatter is the most by which a size below from took longer than the growth
// explains. N=1 is left out, because a first run also fills caches.
func (t timings) scatter(from int, growth float64) (seconds float64) {
	for n := 2; n < from; n++ {
		seconds = max(seconds, t.search[n]-t.search[from]/math.Pow(growth, float64(from-n)))
	}
	return seconds
}

// hung reports whether the run that was stopped took longer than any growth explains. No search grows much faster than N^N.
func (t timings) hung() bool {
	n := t.largestN()
	atLeast := t.stopped / max(t.search[n], minSearchSeconds, t.startUp/2)
	growth := t.growth()
	return atLeast > 4*float64(n+1) || growth > 0 && atLeast > 3*growth
}

// paceOf returns the pace of a slow program that is right as far as it got, or nil. rungSeconds times a rung at raceN.
func paceOf(runs []Run, rungSeconds func(*catalogue.Rung) float64) *Pace {
	last := runs[len(runs)-1]
	t, ok := timingsOf(runs)
	if !ok || last.Verdict != TooSlow && last.Seconds < slowSeconds || t.growth() == 0 || t.hung() {
		return nil
	}
	largest := t.largestN()
	// Backtracking grows by 5 to 7 at these sizes, and trying all N! boards by about N.
	prunes := t.growth() < max(7.5, 0.8*float64(largest))
	growth := max(t.growth(), t.stopped/t.search[largest])
	searchAt := func(n int) float64 {
		seconds := t.search[largest] * math.Pow(growth, float64(n-largest))
		for size := largest + 1; size <= n && !prunes; size++ {
			seconds *= max(float64(size)/growth, 1)
		}
		return seconds
	}

	pace := &Pace{Growth: growth, SecondsAt14: t.startUp + searchAt(DefaultMaxN), Projected: true}
	if largest >= DefaultMaxN {
		pace.SecondsAt14, pace.Projected = runs[DefaultMaxN-runs[0].N].Seconds, false
	}
	if !prunes {
		pace.NextRung = catalogue.Textbook.Name
	} else if behind := searchAt(raceN) / rungSeconds(catalogue.Textbook); behind > languageGap {
		pace.behindTextbook = behind
	} else {
		pace.NextRung = lowestFasterRung(searchAt(raceN), rungSeconds)
	}
	return pace
}

// lowestFasterRung returns the first rung that clearly beats the given time at raceN, or "".
func lowestFasterRung(seconds float64, rungSeconds func(*catalogue.Rung) float64) string {
	for _, rung := range stepsTo(catalogue.Default(DefaultMaxN)) {
		if rung.Check(raceN) == nil && clearLead*rungSeconds(rung) < seconds {
			return rung.Name
		}
	}
	return ""
}

// stepsTo returns the rungs that lead from the textbook's, which is left out, up to top. Side branches are no gain.
func stepsTo(top *catalogue.Rung) []*catalogue.Rung {
	parent, err := catalogue.Lookup(top.Parent)
	if err != nil {
		return nil
	}
	return append(stepsTo(parent), top)
}

func timeRung(rung *catalogue.Rung) float64 {
	start := time.Now()
	rung.Count(raceN) // only the time matters
	return time.Since(start).Seconds()
}
