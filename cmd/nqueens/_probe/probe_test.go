// Package probe is the benchmark that nqueens inspect builds from a checkout and
// watches. The underscore in its folder's name keeps it out of go test ./...
package probe

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// TestDescribe sends the catalogue to the parent process, a rung at a time.
func TestDescribe(t *testing.T) {
	for _, r := range catalogue.All() {
		child.Send(os.Stdout, map[string]any{
			"Name": r.Name, "Parent": r.Parent, "QuickN": r.QuickN, "MaxN": r.MaxN, "Unavailable": r.Unavailable(), "IsExercise": r.IsExercise(),
		})
	}
}

// BenchmarkCount has a benchmark RUNG/N for each rung and size. Size 0 counts nothing.
func BenchmarkCount(b *testing.B) {
	for _, rung := range catalogue.All() {
		b.Run(rung.Name, func(b *testing.B) {
			for n := range rung.MaxN + 1 {
				b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkCount(b, rung, n) })
			}
		})
	}
}

func benchmarkCount(b *testing.B, rung *catalogue.Rung, n int) {
	if !rung.Available() {
		b.Skip(rung.Unavailable())
	}
	var solutions uint64
	for b.Loop() {
		if n == 0 {
			continue
		}
		var err error
		solutions, err = count(rung, n)
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(solutions), "solutions")
}

// count shares the units between as many goroutines as the program has threads.
func count(rung *catalogue.Rung, n int) (uint64, error) {
	workers, units := setUp(rung, n)
	if len(workers) == 1 {
		return countUnits(workers[0], 0, 1, units)
	}
	var group errgroup.Group
	var solutions atomic.Uint64
	for first, work := range workers {
		group.Go(func() error {
			part, err := countUnits(work, first, len(workers), units)
			solutions.Add(part)
			return err
		})
	}
	err := group.Wait()
	return solutions.Load(), err
}

func countUnits(work unit.Worker, first, step, units int) (solutions uint64, err error) {
	for index := first; index < units; index += step {
		count, err := work(context.Background(), index)
		if err != nil {
			return 0, err
		}
		solutions += count
	}
	return solutions, nil
}

// setUp does all that comes before the first unit. The profile tells it from the search by this function's name.
func setUp(rung *catalogue.Rung, n int) (workers []unit.Worker, units int) {
	plan := rung.Split(n)
	if plan.Prepare != nil {
		plan.Prepare(context.Background())
	}
	workers = room[:max(min(threads, plan.Units), 1)]
	for i := range workers {
		workers[i] = plan.NewWorker()
	}
	return workers, plan.Units
}

var (
	threads = runtime.GOMAXPROCS(0)
	// room holds the workers, so that a count's allocations are all the rung's.
	room = make([]unit.Worker, threads)
)
