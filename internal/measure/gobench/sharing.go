package gobench

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// Under go test a benchmark has the machine to itself. Sharing one CPU is more precise, so the sides do
// that wherever this file shows it to be harmless. Its tests count things or use CPU time, so
// a busy machine does not change what they find.

// An obstacle is a reason why sides cannot share a CPU. The empty one is none.
type obstacle string

const (
	hasGoroutines obstacle = "has other goroutines, which may run on several threads"
	sleeps        obstacle = "sleeps or blocks"
	stopsOften    obstacle = "stops its timer too often for a clock of CPU time"
	reportsTime   obstacle = "reports a time of its own"
	otherThreads  obstacle = "has another number of threads than the base"
	collects      obstacle = "gives the garbage collector work that other CPUs would do"
	isNotHeld     obstacle = "could not be held to one CPU"
	changesSpeed  obstacle = "has another speed when it shares a CPU and its caches"
)

// obstacle returns what one sample shows against sharing a CPU.
func (s Sample) obstacle() obstacle {
	const shortestStretch = 20 * time.Microsecond // to read the CPU time takes 1% of this
	switch {
	case s.seen.Goroutines > 0:
		return hasGoroutines
	case s.seen.Asleep > s.seen.CPU/100:
		return sleeps
	case s.seen.Stops > 2 && s.seen.Timed < shortestStretch*time.Duration(s.seen.Stops):
		return stopsOften
	case slices.Contains(s.custom, "ns/op"):
		return reportsTime
	}
	return ""
}

// alternate gives up sharing a CPU.
func (m *match) alternate(s *side, reason obstacle) error {
	m.method = alternating
	m.warnings = append(m.warnings, paired.Warning{Name: s.label, Text: string(reason) + ", so the contenders alternated, which is less precise."})
	return errRestart
}

// checkSharing looks for obstacles before the rounds begin. For those that no figure names, such as a cache
// that is too small for two, it times the sides alone and together. One such test is noisy,
// so a change of speed counts only if it comes in the first few tries and in nearly all later ones, in the same direction.
func (m *match) checkSharing(ctx context.Context) error {
	const repeats, triesForAMiss = 12, 4
	if m.method != together {
		return nil
	}
	var alone round
	for _, s := range m.sides {
		alone = append(alone, s.Sample)
		if s.Sample.seen.Threads != alone[0].seen.Threads {
			return m.alternate(s, otherThreads)
		}
	}
	var suspects []change
	misses := map[change]int{}
	for try := range repeats {
		m.layout = try
		var err error
		if try > 0 {
			if alone, err = m.runAlone(ctx, m.chooseOps(shortestSample.Seconds())); err != nil {
				return err
			}
		}
		shared, err := m.round(ctx, alone.ops())
		if err != nil {
			return err
		}
		found := changes(alone, shared)
		if try == 0 {
			suspects = found
		}
		for _, c := range suspects {
			if !slices.Contains(found, c) {
				misses[c]++
			}
		}
		suspects = slices.DeleteFunc(suspects, func(c change) bool { return misses[c] > try/triesForAMiss })
		if len(suspects) == 0 {
			return nil
		}
	}
	return m.alternate(m.sides[suspects[0].side], suspects[0].obstacle)
}

// A change is a sign that a side behaves differently on a shared CPU.
type change struct {
	side          int
	obstacle      obstacle
	ofRatio, rise bool
}

func changes(alone, shared round) (found []change) {
	const (
		mostForTime, mostForRatio = 1.22, 1.04
		// On one thread the garbage collector interrupts the benchmark, where under go test it would mostly work beside it.
		mostCollecting, mostCollectingMore = 0.25, 0.015
	)
	factor := func(i int) float64 { return math.Log(shared[i].busySeconds() / alone[i].busySeconds()) }
	for i := range alone {
		if reason := alone[i].obstacle(); reason != "" {
			found = append(found, change{side: i, obstacle: reason})
		}
		share := shared[i].collectorShare()
		more := share - shared[0].collectorShare()
		if alone[i].seen.Threads > 1 && share > mostCollecting {
			found = append(found, change{side: i, obstacle: collects})
		}
		if alone[i].seen.Threads > 1 && math.Abs(more) > mostCollectingMore {
			found = append(found, change{i, collects, true, more > 0})
		}
		// If it waited for a CPU when alone, its time there is the CPU time of all its threads, which may be too much.
		waited := alone[i].seen.CPU < alone[i].seen.Timed*99/100
		if ofTime := factor(i); ofTime > math.Log(mostForTime) || -ofTime > math.Log(mostForTime) && !waited {
			found = append(found, change{i, changesSpeed, false, ofTime > 0})
		}
		if ofRatio := factor(i) - factor(0); math.Abs(ofRatio) > math.Log(mostForRatio) {
			found = append(found, change{i, changesSpeed, true, ofRatio > 0})
		}
	}
	return found
}

// sharedRound runs the sides together, and watches for an obstacle in every sample, since one may come late.
// The system too can put a thread to sleep for a moment, and the runtime can miscount its goroutines.
// So a round that shows one is run again, in another layout.
func (m *match) sharedRound(ctx context.Context, ops []int) (round, error) {
	const tries = 3
	for try := 1; ; try++ {
		r, errs := m.runTogether(ctx, ops)
		for i, err := range errs {
			if problem, own := errors.AsType[*Problem](err); own {
				// It may need a port, a file or a second thread. If it is just broken, it will be so alone too.
				return nil, m.alternate(m.sides[i], obstacle("on a shared CPU it "+problem.What))
			} else if err != nil {
				return nil, err
			} else if !r[i].seen.Shared {
				return nil, m.alternate(m.sides[i], isNotHeld)
			}
		}
		at := slices.IndexFunc(r, func(s Sample) bool { return s.obstacle() != "" })
		if at < 0 {
			return r, nil
		}
		if try == tries {
			return nil, m.alternate(m.sides[at], r[at].obstacle())
		}
		m.layout++
	}
}
