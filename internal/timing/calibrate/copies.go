package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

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
			return timing.Start(ctx, timing.Program{Args: []string{pools[0][first[round]]}}, timing.Program{Args: []string{pools[1][second[round]]}})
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
