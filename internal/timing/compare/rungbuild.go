package compare

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// This file compiles a rung into programs that run slices on request.

const (
	// mainFolder is where the program seems to be in a tree, so that it may import internal packages.
	mainFolder = "internal/comparing"
	// firstRelease is the oldest commit that can be built.
	firstRelease = "5e4af6e"
	// profileTime gives the profiler, which samples 100 times a second, enough to find the hot calls.
	profileTime = 1500 * time.Millisecond
)

//go:embed main.go.tmpl
var mainTemplate string

// FindRung finds a contender's rung in its commit. Its errors are the contender's fault.
func FindRung(ctx context.Context, folder *builds.Folder, c builds.Contender) (*builds.Build, error) {
	b, err := folder.Find(ctx, c)
	if err != nil {
		return nil, err
	}
	if !hasRegistry(b.Dir) && !has(b.Dir, "internal/solver/unit") {
		return nil, fmt.Errorf("commit %s is too old: give %s or a later one", b.Commit, firstRelease)
	}
	if rungs := rungsIn(b.Dir); !slices.Contains(rungs, c.Subject) {
		where := "the work tree"
		if c.Rev != "" {
			where = "commit " + b.Commit
		}
		return nil, fmt.Errorf("unknown variant %.40q in %s: choose from %s", c.Subject, where, strings.Join(rungs, ", "))
	}
	return b, nil
}

// CompileRung links a rung in the given number of layouts, and calls linked after
// each. With PGO it first takes a profile on a board of size n.
func CompileRung(ctx context.Context, b *builds.Build, n, layouts int, linked func()) error {
	if b.PGO == "on" {
		if err := takeProfile(ctx, b, n); err != nil {
			return err
		}
	}
	if err := addMain(b, false); err != nil {
		return err
	}
	return b.Link(ctx, b.Main("./"+mainFolder), layouts, linked)
}

// takeProfile builds the contender without PGO, and profiles it on the board that it will be timed on.
func takeProfile(ctx context.Context, b *builds.Build, n int) error {
	if err := addMain(b, true); err != nil {
		return err
	}
	program, err := b.Main("./"+mainFolder)(ctx, "-ldflags=-s -w")
	if err != nil {
		return err
	}
	b.Profile, err = b.NewPath("cpu.pprof")
	if err != nil {
		return err
	}
	return timing.ExerciseProgram(ctx, b.Name, n, profileTime, program, b.Profile)
}

// addMain makes the go command see the rung's program in the build's tree.
func addMain(b *builds.Build, profiles bool) error {
	var main bytes.Buffer
	err := template.Must(template.New("main").Parse(mainTemplate)).Execute(&main, struct {
		Module, Folder, Rung string
		Registry, Profiles   bool
	}{b.Package.Module.Path, mainFolder, b.Subject, hasRegistry(b.Dir), profiles})
	if err != nil {
		return err
	}
	b.Overlay = map[string][]byte{filepath.Join(b.Dir, mainFolder, "main.go"): main.Bytes()}
	for name, text := range worker.Source() {
		b.Overlay[filepath.Join(b.Dir, mainFolder, "worker", name)] = text
	}
	return nil
}

func has(root, path string) bool {
	_, err := os.Stat(filepath.Join(root, path))
	return err == nil
}

// hasRegistry reports whether rungs are found by name, as in the first release.
// In later commits each rung's package exports the value Rung.
func hasRegistry(root string) bool { return has(root, "internal/unit/solver.go") }

// rungsIn returns the names of a tree's rungs.
func rungsIn(root string) []string {
	solvers, _ := fs.Glob(os.DirFS(root), "variants/*/solver.go") // only a bad pattern fails
	var names []string
	for _, solver := range solvers {
		names = append(names, filepath.Base(filepath.Dir(solver)))
	}
	return names
}
