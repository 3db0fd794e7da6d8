package bench

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

const (
	// ablationSize is the default: large enough to swamp the set-up, small enough for the textbook.
	ablationSize = 12
	// ablationSample is long, because a spec has no units: its slices are whole counts, and the machine drifts between them.
	ablationSample = 350 * time.Millisecond
)

//go:embed ablation.go.tmpl
var ablationTemplate string

// ablation measures every spec, and the textbook's a second time as the control.
func (o Options) ablation(ctx context.Context) (*Results, error) {
	sizes := o.Sizes
	if sizes == nil {
		sizes = []int{ablationSize}
	}
	if err := timing.CheckSizes(sizes...); err != nil {
		return nil, exit.Usage(err)
	}
	specs := append(emit.Specs(), emit.Specs()[0]) // the last is the control
	runners, stop, err := startSpecs(ctx, specs, max(slices.Max(sizes), verifyN))
	if errors.Is(err, gotool.ErrNoGo) {
		return nil, fmt.Errorf("--ablate compiles Go code, so it %w", gotool.ErrNoGo)
	}
	if err != nil {
		return nil, err
	}
	defer stop()
	for i, spec := range specs {
		if err := timing.NewSubject(spec.String(), verifyN, runners[i]).Check(ctx, verifyN); err != nil {
			return nil, err
		}
	}
	o.Note(fmt.Sprintf("Verified: all %d specs for N=1..%d.", len(emit.Specs()), verifyN))

	var benchmarks []timing.Benchmark
	for _, n := range sizes {
		for i, spec := range specs {
			key := results.Key{Kind: results.Spec, Name: spec.String(), N: n}
			if i == len(specs)-1 {
				key = results.Key{Kind: results.Control, Name: results.ControlSpec, N: n}
			}
			benchmarks = append(benchmarks, timing.Benchmark{Key: key, Subject: timing.NewSubject(spec.String(), n, runners[i])})
		}
	}
	var sampleTime time.Duration
	if slices.Max(sizes) >= ablationSize {
		sampleTime = ablationSample
	}
	r, _, err := o.sample(ctx, benchmarks, sampleTime, nil)
	return r, err
}

func packageName(s emit.Spec) string { return fmt.Sprintf("%s_%s_%s", s.State, s.Control, s.Symmetry) }

// startSpecs builds every spec for the sizes 1 to maxN into one program, and starts a process for each of those given.
func startSpecs(ctx context.Context, specs []emit.Spec, maxN int) (runners []worker.Runner, stop func(), err error) {
	files := map[string][]byte{
		"doc.go": []byte("package ablation\n"),
		"go.mod": []byte("module ablation\n\ngo 1.26\n\nrequire specs v0.0.0\n\nreplace specs => ./specs\n"),
		// The old language version shows that the generated code suits an online judge.
		"specs/go.mod": []byte("module specs\n\ngo 1.16\n"),
	}
	var names []string
	for _, spec := range emit.Specs() {
		name := packageName(spec)
		names = append(names, name)
		if files["specs/"+name+"/solver.go"], err = emit.Standalone(spec, emit.Sizes{Min: 1, Max: maxN}, name); err != nil {
			return nil, nil, err
		}
	}
	folder, b, err := builds.FindModule(ctx, "the specs", files)
	if err != nil {
		return nil, nil, err
	}
	program, err := timing.CompileWorker(ctx, b, ablationTemplate, map[string]any{"Specs": names})
	if err != nil {
		folder.Close()
		return nil, nil, err
	}
	var programs []timing.Launcher
	for _, spec := range specs {
		programs = append(programs, timing.Launcher{Args: []string{program.Path, packageName(spec)}})
	}
	runners, stopPrograms, err := timing.Start(ctx, programs...)
	if err != nil {
		folder.Close()
		return nil, nil, err
	}
	return runners, func() { stopPrograms(); folder.Close() }, nil
}
