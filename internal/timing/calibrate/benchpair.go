package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// byGoTest stands for a true difference that only go test can tell.
const byGoTest = -1

// pairRows are run only by name, because they are long.
var pairRows = []row{
	{"pairnone", "benchpair compare", "none", inShapes(decode(0).measure), 0, 0, 40, 4000 * ms},
	{"pair2%", "benchpair compare", "2%", inShapes(decode(0.02).measure), 0.02, 0, 20, 10000 * ms},
	{"pair1%", "benchpair compare", "1%", inShapes(decode(0.01).measure), 0.01, 0, 20, 10000 * ms},
	shape("late", "a cost that comes late", byGoTest, pair{".", "LateSlow", "Late"}),
	shape("overlap", "a little parallel work", byGoTest, pair{".", "OverlapSlow", "Overlap"}),
	shape("counters", "`RunParallel` with false sharing", byGoTest, pair{".", "CountersSlow", "Counters"}),
	shape("heap", "rare collections of a large heap", byGoTest, pair{".", "HeapSlow", "Heap"}),
	shape("chatty", "more work when verbose", 0.07, pair{".", "ChattySlow", "Chatty"}),
	shape("setup", "a long set-up and teardown", 0.3, pair{".", "SetUpSlow,env=TEARDOWN=1", "SetUp,env=TEARDOWN=1"}),
	shape("fussy", "needs two threads, and prints", 4, pair{".", "FussySlow", "Fussy"}),
	shape("copy", "two copies of a function", 0, pair{".", "CopySlow", "Copy"}),
	shape("xid", "rs/xid, with `RunParallel`", byGoTest, pair{"github.com/rs/xid", "NewString", "New"}),
	shape("ulid", "oklog/ulid", byGoTest, pair{"github.com/oklog/ulid/v2", "ParseStrict", "Parse"}),
}

// A pair is two contenders in a package that testdata/shapes has or requires. The base is the slower.
type pair struct{ pkg, base, other string }

func decode(extra float64) pair { return pair{".", fmt.Sprint("Decode,env=EXTRA=", extra), "Decode"} }

func shape(name, description string, extra float64, p pair) row {
	return row{name, "benchpair compare", description, inShapes(p.measureBesideGoTest), extra, 0, 10, paired.DefaultBudget}
}

// shapes is the module that has the benchmarks, or requires them.
const shapes = "internal/timing/calibrate/testdata/shapes"

// inShapes returns a way to measure that runs in that module.
func inShapes(measure measurer) measurer {
	return func(ctx context.Context, r *row) ([]outcome, error) {
		runtime.SetDefaultGOMAXPROCS() // for the linker
		checkout, err := gotool.Checkout(ctx)
		if err == nil {
			err = os.Chdir(filepath.Join(checkout, shapes))
		}
		if err != nil {
			return nil, err
		}
		defer os.Chdir(checkout)
		return measure(ctx, r)
	}
}

func (p pair) compare(ctx context.Context, r *row) (paired.Result, error) {
	request := gobench.Request{Packages: []string{p.pkg}, Benchtime: min(gobench.DefaultBenchtime, r.budget/4)}
	request.Request = paired.Request{
		Contenders: []string{p.base, p.other}, Terms: paired.Terms{Budget: r.budget, Precision: r.precision()},
		Note: func(string) {}, Progress: func(string, int, int) {},
	}
	c, err := request.Run(ctx)
	if err != nil {
		return paired.Result{}, err
	}
	if len(c.Results) != 1 {
		return paired.Result{}, fmt.Errorf("%s got no ratio: %v", r.name, c.Warnings)
	}
	return c.Results[0], nil
}

func (p pair) measure(ctx context.Context, r *row) ([]outcome, error) {
	return r.repeat(func() (outcome, error) {
		result, err := p.compare(ctx, r)
		return outcome{result.Interval, result.Verdict}, err
	})
}

// measureBesideGoTest runs go test -bench on both sides after each run, and adds what that found to the row.
func (p pair) measureBesideGoTest(ctx context.Context, r *row) ([]outcome, error) {
	var theirs []paired.Pair
	var ourSum, theirSum paired.Pair
	outcomes, err := r.repeat(func() (outcome, error) {
		result, err := p.compare(ctx, r)
		if err != nil {
			return outcome{}, err
		}
		base, baseErr := p.goTest(ctx, p.base)
		other, otherErr := p.goTest(ctx, p.other)
		theirs = append(theirs, paired.Pair{Base: base, Other: other})
		theirSum = paired.Pair{Base: theirSum.Base + base, Other: theirSum.Other + other}
		ourSum = paired.Pair{Base: ourSum.Base + result.Base.Cost.Seconds, Other: ourSum.Other + result.Other.Cost.Seconds}
		return outcome{result.Interval, result.Verdict}, cmp.Or(baseErr, otherErr)
	})
	if err != nil {
		return nil, err
	}
	reference := paired.Estimate(theirs, paired.Confidence(1))
	if r.extra == byGoTest {
		r.extra, r.doubt = reference.Ratio-1, reference.High/reference.Ratio-1
	} else {
		r.truth += fmt.Sprintf(": %.2fx", 1+r.extra)
	}
	r.truth += fmt.Sprintf(" (`go test`: %.2fx to %.2fx; our times over its: %.2f and %.2f)",
		reference.Low, reference.High, ourSum.Base/theirSum.Base, ourSum.Other/theirSum.Other)
	return outcomes, nil
}

// goTest returns the seconds that go test gives for an operation of a contender.
func (p pair) goTest(ctx context.Context, contender string) (seconds float64, err error) {
	c, err := builds.Parse(contender)
	if err != nil {
		return 0, err
	}
	out, err := gotool.Command{Env: c.Env}.Output(ctx, "test", "-run=^$", "-bench=^Benchmark"+c.Subject+"$", p.pkg)
	for reader := benchfmt.NewReader(bytes.NewReader(out), contender); reader.Scan(); {
		// A print that looks like a result comes before the real one.
		if result, ok := reader.Result().(*benchfmt.Result); ok {
			seconds = result.Values[0].Value
		}
	}
	if err == nil && seconds == 0 {
		err = fmt.Errorf("go test gave no result for %s", contender)
	}
	return seconds, err
}
