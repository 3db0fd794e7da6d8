package inspection

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/gobench"
)

const (
	// passTime is enough work to outweigh what varies in a program's start, and little enough to simulate.
	passTime = 10 * time.Millisecond
	// patience is how long a run may take before it counts as hung.
	patience = time.Minute
)

// A pass is one run of a benchmark, in a process of its own.
type pass struct {
	benchmark  string
	operations int
}

// passes returns two runs, of which the second does some more operations.
func (s Subject) passes(more int) (short, long pass) {
	if s.Idle != "" {
		return pass{s.Idle, 0}, pass{s.Benchmark, more}
	}
	// Package testing calls a benchmark once for one operation, and may call it twice for any more.
	const fewest = 2
	return pass{s.Benchmark, fewest}, pass{s.Benchmark, fewest + more}
}

// A launch says how to start a pass. The zero value starts the program plainly.
type launch struct {
	program    string   // another build
	under      []string // a command that runs it, much more slowly
	also       string   // a benchmark to run afterwards
	flags, env []string
}

// Benchmark returns the benchmark of the program that has a name.
func (p *Program) Benchmark(name string) gobench.Benchmark {
	return gobench.Benchmark{Program: p.Path, Dir: p.tested.Dir, Name: name, Patience: patience}
}

// run runs a pass on one thread.
func (p *Program) run(ctx context.Context, how launch, one pass) (gobench.Sample, error) {
	b := p.Benchmark(one.benchmark)
	b.Program = cmp.Or(how.program, b.Program)
	if how.under != nil {
		b.Patience *= 10
	}
	if how.also != "" {
		how.flags = append(how.flags, "-test.bench="+gobench.Pattern(b.Name)+"|"+gobench.Pattern(how.also))
	}
	env := slices.Concat([]string{"GOMAXPROCS=1"}, how.env)
	return b.Run(ctx, gobench.Options{Ops: one.operations, Flags: how.flags, Env: env, Prefix: how.under})
}

// A pace is roughly how long a benchmark takes.
type pace struct {
	setUp, operation time.Duration
	first            time.Duration      // the very first operation
	metrics          map[string]float64 // as the benchmark reports them
}

func (p pace) operationsIn(d time.Duration) int { return max(int(d/p.operation), 1) }

func (p pace) timeOf(one pass) time.Duration {
	return p.setUp + p.operation*time.Duration(one.operations)
}

func timed(s gobench.Sample) time.Duration { return time.Duration(s.Metrics["ns/op"] * float64(s.Ops)) }

// pace runs ever more operations, until they take a time that can be measured.
func (p *Program) pace(ctx context.Context, subject Subject) (pace, error) {
	first, err := p.run(ctx, launch{}, pass{subject.Benchmark, 1})
	if err != nil {
		return pace{}, err
	}
	// untimed is what the operations cost if they stop the timer. The set-up may run twice.
	untimed := func(s gobench.Sample) time.Duration { return s.CPU() - 2*first.CPU() }
	last := first
	for timed(last) < passTime && untimed(last) < max(passTime, first.CPU()) && last.Ops < 1e8 {
		growth := min(2*passTime/max(timed(last), untimed(last), 1), 100)
		last, err = p.run(ctx, launch{}, pass{subject.Benchmark, last.Ops * max(int(growth), 2)})
		if err != nil {
			return pace{}, err
		}
	}
	// CPU time does not grow on a busy machine. But a benchmark that sleeps uses none.
	spent := max(min(timed(last), last.CPU()), untimed(last), timed(last)/4)
	result := pace{operation: max(spent/time.Duration(last.Ops), 1), first: min(timed(first), first.CPU()), metrics: last.Metrics}
	result.setUp = max(first.CPU()-result.operation, 0)
	if subject.Idle != "" {
		result.metrics = first.Metrics
	}
	return result, nil
}
