package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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

const (
	// alwaysN is the size up to which the default sizes are run by every contender.
	alwaysN = 12
	// quickSeconds is about the time at a rung's QuickN.
	quickSeconds = 1.5
	// backtrackingGrowth is roughly what one more size costs.
	backtrackingGrowth = 5.5
)

// A field is the contenders that have entered a race.
type field struct {
	benchmarks []timing.Benchmark
	startUps   map[string]time.Duration // by name
	skipped    []omission
	warnings   []string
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
	f := field{startUps: map[string]time.Duration{}, skipped: skipped}
	for _, program := range programs {
		err := f.enterAtSizes(ctx, program, o.Sizes)
		if _, missing := errors.AsType[*judge.StartError](err); missing {
			return nil, exit.Usage(err)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := o.verify(ctx, keys); err != nil {
		return nil, err
	}
	outside := len(f.benchmarks)
	for _, key := range keys {
		command := []string{cmp.Or(o.Race.Nqueens, "nqueens"), "count", "{n}", "--variant", key.Name, "--jobs", "1"}
		if _, err := f.enter(ctx, outsider{Name: key.Name, Command: command}, key); err != nil {
			return nil, err
		}
	}
	// The programs were checked first, because they fail more often. At each size they are listed after the rungs.
	benchmarks := slices.Concat(f.benchmarks[outside:], f.benchmarks[:outside])
	slices.SortStableFunc(benchmarks, func(a, b timing.Benchmark) int { return cmp.Compare(a.N, b.N) })

	r, set, err := o.sample(ctx, benchmarks, 0, f.skipped)
	if err != nil {
		return nil, err
	}
	r.Warnings = slices.Concat(f.warnings, startUpWarnings(set, f.startUps), r.Warnings)
	return r, nil
}

// enter checks a contender once at the key's size, and adds what times it there.
func (f *field) enter(ctx context.Context, p outsider, key results.Key) (judge.Outcome, error) {
	outcome, err := p.checkedRun(ctx, key.N)
	if err != nil {
		return outcome, err
	}
	subject := timing.NewSubject(p.Name, key.N, p)
	subject.Count = max(outcome.Elapsed, time.Microsecond)
	f.benchmarks = append(f.benchmarks, timing.Benchmark{Key: key, Subject: subject})
	if _, known := f.startUps[p.Name]; !known {
		f.startUps[p.Name] = p.startUp(ctx, 2*outcome.Elapsed+time.Second)
	}
	return outcome, ctx.Err()
}

// enterAtSizes enters a program at the sizes that were asked for. Without any,
// it takes the default ones as far as it is likely to stay quick.
func (f *field) enterAtSizes(ctx context.Context, p outsider, asked []int) error {
	lastN, lastSeconds, threaded := 0, 0.0, false
	for _, n := range orDefaultSizes(asked) {
		if asked == nil && n > alwaysN && lastSeconds*math.Pow(backtrackingGrowth, float64(n-lastN)) > quickSeconds {
			f.skipped = append(f.skipped, omission{Name: p.Name, N: n})
			continue
		}
		outcome, err := f.enter(ctx, p, results.Key{Kind: results.Process, Name: p.Name, N: n})
		if err != nil {
			return err
		}
		lastN, lastSeconds = n, outcome.Elapsed.Seconds()
		// The margin allows for a runtime's helper threads, and for the kernel's coarse CPU clock.
		threaded = threaded || outcome.CPU > outcome.Elapsed*5/4+20*time.Millisecond
	}
	if threaded {
		f.warnings = append(f.warnings, fmt.Sprintf("%s uses more than one core, and the rungs use one", p.Name))
	}
	return nil
}
