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
	"github.com/nqueens/nqueens/internal/timing/compare"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// poolLayouts is the number of layouts that all runs draw from, to save linking their own.
const poolLayouts = 100

// A copyPool is the standard rung and a copy of it in another package, each in many layouts.
type copyPool struct {
	tree   string // a temporary copy of the checkout, which has the second package
	folder *builds.Folder
	builds []*builds.Build
}

// measureCopies compares two copies of a rung, in random layouts.
func measureCopies(ctx context.Context, r *row) ([]outcome, error) {
	var pool copyPool
	defer pool.close()
	if err := pool.build(ctx); err != nil {
		return nil, err
	}
	return r.repeat(func() (outcome, error) { return r.compare(ctx, n, pool.draw()) })
}

// draw returns a lineup of random layouts.
func (p *copyPool) draw() timing.Lineup {
	// Each side draws by itself, which leaves the luck of the two independent.
	first, second := rand.Perm(poolLayouts), rand.Perm(poolLayouts)
	return func(ctx context.Context, round int) ([]worker.Runner, func(), error) {
		round %= poolLayouts
		return timing.Start(ctx, []string{p.builds[0].Layouts[first[round]]}, []string{p.builds[1].Layouts[second[round]]})
	}
}

func (p *copyPool) build(ctx context.Context) error {
	rung := catalogue.Standard.Name
	twin := rung + "copy"
	if err := p.copyCheckout(ctx); err != nil {
		return err
	}
	variants := filepath.Join(p.tree, "variants")
	if err := os.CopyFS(filepath.Join(variants, twin), os.DirFS(filepath.Join(variants, rung))); err != nil {
		return err
	}
	var err error
	p.folder, err = builds.Open(ctx, p.tree)
	if err != nil {
		return err
	}
	for _, name := range []string{rung, twin} {
		build, err := compare.FindRung(ctx, p.folder, builds.Contender{Name: name, Subject: name})
		if err != nil {
			return err
		}
		if err := compare.CompileRung(ctx, build, n, poolLayouts, func() {}); err != nil {
			return err
		}
		p.builds = append(p.builds, build)
	}
	return nil
}

// copyCheckout copies what a rung needs to build.
func (p *copyPool) copyCheckout(ctx context.Context) error {
	checkout, err := gotool.Checkout(ctx)
	if err != nil {
		return err
	}
	p.tree, err = os.MkdirTemp("", "nqueens-calibrate-")
	if err != nil {
		return err
	}
	for _, folder := range []string{"internal", "variants"} {
		if err := os.CopyFS(filepath.Join(p.tree, folder), os.DirFS(filepath.Join(checkout, folder))); err != nil {
			return err
		}
	}
	for _, name := range []string{"go.mod", "go.sum", "nqueens.go"} { // a folder of builds needs a package at the root
		text, err := os.ReadFile(filepath.Join(checkout, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(p.tree, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (p *copyPool) close() {
	if p.folder != nil {
		p.folder.Close()
	}
	os.RemoveAll(p.tree)
}
