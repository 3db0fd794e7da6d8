package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// pairRows are run only by name, because they are long.
var pairRows = []row{
	{"pairnone", "benchpair compare", "none", measureBuilds(byBenchpair), 0, 100, 2000 * ms},
	{"pair2%", "benchpair compare", "2%", measureBuilds(byBenchpair), 0.02, 20, 10000 * ms},
	{"pair1%", "benchpair compare", "1%", measureBuilds(byBenchpair), 0.01, 20, 10000 * ms},
	{"statnone", "go test -count=10", "none", measureBuilds(byBenchstat), 0, 100, 2000 * ms},
	{"stat2%", "go test -count=10", "2%", measureBuilds(byBenchstat), 0.02, 20, 10000 * ms},
}

// A pairJudge compares two builds of a benchmark within a row's budget.
type pairJudge func(ctx context.Context, r *row, base, other gobench.Benchmark) (outcome, error)

// measureBuilds builds the two sides once, and has them judged in every run.
func measureBuilds(judge pairJudge) func(context.Context, *row) ([]outcome, error) {
	return func(ctx context.Context, r *row) ([]outcome, error) {
		checkout, err := gotool.Checkout(ctx)
		if err != nil {
			return nil, err
		}
		folder, err := builds.Open(ctx, filepath.Join(checkout, "internal/timing/calibrate/testdata/decode"))
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		build, err := folder.Find(ctx, builds.Contender{Name: "Decode", Subject: "Decode"})
		if err != nil {
			return nil, err
		}
		var sides []gobench.Benchmark
		for _, extra := range []float64{r.extra, 0} {
			program, err := build.TestBinary(ctx, fmt.Sprintf("-ldflags=-s -w -X %s.extra=%.3f", build.Package.ImportPath, extra))
			if err != nil {
				return nil, err
			}
			sides = append(sides, gobench.Benchmark{Program: program, Dir: build.Package.Dir, Name: build.Subject})
		}
		return r.repeat(func() (outcome, error) { return judge(ctx, r, sides[0], sides[1]) })
	}
}

func byBenchpair(ctx context.Context, r *row, base, other gobench.Benchmark) (outcome, error) {
	f, _, err := gobench.Pair(ctx, gobench.Entry{Benchmark: base}, gobench.Entry{Benchmark: other}, paired.Terms{Budget: r.budget, Precision: r.precision()})
	return outcome{f.Interval, f.Verdict}, err
}

// byBenchstat takes ten samples of one build and then ten of the other, and applies benchstat's test.
func byBenchstat(ctx context.Context, r *row, base, other gobench.Benchmark) (outcome, error) {
	const count = 10
	// Package testing runs a fifth longer than it is asked to.
	benchtime := r.budget / (2 * count) * 5 / 6
	var samples []*benchmath.Sample
	for _, b := range []gobench.Benchmark{base, other} {
		cmd := gotool.Child(ctx, b.Program, "-test.bench=.", fmt.Sprint("-test.count=", count), "-test.benchtime="+benchtime.String())
		out, err := cmd.Output()
		if err != nil {
			return outcome{}, err
		}
		var seconds []float64
		for reader := benchfmt.NewReader(bytes.NewReader(out), b.Name); reader.Scan(); {
			if result, ok := reader.Result().(*benchfmt.Result); ok {
				seconds = append(seconds, result.Values[0].Value)
			}
		}
		samples = append(samples, benchmath.NewSample(seconds, &benchmath.DefaultThresholds))
	}
	median := func(side int) float64 { return benchmath.AssumeNothing.Summary(samples[side], 0.95).Center }
	switch test := benchmath.AssumeNothing.Compare(samples[0], samples[1]); {
	case test.P > test.Alpha:
		return outcome{verdict: paired.Unresolved}, nil
	case median(0) > median(1):
		return outcome{verdict: paired.Faster}, nil
	}
	return outcome{verdict: paired.Slower}, nil
}
