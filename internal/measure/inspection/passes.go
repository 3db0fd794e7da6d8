package inspection

import (
	"context"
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
func (w *watch) passes() (short, long pass) {
	more := w.pace.operationsIn(passTime)
	if w.subject.Idle != "" {
		return pass{w.subject.Idle, 0}, pass{w.subject.Benchmark, more}
	}
	// Package testing calls a benchmark once for one operation, and may call it twice for any more.
	const fewest = 2
	return pass{w.subject.Benchmark, fewest}, pass{w.subject.Benchmark, fewest + more}
}

// perOperation counts things in both passes, and returns how many of each one more operation adds.
func perOperation[Counts ~map[Thing]Mean, Thing comparable](ctx context.Context, w *watch, count func(context.Context, pass) (Counts, error)) (Counts, error) {
	short, long := w.passes()
	before, err := count(ctx, short)
	if err != nil {
		return nil, err
	}
	counts, err := count(ctx, long)
	for thing, after := range counts {
		counts[thing] = max(after-before[thing], 0) / Mean(long.operations-short.operations)
	}
	return counts, err
}

// firstOperation returns a watch whose passes differ by the very first operation, if the subject has an idle twin.
func (w watch) firstOperation() *watch {
	if w.subject.Idle != "" {
		w.pace.operation = passTime
	}
	return &w
}

// Benchmark returns the benchmark of the program that has a name.
func (p *Program) Benchmark(name string) gobench.Benchmark {
	return gobench.Benchmark{Program: p.Path, Dir: p.build.Package.Dir, Name: name, Patience: patience}
}

// run runs a pass, on one thread unless the options say otherwise.
func (p *Program) run(ctx context.Context, one pass, options gobench.Options) (gobench.Sample, error) {
	b := p.Benchmark(one.benchmark)
	if options.Adjust != nil {
		b.Patience *= 10
	}
	options.Ops = one.operations
	options.Env = append([]string{"GOMAXPROCS=1"}, options.Env...)
	return b.Run(ctx, options)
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
	first, err := p.run(ctx, pass{subject.Benchmark, 1}, gobench.Options{})
	if err != nil {
		return pace{}, err
	}
	// untimed is what the operations cost if they stop the timer. The set-up may run twice.
	untimed := func(s gobench.Sample) time.Duration { return s.CPU() - 2*first.CPU() }
	last := first
	for timed(last) < passTime && untimed(last) < max(passTime, first.CPU()) && last.Ops < 1e8 {
		growth := min(2*passTime/max(timed(last), untimed(last), 1), 100)
		last, err = p.run(ctx, pass{subject.Benchmark, last.Ops * max(int(growth), 2)}, gobench.Options{})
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
