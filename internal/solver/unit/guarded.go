package unit

import (
	"context"
	"math/rand/v2"
	"sync"
)

// GuardedPlan is Split, with every step of the plan under Guard for the
// named rung. So a panic is an error, on whichever goroutine a worker runs.
func (s *Solver) GuardedPlan(rung string, n int) (Plan, error) {
	inner, err := Guarded(rung, n, func() (Plan, error) { return s.Split(n), nil })
	if err != nil {
		return Plan{}, err
	}
	plan := inner
	// A worker is made with its first unit, where a panic has an error to become. So is a sampler.
	plan.NewWorker = func() Worker {
		worker := sync.OnceValue(inner.NewWorker)
		return func(ctx context.Context, index int) (uint64, error) {
			return Guarded(rung, n, func() (uint64, error) { return worker()(ctx, index) })
		}
	}
	if inner.NewSampler != nil {
		plan.NewSampler = func() Sampler {
			sampler := sync.OnceValue(inner.NewSampler)
			return func(ctx context.Context, index int, random *rand.Rand) (Sample, error) {
				return Guarded(rung, n, func() (Sample, error) { return sampler()(ctx, index, random) })
			}
		}
	}
	if inner.SamplePiece != nil {
		plan.SamplePiece = func(ctx context.Context, random *rand.Rand) (float64, error) {
			return Guarded(rung, n, func() (float64, error) { return inner.SamplePiece(ctx, random) })
		}
	}
	return plan, nil
}

// Guarded is Guard for code that has a result.
func Guarded[T any](rung string, n int, code func() (T, error)) (result T, err error) {
	err = Guard(rung, n, func() error {
		result, err = code()
		return err
	})
	return result, err
}
