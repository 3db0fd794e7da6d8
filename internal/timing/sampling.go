package timing

import (
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
)

// A Benchmark is a subject, and the name that its samples get.
type Benchmark struct {
	Key results.Key
	// Subject has a pilot first, unless its Count is known. It then runs only whole counts.
	*Subject
}

// A Sampling takes samples for benchstat to judge.
//
// The benchmarks of one size take turns, each for about the same time, and each
// one's slices are then dealt into its samples. So every sample spans the same
// stretch of time, and the machine's drift drops out of the comparison.
type Sampling struct {
	Samples    int           // of each benchmark
	SampleTime time.Duration // behind each; 0 for one that suits the number of benchmarks
	// Progress, if set, is told the expected milliseconds of what is done, and of all.
	Progress func(done, total int)
}

// A heat is the benchmarks of one size.
type heat struct {
	subjects []*Subject
	laps     []int // of each subject, in a sample
}

// Take measures the benchmarks on one thread. The samples are in their order,
// because benchstat takes the first variant as its base.
func (s Sampling) Take(ctx context.Context, benchmarks []Benchmark) (set *results.Set, doubts []string, err error) {
	// With a core to spare, the collector would work for free.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	var all []*Subject
	var sizes []int
	heats := map[int]*heat{}
	for _, b := range benchmarks {
		if heats[b.N] == nil {
			heats[b.N] = new(heat)
			sizes = append(sizes, b.N)
		}
		heats[b.N].subjects = append(heats[b.N].subjects, b.Subject)
		all = append(all, b.Subject)
	}
	var whole paired.Measurement // counts the dropped rounds of all heats
	var done, total float64      // in milliseconds
	for _, n := range sizes {
		if err := s.plan(ctx, heats[n], &whole); err != nil {
			return nil, nil, err
		}
		for i, subject := range heats[n].subjects {
			total += float64(s.Samples*heats[n].laps[i]*subject.parts) * subject.sliceMilliseconds()
		}
	}
	afterSlice := func(subject *Subject) {
		done += subject.sliceMilliseconds()
		if s.Progress != nil {
			s.Progress(int(min(done, total)), int(total))
		}
	}
	for _, n := range sizes {
		m, err := heats[n].trial(s.Samples, afterSlice).Measure(ctx)
		if err != nil {
			return nil, nil, err
		}
		whole.Dropped += m.Dropped
	}

	var keys []results.Key
	var dealt [][]paired.Cost
	for _, b := range benchmarks {
		keys = append(keys, b.Key)
		dealt = append(dealt, b.deal(s.Samples))
	}
	return newSet(keys, dealt), paired.Sentences(warnings(all, &whole)), nil
}

// plan times a heat's subjects roughly, and decides how to cut each.
func (s Sampling) plan(ctx context.Context, h *heat, m *paired.Measurement) error {
	const pilotTime = 10 * time.Millisecond
	sampleTime := s.SampleTime
	if sampleTime == 0 {
		// A few benchmarks get long samples, and the whole ladder still takes about a minute.
		sampleTime = min(max(750*time.Millisecond/time.Duration(len(h.subjects)), 50*time.Millisecond), 150*time.Millisecond)
	}
	for _, subject := range h.subjects {
		if subject.Count == 0 {
			if err := m.Unsuspended(func() error { return subject.Pilot(ctx, pilotTime, sampleTime) }); err != nil {
				return err
			}
		}
		subject.parts = partsIn(subject.Count, sliceLength(subject.Count), subject.Split.Units)
		subject.calls = callsIn(subject.Count, shortest())
		lap := subject.Count * time.Duration(subject.calls)
		h.laps = append(h.laps, max(1, int(math.Round(float64(sampleTime)/float64(lap)))))
	}
	return nil
}

// trial has a round for each sample.
func (h *heat) trial(samples int, afterSlice func(*Subject)) paired.Trial {
	measure := func(ctx context.Context, _ int, _ time.Time) (paired.Round, error) {
		round := make(paired.Round, len(h.subjects))
		return round, runLaps(ctx, h.subjects, h.laps, round, afterSlice)
	}
	return paired.Trial{Rounds: samples, Round: forgettingDropped(h.subjects, measure)}
}

func (s *Subject) sliceMilliseconds() float64 {
	return 1000 * s.Count.Seconds() * float64(s.calls) / float64(s.parts)
}

// newSet returns the results that this machine gave. Each key has the same number of samples, whose operations are counts.
func newSet(keys []results.Key, samples [][]paired.Cost) *results.Set {
	set := &results.Set{Machine: builds.Machine()}
	for index := range len(slices.Concat(samples...)) {
		benchmark := index % len(keys)
		cost := samples[benchmark][index/len(keys)]
		tenths := math.Round(1e10 * cost.Seconds / cost.Ops) // of a nanosecond
		set.Samples = append(set.Samples, results.Sample{Key: keys[benchmark], Calls: max(int(math.Round(cost.Ops)), 1), Nanoseconds: tenths / 10})
	}
	return set
}
