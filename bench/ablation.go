package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/ablate"
)

const (
	// ablationSize is the default: large enough to swamp the set-up, small enough for the textbook.
	ablationSize = 12
	// ablationSample is long, because a spec has no units: its slices are whole counts, and the machine drifts between them.
	ablationSample = 350 * time.Millisecond
)

// ablation measures every spec, and the textbook's a second time as the control.
func (o Options) ablation(ctx context.Context) (*Results, error) {
	sizes := o.Sizes
	if sizes == nil {
		sizes = []int{ablationSize}
	}
	if err := timing.CheckSizes(sizes...); err != nil {
		return nil, exit.Usage(err)
	}
	program, err := ablate.Build(ctx, max(slices.Max(sizes), verifyN))
	if err != nil {
		return nil, err
	}
	defer program.Close()
	specs := append(emit.Specs(), emit.Specs()[0]) // the last is the control
	runners, stop, err := program.Start(ctx, specs)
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
