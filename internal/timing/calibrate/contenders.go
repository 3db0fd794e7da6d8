package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// This file has contenders whose cost is known.

// longestUnit is beyond any unit's own time. A longer one was kept waiting, which is no work.
const longestUnit = 500 * time.Microsecond

// slowed returns the standard rung, made slower by an exact share: after each
// unit it spins for that share of the unit's time. The code and its addresses
// are the same for every share, so nothing else differs.
func slowed(extra float64) *unit.Solver {
	solver := *catalogue.Standard.Solver
	var owed time.Duration // a spin overshoots a little, and the next makes up for it
	pay := func(since time.Time) {
		end := time.Now()
		owed += time.Duration(extra * float64(min(end.Sub(since), longestUnit)))
		spun := time.Since(end)
		for spun < owed {
			spun = time.Since(end)
		}
		// A spin that was interrupted must not excuse later ones.
		owed = max(owed-spun, -time.Microsecond/10)
	}
	solver.Split = func(n int) unit.Plan {
		defer pay(time.Now())
		plan := catalogue.Standard.Split(n)
		newWorker := plan.NewWorker
		plan.NewWorker = func() unit.Worker {
			work := newWorker()
			return func(ctx context.Context, index int) (uint64, error) {
				defer pay(time.Now())
				return work(ctx, index)
			}
		}
		return plan
	}
	return &solver
}

const (
	// lumpyN is small, so that a run of a second or two meets even the rarest lump a few times.
	lumpyN = 9
	// repeats is the counts in a call without a lump. It makes every lump a whole number of counts.
	repeats = 5
)

// lumpy returns a function that takes an extra share of time on average, all of it in a random one call of so many.
func lumpy(extra float64, oneIn int) worker.Runner {
	lump := int(extra*float64(oneIn*repeats) + 0.5)
	return worker.Function(func(_ context.Context, n int) (total uint64, err error) {
		counts := repeats
		if rand.IntN(oneIn) == 0 {
			counts += lump
		}
		for range counts {
			total, err = catalogue.Standard.Count(n)
		}
		return total, err
	})
}

// allocatingN makes the garbage of one call cost about a tenth of its count.
const allocatingN = 11

// A node is a small object with a pointer, as most garbage is.
type node struct {
	next *node
	_    [248]byte
}

// list keeps the latest nodes, so that they go on the heap.
var list *node

// allocating returns a function that counts, and makes a list of so many nodes.
func allocating(nodes int) worker.Runner {
	return worker.Function(func(_ context.Context, n int) (uint64, error) {
		for range nodes {
			list = &node{next: list}
		}
		list = nil
		return catalogue.Standard.Count(n)
	})
}

// poolLayouts is the number of layouts that all runs draw from, to save linking their own.
const poolLayouts = 100

// measureCopies compares the standard rung with a copy of it in another package, in random layouts.
func measureCopies(ctx context.Context, r *row) ([]outcome, error) {
	checkout, err := gotool.Checkout(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := builds.Open(ctx, checkout)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	var pools [2][]string
	for i, name := range []string{catalogue.Standard.Name, catalogue.Standard.Name + "copy"} {
		if pools[i], err = linkCopy(ctx, folder, name); err != nil {
			return nil, err
		}
	}
	return r.repeat(func() (outcome, error) {
		// Each side draws by itself, which leaves the luck of the two independent.
		first, second := rand.Perm(poolLayouts), rand.Perm(poolLayouts)
		return r.compare(ctx, n, func(ctx context.Context, round int) ([]worker.Runner, func(), error) {
			round %= poolLayouts
			return timing.Start(ctx, timing.Launcher{Args: []string{pools[0][first[round]]}}, timing.Launcher{Args: []string{pools[1][second[round]]}})
		})
	})
}

// linkCopy returns the layouts of the standard rung, built as if its folder had the given name.
func linkCopy(ctx context.Context, folder *builds.Folder, name string) ([]string, error) {
	b, err := folder.Find(ctx, builds.Contender{Name: name, Subject: name})
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(filepath.Join(b.Dir, "variants", catalogue.Standard.Name, "solver.go"))
	if err != nil {
		return nil, err
	}
	b.Overlay = map[string][]byte{filepath.Join(b.Dir, "variants", name, "solver.go"): source}
	program, err := timing.CompileRung(ctx, b, n)
	if err != nil {
		return nil, err
	}
	return program.Layouts(ctx, poolLayouts, builds.Anywhere, func(int) {})
}
