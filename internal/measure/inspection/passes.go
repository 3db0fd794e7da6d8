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
	patience  = time.Minute
	oneThread = "GOMAXPROCS=1"
)

// A pass is one run of a benchmark, in a process of its own.
type pass struct {
	benchmark  gobench.Benchmark
	operations int
}

// passes returns two runs, of which the second does some more operations.
func (w *watch) passes() (short, long pass) {
	b, more := w.subject.Benchmark, w.operationsIn(passTime)
	if w.subject.Idle != "" {
		return pass{w.Benchmark(w.subject.Idle), 0}, pass{b, more}
	}
	// Package testing calls a benchmark once for one operation, and may call it twice for any more.
	const fewest = 2
	return pass{b, fewest}, pass{b, fewest + more}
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

// firstOperation returns a watch whose passes differ by the very first operation, if the subject has an Idle benchmark.
func (w watch) firstOperation() *watch {
	if w.subject.Idle != "" {
		w.operation = passTime
	}
	return &w
}

// Benchmark returns the benchmark of the program that has a name.
func (p *Program) Benchmark(name string) gobench.Benchmark {
	return gobench.Benchmark{Program: p.Path, Dir: p.build.Package.Dir, Name: name, Patience: patience}
}

// run runs a pass in this program, on one thread unless the options say otherwise.
func (p *Program) run(ctx context.Context, one pass, options gobench.Options) (gobench.Sample, error) {
	one.benchmark.Program = p.Path
	options.Ops = one.operations
	options.Env = append([]string{oneThread}, options.Env...)
	return one.benchmark.Run(ctx, options)
}

// findPace finds roughly how long an operation takes.
func (w *watch) findPace(ctx context.Context) error {
	alone := w.subject.Benchmark
	alone.Env = append(slices.Clone(alone.Env), oneThread)
	all, _, err := alone.Find(ctx)
	if err != nil {
		return err
	}
	found := all[max(slices.IndexFunc(all, func(f gobench.Found) bool { return f.Name == alone.Name }), 0)]
	if found.Problem != nil {
		return found.Problem
	}
	// Only a benchmark that Find has found can share a CPU with another.
	w.first, w.result.entry = found.Sample, gobench.Labelled{Benchmark: found.Benchmark, Label: w.subject.Name}
	w.result.entry.Env = w.subject.Benchmark.Env
	last, err := found.Pilot(ctx, passTime)
	if err != nil {
		return err
	}
	w.operation, w.result.Metrics = timeOf(last), last.Metrics
	return nil
}

// timeOf is a sample's time for one operation. CPU time does not grow on a busy machine, but a benchmark that sleeps uses none.
func timeOf(s gobench.Sample) time.Duration {
	wall, cpu := s.Span()
	return max(max(cmp.Or(cpu, wall), wall/8)/time.Duration(s.Ops), 1)
}

func (w *watch) operationsIn(d time.Duration) int { return max(int(d/w.operation), 1) }
