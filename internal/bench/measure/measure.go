// Package measure takes the samples of nqueens bench, for benchstat to judge.
// It checks every result that it times.
package measure

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/measure/worker"
	"github.com/nqueens/nqueens/verify"
)

// A Case is one benchmark.
type Case struct {
	results.Key
	// Time makes the given number of calls, checks each result, and returns the time that they took.
	Time func(ctx context.Context, calls int) (time.Duration, error)
	// Units, if set, runs the same count in parts, so that a slice can be shorter than a call.
	Units worker.Runner
	// Shortest, if set, is the least time that is worth a call of Time.
	Shortest time.Duration
}

// Checked returns the case that times count in this process.
func Checked(key results.Key, count func(context.Context) (uint64, error)) Case {
	want, _ := verify.Published(key.N)
	return Case{Key: key, Time: func(ctx context.Context, calls int) (time.Duration, error) {
		start := time.Now()
		for range calls {
			got, err := count(ctx)
			if err != nil {
				return 0, err
			}
			if got != want.Total {
				return 0, slicing.CheckCount(key.Name, key.N, fmt.Sprint(got))
			}
		}
		return time.Since(start), nil
	}}
}

// SampleTime is the time behind each sample, when so many cases share a size.
// A few cases get long samples, and the whole ladder still takes about a minute.
func SampleTime(cases int) time.Duration {
	return min(max(750*time.Millisecond/time.Duration(cases), 50*time.Millisecond), 150*time.Millisecond)
}

// Rounds takes the given number of samples of every case, on one thread.
//
// The cases of one size take turns at short slices, in random order, and each
// case's slices are dealt into its samples like cards. So every sample spans
// the same stretch of time, and the machine's drift drops out of the
// comparison. The samples are recorded in the order of the cases, because
// benchstat takes the first variant as its base.
func Rounds(ctx context.Context, cases []Case, rounds int, progress func(done, total int)) (*results.Set, error) {
	return RoundsOf(ctx, cases, rounds, SampleTime, progress)
}

// RoundsOf is Rounds with another rule for the time behind a sample.
func RoundsOf(ctx context.Context, cases []Case, rounds int, sampleTime func(cases int) time.Duration, progress func(done, total int)) (*results.Set, error) {
	// With a second thread, the collector would work for free.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

	var decks []*deck
	var sizes []int
	bySize := map[int][]*deck{}
	for _, c := range cases {
		d := &deck{Case: c, seconds: make([]float64, rounds)}
		if bySize[c.N] == nil {
			sizes = append(sizes, c.N)
		}
		decks = append(decks, d)
		bySize[c.N] = append(bySize[c.N], d)
	}
	for _, d := range decks {
		if err := d.plan(ctx, sampleTime(len(bySize[d.N]))); err != nil {
			return nil, err
		}
	}
	for _, n := range sizes {
		if err := takeTurns(ctx, bySize[n], func() { progress(expectedMilliseconds(decks)) }); err != nil {
			return nil, err
		}
	}

	set := &results.Set{Machine: Machine()}
	for round := range rounds {
		for _, d := range decks {
			set.Samples = append(set.Samples, NewSample(d.Key, d.seconds[round], float64(d.laps*d.calls)))
		}
	}
	return set, nil
}

// NewSample returns the sample for some counts that took the given seconds together.
func NewSample(key results.Key, seconds, counts float64) results.Sample {
	tenths := math.Round(1e10 * seconds / counts) // of a nanosecond
	return results.Sample{Key: key, Calls: max(int(counts), 1), Nanoseconds: tenths / 10}
}
