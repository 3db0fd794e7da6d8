package timing

import (
	"cmp"
	"context"
	"maps"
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

// Take measures the benchmarks on one thread. The samples are in their order,
// because benchstat takes the first variant as its base.
func (s Sampling) Take(ctx context.Context, benchmarks []Benchmark) (set *results.Set, doubts []string, err error) {
	// With a core to spare, the collector would work for free.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	var subjects []*Subject
	bySize := map[int][]*Subject{}
	for _, b := range benchmarks {
		subjects = append(subjects, b.Subject)
		bySize[b.N] = append(bySize[b.N], b.Subject)
	}
	var pilots paired.Measurement
	var done, total float64 // in milliseconds
	for _, subject := range subjects {
		if err := s.plan(ctx, subject, len(bySize[subject.N]), &pilots); err != nil {
			return nil, nil, err
		}
		total += float64(s.Samples*subject.laps*subject.parts) * subject.sliceMilliseconds()
	}
	afterSlice := func(subject *Subject) {
		done += subject.sliceMilliseconds()
		if s.Progress != nil {
			s.Progress(int(min(done, total)), int(total))
		}
	}
	// There is a round for each sample. Only its slices are kept, in the subjects.
	round := func(ctx context.Context, _ int, _ time.Time) (paired.Round, error) {
		for _, n := range slices.Sorted(maps.Keys(bySize)) {
			if err := runLaps(ctx, bySize[n], make(paired.Round, len(bySize[n])), afterSlice); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	m, err := paired.Trial{Rounds: s.Samples, Round: forgettingDropped(subjects, round)}.Measure(ctx)
	if err != nil {
		return nil, nil, err
	}
	m.Dropped += pilots.Dropped

	var keys []results.Key
	var dealt [][]paired.Cost
	for _, b := range benchmarks {
		keys = append(keys, b.Key)
		dealt = append(dealt, b.deal(s.Samples))
	}
	return newSet(keys, dealt), paired.Sentences(warnings(subjects, m)), nil
}

// plan times a subject roughly, and decides how to cut it. It is one of so many of its size.
func (s Sampling) plan(ctx context.Context, subject *Subject, peers int, pilots *paired.Measurement) error {
	const pilotTime = 10 * time.Millisecond
	// A few benchmarks get long samples, and the whole ladder still takes about a minute.
	sampleTime := cmp.Or(s.SampleTime, min(max(750*time.Millisecond/time.Duration(peers), 50*time.Millisecond), 150*time.Millisecond))
	if subject.Count == 0 {
		if err := pilots.Unsuspended(func() error { return subject.Pilot(ctx, pilotTime, sampleTime) }); err != nil {
			return err
		}
	}
	subject.parts = partsIn(subject.Count, sliceLength(subject.Count), subject.Split.Units)
	subject.calls = callsIn(subject.Count, shortest())
	lap := subject.Count * time.Duration(subject.calls)
	subject.laps = max(1, int(math.Round(float64(sampleTime)/float64(lap))))
	return nil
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
