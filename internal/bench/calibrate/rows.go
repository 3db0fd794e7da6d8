package main

import (
	"context"
	"time"

	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// n is the board of every run: the one that compare chooses for the standard rung.
const n = 12

// A row is one experiment. Its budget is short, so that the whole table takes about 35 minutes.
type row struct {
	name, command, truth string
	run                  func(context.Context, row, *copyPool) (outcome, error)
	extra                float64 // the share of time by which the base is made slower
	precision            float64
	runs                 int
	budget               time.Duration
}

var rows = []row{
	{name: "none", command: "compare", truth: "none", run: runCompare, precision: 0.0001, runs: 200, budget: 500 * time.Millisecond},
	{name: "copies", command: "compare --layouts", truth: "none: two copies of a rung", run: runCopies, precision: 0.0001, runs: 200, budget: 500 * time.Millisecond},
	{name: "3%", command: "compare", truth: "3%", run: runCompare, extra: 0.03, precision: paired.DefaultPrecision, runs: 100, budget: 2 * time.Second},
	{name: "1%", command: "compare", truth: "1%", run: runCompare, extra: 0.01, precision: paired.DefaultPrecision, runs: 100, budget: 3 * time.Second},
	{name: "0.3%", command: "compare --precision 0.1%", truth: "0.3%", run: runCompare, extra: 0.003, precision: 0.001, runs: 10, budget: 10 * time.Second},
	{name: "bench3%", command: "bench", truth: "3%", run: runBench, extra: 0.03, runs: 100, budget: 1500 * time.Millisecond},
	{name: "benchnone", command: "bench", truth: "none", run: runBench, runs: 40, budget: 600 * time.Millisecond},
}

// An outcome is what one run concluded.
type outcome struct {
	different  bool // where there is a true difference, in its direction
	holdsTruth bool
	margin     float64 // half the interval's width; 0 if there is no interval on the ratio
}

func runCompare(ctx context.Context, r row, _ *copyPool) (outcome, error) {
	return r.judge(ctx, paired.Fixed(slicing.Solver(slowed(r.extra)), slicing.Solver(slowed(0))))
}

func runCopies(ctx context.Context, r row, copies *copyPool) (outcome, error) {
	lineup, err := copies.draw(ctx)
	if err != nil {
		return outcome{}, err
	}
	return r.judge(ctx, lineup)
}

func (r row) judge(ctx context.Context, lineup paired.Lineup) (outcome, error) {
	m, err := paired.Trial{N: n, Names: []string{"a", "b"}, Lineup: lineup, Budget: r.budget}.Measure(ctx)
	if err != nil {
		return outcome{}, err
	}
	f := m.Judge(1, r.precision)
	return outcome{
		different:  f.Verdict == paired.Faster || f.Verdict == paired.Slower && r.extra == 0,
		holdsTruth: f.Low <= 1+r.extra && 1+r.extra <= f.High,
		margin:     f.High/f.Ratio - 1,
	}, nil
}

// runBench measures as bench --variant A,B --sizes 12 does: two rungs and the control, in ten samples.
func runBench(ctx context.Context, r row, _ *copyPool) (outcome, error) {
	const samples = 10
	cases := []measure.Case{benchCase("a", r.extra), benchCase("b", 0), benchCase("control", 0)}
	sampleTime := func(cases int) time.Duration { return r.budget / time.Duration(samples*cases) }
	set, err := measure.RoundsOf(ctx, cases, samples, sampleTime, func(int, int) {})
	if err != nil {
		return outcome{}, err
	}
	timings := set.Timings()
	gain := timings[cases[1].Key].Over(timings[cases[0].Key])
	return outcome{different: gain.Significant && (gain.Ratio > 1 || r.extra == 0)}, nil
}

func benchCase(name string, extra float64) measure.Case {
	solver := slowed(extra)
	c := measure.Checked(results.Key{Kind: results.Count, Name: name, N: n}, func(context.Context) (uint64, error) { return solver.Count(n) })
	c.Units = slicing.Solver(solver)
	return c
}

// longestUnit is beyond any unit's own time. A longer one was kept waiting, which is no work.
const longestUnit = 500 * time.Microsecond

// slowed returns the standard rung, made slower by an exact share: after each
// unit it spins for that share of the unit's time. The code and its addresses
// are the same for every share, so nothing else differs.
func slowed(extra float64) *unit.Solver {
	solver := *catalogue.Standard.Solver
	var owed time.Duration // a spin overshoots a little, and the next makes up for it
	pay := func(since time.Time) {
		end := time.Now()
		owed += time.Duration(extra * float64(min(end.Sub(since), longestUnit)))
		spun := time.Since(end)
		for spun < owed {
			spun = time.Since(end)
		}
		// A spin that was interrupted must not excuse later ones.
		owed = max(owed-spun, -time.Microsecond/10)
	}
	solver.Split = func(n int) unit.Plan {
		defer pay(time.Now())
		plan := catalogue.Standard.Split(n)
		newWorker := plan.NewWorker
		plan.NewWorker = func() unit.Worker {
			work := newWorker()
			return func(ctx context.Context, index int) (uint64, error) {
				defer pay(time.Now())
				return work(ctx, index)
			}
		}
		return plan
	}
	return &solver
}
