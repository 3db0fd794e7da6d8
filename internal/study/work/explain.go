package work

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing"
)

// extraSizesAlone is how far past its quick size a rung goes when it is the only one: to about a minute.
const extraSizesAlone = 2

// Explain counts the work of some rungs, and gives each that can run here one quick timing.
func Explain(ctx context.Context, rungs []*catalogue.Rung, n int) ([]Work, error) {
	var all []Work
	var keys []results.Key
	for _, v := range rungs {
		maxN := v.QuickN
		if len(rungs) == 1 {
			maxN += extraSizesAlone
		}
		w, err := Count(ctx, v, n, maxN)
		if err != nil {
			return nil, err
		}
		all = append(all, w)
		if w.Skipped == "" && v.Available() {
			keys = append(keys, results.Key{Kind: results.Count, Name: v.Name, N: n})
		}
	}
	benchmarks, err := timing.Rungs(keys)
	if err != nil {
		return nil, err
	}
	set, _, err := timing.Sampling{Samples: 1}.Take(ctx, benchmarks)
	if err != nil {
		return nil, err
	}
	for _, sample := range set.Samples {
		all[slices.IndexFunc(all, func(w Work) bool { return w.Variant == sample.Name })].Seconds = sample.Nanoseconds / 1e9
	}
	return all, nil
}
