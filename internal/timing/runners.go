package timing

import (
	"context"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// Solver returns the runner of a solver in this process.
func Solver(solver *unit.Solver) worker.Runner {
	return &worker.Local{Split: func(n int) (worker.Plan, error) {
		plan, err := solver.Plan(n)
		newWorker := func() worker.CountUnit { return plan.NewWorker() }
		return worker.Plan{Scheme: string(plan.Scheme), Units: plan.Units, NewWorker: newWorker, Prepare: plan.Prepare}, err
	}}
}

// threaded returns the runner that counts whole boards with a rung, on so many threads.
func threaded(rung *catalogue.Rung, threads int) worker.Runner {
	return worker.Function(func(ctx context.Context, n int) (uint64, error) {
		plan, err := rung.Plan(n) // which catches a panic on any thread
		if err != nil {
			return 0, err
		}
		return counting.Run{Plan: plan, Jobs: threads}.Count(ctx)
	})
}

// Rungs returns the benchmarks of the rungs that the keys name, in this process, with all set-up inside the timing.
func Rungs(keys []results.Key) ([]Benchmark, error) {
	var benchmarks []Benchmark
	bySize := map[int][]*catalogue.Rung{}
	for _, key := range keys {
		rung, err := catalogue.Lookup(key.Name)
		if err != nil {
			return nil, err
		}
		bySize[key.N] = append(bySize[key.N], rung)
		benchmarks = append(benchmarks, Benchmark{key, NewSubject(key.Name, key.N, Solver(rung.Solver))})
	}
	for n, rungs := range bySize {
		if err := checkMemory(n, 1, rungs); err != nil {
			return nil, err
		}
	}
	return benchmarks, nil
}

// checkMemory refuses a size at which the rungs, each on so many threads, do not fit in memory together.
func checkMemory(n, threads int, rungs []*catalogue.Rung) error {
	// Smaller boards need little. To plan one here would spare a rung a part of its first count.
	const smallN = 14
	if n <= smallN {
		return nil
	}
	if err := counting.CheckRoomToPlan(n); err != nil {
		return err
	}
	together := unit.Plan{N: n}
	for _, rung := range rungs {
		plan, err := rung.Plan(n)
		if err != nil {
			return err
		}
		together.SharedBytes += plan.SharedBytes + uint64(threads)*plan.WorkerBytes
	}
	_, err := counting.Workers(together, 1)
	return err
}
