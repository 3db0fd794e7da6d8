package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/bench/ablate"
	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

const (
	// ablationSize is the default: large enough to swamp the set-up, small enough for the textbook.
	ablationSize = 12
	// ablationSlice is long, because each slice starts a process, which begins on cold caches.
	ablationSlice = 20 * time.Millisecond
)

// ablation measures every spec, and the textbook's a second time as the control.
func (o Options) ablation(ctx context.Context) (*Results, error) {
	sizes := o.Sizes
	if sizes == nil {
		sizes = []int{ablationSize}
	}
	if err := slicing.CheckSizes(sizes...); err != nil {
		return nil, exit.Usage(err)
	}
	program, err := ablate.Build(ctx, max(slices.Max(sizes), verifyN))
	if err != nil {
		return nil, err
	}
	defer program.Close()
	if err := program.Verify(ctx, verifyN); err != nil {
		return nil, err
	}
	o.Note(fmt.Sprintf("Verified: all %d specs for N=1..%d.", len(emit.Specs()), verifyN))

	var cases []measure.Case
	add := func(key results.Key, spec emit.Spec) {
		timeCalls := func(ctx context.Context, calls int) (time.Duration, error) {
			return program.Time(ctx, spec, key.N, calls)
		}
		cases = append(cases, measure.Case{Key: key, Time: timeCalls, Shortest: ablationSlice})
	}
	for _, n := range sizes {
		for _, spec := range emit.Specs() {
			add(results.Key{Kind: results.Spec, Name: spec.String(), N: n}, spec)
		}
		add(results.Key{Kind: results.Control, Name: results.ControlSpec, N: n}, emit.Specs()[0])
	}
	set, err := o.sample(ctx, cases)
	if err != nil {
		return nil, err
	}
	return o.results(set, nil), nil
}
