package main

import (
	"context"
	"fmt"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// n is the board that compare chooses for the standard rung.
const n = 12

// A row is one experiment. Its budget is short, so that it can be run often.
type row struct {
	name, command, truth string
	measure              measurer
	extra                float64 // the share of time by which the base is slower
	doubt                float64 // the 95% margin of that, where go test has measured it
	runs                 int
	budget               time.Duration
}

// A measurer makes all the runs of a row.
type measurer func(context.Context, *row) ([]outcome, error)

const ms = time.Millisecond

var rows = []row{
	{"1%", "compare", "1%", measureEven, 0.01, 0, 100, 3000 * ms},
	{"lump200", "compare", "1%, in one call of 200", measureLumps(200), 0.01, 0, 100, 1000 * ms},
	{"biglump200", "compare", "5%, in one call of 200", measureLumps(200), 0.05, 0, 100, 1200 * ms},
	{"lump50", "compare", "2%, in one call of 50", measureLumps(50), 0.02, 0, 100, 700 * ms},
	{"lump20", "compare", "1%, in one call of 20", measureLumps(20), 0.01, 0, 100, 700 * ms},
	{"alloc", "compare", "allocation", measureAllocation, 0, 0, 100, 700 * ms},
	{"none", "compare", "none", measureEven, 0, 0, 200, 500 * ms},
	{"copies", "compare --layouts", "none: two copies of a rung", measureCopies, 0, 0, 100, 500 * ms},
	{"bench3%", "bench", "3%", measureBench, 0.03, 0, 50, 1000 * ms},
	{"benchnone", "bench", "none", measureBench, 0, 0, 50, 600 * ms},
}

// An outcome is what one run concluded. A command that gives no interval on the ratio leaves that zero.
type outcome struct {
	paired.Interval
	verdict paired.Verdict
}

// repeat makes the row's runs.
func (r *row) repeat(run func() (outcome, error)) ([]outcome, error) {
	var outcomes []outcome
	for range r.runs {
		o, err := run()
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

func (r *row) compare(ctx context.Context, n int, lineup timing.Lineup) (outcome, error) {
	m, err := timing.Trial{N: n, Names: []string{"a", "b"}, Lineup: lineup, Budget: r.budget}.Measure(ctx)
	if err != nil {
		return outcome{}, err
	}
	f := m.Judge(1, 1, r.precision())
	return outcome{f.Interval, f.Verdict}, nil
}

func (r *row) precision() float64 {
	if r.extra == 0 {
		return 0 // so that "same" hides no false alarm
	}
	return paired.DefaultPrecision
}

func measureEven(ctx context.Context, r *row) ([]outcome, error) {
	lineup := timing.Fixed(timing.Solver(slowed(r.extra)), timing.Solver(slowed(0)))
	return r.repeat(func() (outcome, error) { return r.compare(ctx, n, lineup) })
}

func measureLumps(oneIn int) measurer {
	return func(ctx context.Context, r *row) ([]outcome, error) {
		lineup := timing.Fixed(lumpy(r.extra, oneIn), lumpy(0, oneIn))
		return r.repeat(func() (outcome, error) { return r.compare(ctx, lumpyN, lineup) })
	}
}

// measureAllocation must measure its truth too. After each run it times both
// sides in stretches that are long enough to hold several collections each.
func measureAllocation(ctx context.Context, r *row) ([]outcome, error) {
	const nodes, stretches, calls = 2000, 4, 50
	sides := []worker.Runner{allocating(nodes), allocating(0)}
	var spent [2]time.Duration
	timeStretch := func(side, _ int) error {
		result, err := sides[side].Run(ctx, worker.Slice{N: allocatingN, Calls: calls})
		spent[side] += result.Elapsed
		return err
	}
	outcomes, err := r.repeat(func() (outcome, error) {
		if err := paired.TakeTurns([]int{stretches, stretches}, timeStretch); err != nil {
			return outcome{}, err
		}
		return r.compare(ctx, allocatingN, timing.Fixed(sides...))
	})
	r.extra = spent[0].Seconds()/spent[1].Seconds() - 1
	r.truth = fmt.Sprintf("%.1f%%, by allocating", 100*r.extra)
	return outcomes, err
}

// measureBench measures as bench --variant A,B --sizes 12 does: two rungs and the control, in ten samples.
func measureBench(ctx context.Context, r *row) ([]outcome, error) {
	const samples = 10
	benchmark := func(name string, extra float64) timing.Benchmark {
		key := results.Key{Kind: results.Count, Name: name, N: n}
		return timing.Benchmark{Key: key, Subject: timing.NewSubject(name, n, timing.Solver(slowed(extra)))}
	}
	return r.repeat(func() (outcome, error) {
		all := []timing.Benchmark{benchmark("a", r.extra), benchmark("b", 0), benchmark("control", 0)}
		set, _, err := timing.Sampling{Samples: samples, SampleTime: r.budget / time.Duration(samples*len(all))}.Take(ctx, all)
		if err != nil {
			return outcome{}, err
		}
		timings := set.Timings()
		switch gain := timings[all[1].Key].Over(timings[all[0].Key]); {
		case !gain.Significant:
			return outcome{verdict: paired.Unresolved}, nil
		case gain.Ratio > 1:
			return outcome{verdict: paired.Faster}, nil
		}
		return outcome{verdict: paired.Slower}, nil
	})
}
