package unit

import (
	"context"
	"math/rand/v2"
)

// GuardedPlan is Split, with every step of the plan under Guard for the
// named rung. So a panic is an error, on whichever goroutine a worker runs.
func (s *Solver) GuardedPlan(rung string, n int) (plan Plan, err error) {
	err = Guard(rung, n, func() error {
		plan = s.Split(n)
		return nil
	})
	if err != nil {
		return Plan{}, err
	}
	newWorker, newSampler, samplePiece := plan.NewWorker, plan.NewSampler, plan.SamplePiece
	plan.NewWorker = func() Worker { return guardedWorker(rung, n, newWorker) }
	if newSampler != nil {
		plan.NewSampler = func() Sampler { return guardedSampler(rung, n, newSampler) }
	}
	if samplePiece != nil {
		plan.SamplePiece = func(ctx context.Context, random *rand.Rand) (total float64, err error) {
			err = Guard(rung, n, func() error {
				total, err = samplePiece(ctx, random)
				return err
			})
			return total, err
		}
	}
	return plan, nil
}

// guardedWorker makes its worker with the first unit, where a panic has an error to become.
func guardedWorker(rung string, n int, newWorker func() Worker) Worker {
	var work Worker
	return func(ctx context.Context, index int) (count uint64, err error) {
		err = Guard(rung, n, func() error {
			if work == nil {
				work = newWorker()
			}
			count, err = work(ctx, index)
			return err
		})
		return count, err
	}
}

func guardedSampler(rung string, n int, newSampler func() Sampler) Sampler {
	var draw Sampler
	return func(ctx context.Context, index int, random *rand.Rand) (sample Sample, err error) {
		err = Guard(rung, n, func() error {
			if draw == nil {
				draw = newSampler()
			}
			sample, err = draw(ctx, index, random)
			return err
		})
		return sample, err
	}
}
