package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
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
	programs, err := measure.ParsePrograms(o.Race.Against, child.Limits{Time: o.Race.TimeLimit, LastNumber: o.Race.LastNumber})
	if err != nil {
		return nil, exit.Usage(err)
	}
	keys, skipped, err := o.selectRungs(results.Process, programs)
	if err != nil {
		return nil, err
	}

	var cases []measure.Case
	var warnings []string
	startUps := map[string]time.Duration{}
	for _, key := range keys {
		rung := measure.RungProgram(cmp.Or(o.Race.Nqueens, "nqueens"), key.Name)
		cases = append(cases, rung.Case(key))
		if _, known := startUps[key.Name]; !known {
			startUps[key.Name] = rung.StartUp(ctx, time.Second)
		}
	}
	for _, program := range programs {
		entry, err := program.Enter(ctx, o.Sizes)
		if _, missing := errors.AsType[*child.StartError](err); missing {
			return nil, exit.Usage(err)
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, entry.Cases...)
		skipped = append(skipped, entry.Skipped...)
		startUps[program.Name] = entry.StartUp
		if entry.Threaded {
			warnings = append(warnings, fmt.Sprintf("%s uses more than one core, and the rungs use one", program.Name))
		}
	}
	slices.SortStableFunc(cases, func(a, b measure.Case) int { return cmp.Compare(a.N, b.N) })

	if err := o.verify(ctx, keys); err != nil {
		return nil, err
	}
	set, err := o.sample(ctx, cases)
	if err != nil {
		return nil, err
	}
	r := o.results(set, skipped)
	r.Warnings = append(warnings, measure.StartUpWarnings(set, startUps)...)
	return r, nil
}
