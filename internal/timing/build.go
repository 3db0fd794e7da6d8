package timing

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// This file compiles a rung into programs that run slices on request.

const (
	// mainFolder is where the program seems to be in the checkout, so that it may import internal packages.
	mainFolder = "internal/comparing"
	// oldestCommit is the oldest release that can be built.
	oldestCommit = "2cb2a83"
	// profileTime gives the profiler, which samples 100 times a second, enough to find the hot calls.
	profileTime = 1500 * time.Millisecond
)

//go:embed main.go.tmpl
var mainTemplate string

// measureBuilds compiles and times every contender, those without settings too, so that all run under the same conditions.
func (r Request) measureBuilds(ctx context.Context, c *Comparison) (*Outcome, error) {
	folder, err := builds.Open(ctx, r.Checkout)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// A setting moves the loops within their functions, so one alignment would compare their luck.
	c.varied = r.Layouts || slices.ContainsFunc(c.contenders, builds.Contender.HasBuildSettings)
	var found []*builds.Build
	for _, contender := range c.contenders {
		if !c.varied {
			contender = contender.BuiltLikeThisProgram()
		}
		b, err := FindRung(ctx, folder, contender)
		if err != nil {
			return nil, exit.Usage(err)
		}
		found = append(found, b)
	}

	c.facts = []builds.Fact{{Key: "commit", Value: folder.Commit(ctx)}}
	paths := make([][]string, len(found)) // of each contender's layouts
	for i, name := range builds.FitNames(c.names()) {
		r.Note(fmt.Sprintf("Building %s.", found[i].Name))
		program, err := CompileRung(ctx, found[i], r.N)
		if err != nil {
			return nil, err
		}
		c.facts, c.compiler = append(c.facts, builds.Fact{Key: name, Value: program.Summary()}), program.GoVersion()
		paths[i] = []string{program.Path}
		if c.varied {
			layouts := paired.Rounds(r.Budget)
			linked := func(done int) { r.Progress("link", i*layouts+done, layouts*len(found)) }
			if paths[i], err = program.Layouts(ctx, layouts, builds.Anywhere, linked); err != nil {
				return nil, err
			}
		}
	}
	lineup := func(ctx context.Context, round int) ([]worker.Runner, func(), error) {
		var programs []Launcher
		for i, contender := range c.contenders {
			programs = append(programs, Launcher{Args: []string{paths[i][round]}, Env: contender.Env, Threads: contender.CPU})
		}
		return Start(ctx, programs...)
	}
	if c.varied {
		return r.trial(c, lineup).Measure(ctx)
	}
	// The same processes serve every round, so that a cost which comes once in many counts is met.
	runners, stop, err := lineup(ctx, 0)
	if err != nil {
		return nil, err
	}
	defer stop()
	return r.trial(c, Fixed(runners...)).Measure(ctx)
}

// FindRung finds a contender's rung in its commit. Its errors are the contender's fault.
func FindRung(ctx context.Context, folder *builds.Folder, c builds.Contender) (*builds.Build, error) {
	b, err := folder.Find(ctx, c)
	if err != nil {
		return nil, err
	}
	if _, err := b.ReadFile(filepath.Join(b.Dir, "internal/solver/unit/solver.go")); err != nil {
		return nil, fmt.Errorf("commit %s is too old: give %s or a later one", b.Commit, oldestCommit)
	}
	if token.IsIdentifier(c.Subject) {
		// To list all that it needs also completes a revision's tree.
		linked, err := b.List(ctx, "-deps", b.Package.ImportPath+"/variants/"+c.Subject)
		if err != nil || len(linked[len(linked)-1].GoFiles) > 0 {
			return b, err
		}
	}
	packages, err := b.List(ctx, "-find", "./variants/...")
	var rungs []string
	for _, p := range packages {
		if parent, name := path.Split(p.ImportPath); path.Base(parent) == "variants" {
			rungs = append(rungs, name)
		}
	}
	where := "the work tree"
	if c.Rev != "" {
		where = "commit " + b.Commit
	}
	return nil, cmp.Or(err, fmt.Errorf("unknown variant %.40q in %s: choose from %s", c.Subject, where, strings.Join(rungs, ", ")))
}

// CompileRung makes a rung's program. With PGO it first takes a profile on a board of size n.
func CompileRung(ctx context.Context, b *builds.Build, n int) (*builds.Program, error) {
	// A rung that is one function starts its own threads. The library shares out the units of any other.
	rung, err := catalogue.Lookup(b.Subject)
	needsLibrary := b.CPU > 1 && (err != nil || !rung.Whole)
	data := map[string]any{"Module": b.Package.Module.Path, "Rung": b.Subject, "Library": needsLibrary, "Threads": b.CPU, "Profiles": b.PGO == "on"}
	program, err := CompileWorker(ctx, b, mainTemplate, data)
	if err != nil || b.PGO != "on" {
		return program, err
	}
	if b.Profile, err = b.NewPath("cpu.pprof"); err != nil {
		return nil, err
	}
	profiling := Launcher{Args: []string{program.Path, b.Profile}, Env: b.Env, Threads: b.CPU}
	if err := profiling.keepBusy(ctx, b.Name, n, profileTime); err != nil {
		return nil, err
	}
	data["Profiles"] = false
	return CompileWorker(ctx, b, mainTemplate, data)
}

// CompileWorker compiles a main package that only the go command sees, beside a copy of package worker.
// Its template is given data, with Worker for that copy's import path and Mark for the start of a reply.
func CompileWorker(ctx context.Context, b *builds.Build, mainTemplate string, data map[string]any) (*builds.Program, error) {
	data["Worker"], data["Mark"] = b.Package.Module.Path+"/"+mainFolder+"/worker", child.Mark
	var main bytes.Buffer
	if err := template.Must(template.New("main").Parse(mainTemplate)).Execute(&main, data); err != nil {
		return nil, err
	}
	files := map[string][]byte{filepath.Join(b.Dir, mainFolder, "main.go"): main.Bytes()}
	sources, _ := worker.Source.ReadDir(".") // reading what is embedded cannot fail
	for _, file := range sources {
		files[filepath.Join(b.Dir, mainFolder, "worker", file.Name())], _ = worker.Source.ReadFile(file.Name())
	}
	maps.Copy(files, b.Overlay)
	withMain := *b
	withMain.Overlay = files
	return withMain.Compile(ctx, "./"+mainFolder)
}
