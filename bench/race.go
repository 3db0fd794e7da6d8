package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/timing"
)

// A Race sets outside programs against the rungs. All are timed as whole processes.
type Race struct {
	// Against holds the programs as NAME=COMMAND. Each gets N in place of {n}, or else on its input.
	Against []string
	// Nqueens is the path of the command that runs the rungs. Without it, nqueens on the PATH does.
	Nqueens    string
	TimeLimit  time.Duration // of one run; 0 for none
	LastNumber bool          // take the last whole number that a program prints as its count
}

func (o Options) race(ctx context.Context) (*Results, error) {
	programs, err := parsePrograms(o.Race.Against, judge.Limits{Time: o.Race.TimeLimit, LastNumber: o.Race.LastNumber})
	if err != nil {
		return nil, exit.Usage(err)
	}
	keys, skipped, err := o.selectRungs(results.Process, programs)
	if err != nil {
		return nil, err
	}

	var benchmarks, outside []timing.Benchmark
	var warnings []string
	startUps := map[string]time.Duration{}
	sizes := o.Sizes
	if sizes == nil {
		sizes = defaultSizes
	}
	for _, program := range programs {
		entry, err := program.enter(ctx, sizes, o.Sizes != nil)
		if _, missing := errors.AsType[*judge.StartError](err); missing {
			return nil, exit.Usage(err)
		}
		if err != nil {
			return nil, err
		}
		outside = append(outside, entry.Benchmarks...)
		for _, n := range entry.Skipped {
			skipped = append(skipped, omission{Name: program.Name, N: n})
		}
		startUps[program.Name] = entry.StartUp
		if entry.Threaded {
			warnings = append(warnings, fmt.Sprintf("%s uses more than one core, and the rungs use one", program.Name))
		}
	}
	if err := o.verify(ctx, keys); err != nil {
		return nil, err
	}
	for _, key := range keys {
		rung := rungAsOutsider(cmp.Or(o.Race.Nqueens, "nqueens"), key.Name)
		benchmark, _, err := rung.Benchmark(ctx, key)
		if err != nil {
			return nil, err
		}
		benchmarks = append(benchmarks, benchmark)
		if _, known := startUps[key.Name]; !known {
			startUps[key.Name] = rung.StartUp(ctx, time.Second)
		}
	}
	benchmarks = append(benchmarks, outside...)
	slices.SortStableFunc(benchmarks, func(a, b timing.Benchmark) int { return cmp.Compare(a.N, b.N) })

	r, set, err := o.sample(ctx, benchmarks, 0, skipped)
	if err != nil {
		return nil, err
	}
	r.Warnings = slices.Concat(warnings, startUpWarnings(set, startUps), r.Warnings)
	return r, nil
}
