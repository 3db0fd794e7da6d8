package long

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A drawer makes random draws from a plan, on several threads.
type drawer struct {
	plan    unit.Plan
	seed    uint64
	workers int
	tick    func() // called a few times a second
}

// A unitDraw is one sampled unit.
type unitDraw struct {
	index int
	unit.Sample
}

// units samples the units in a random order, until the deadline.
func (d drawer) units(ctx context.Context, deadline time.Time) ([]unitDraw, error) {
	order := newShuffle(d.plan.Units, d.seed, d.plan.N)
	return drawUntil(ctx, deadline, d, d.plan.Units, func() drawFunc[unitDraw] {
		sample := newSampler(d.plan)
		return func(ctx context.Context, place int) (unitDraw, error) {
			index := order.at(place)
			result, err := sample(ctx, index, rand.New(rand.NewPCG(d.seed, uint64(index))))
			return unitDraw{index, result}, err
		}
	})
}

// pieces samples pieces until the deadline. Each gives an estimate of the count.
func (d drawer) pieces(ctx context.Context, deadline time.Time) ([]float64, error) {
	return drawUntil(ctx, deadline, d, math.MaxInt32, func() drawFunc[float64] {
		return func(ctx context.Context, place int) (float64, error) {
			return d.plan.SamplePiece(ctx, rand.New(rand.NewPCG(d.seed, ^uint64(place))))
		}
	})
}

// A drawFunc makes the draw that has the given place in the sample.
type drawFunc[T any] func(ctx context.Context, place int) (T, error)

// drawUntil makes draws until the deadline, or until there are limit of them. Each thread calls newDraw once.
func drawUntil[T any](parent context.Context, deadline time.Time, d drawer, limit int, newDraw func() drawFunc[T]) ([]T, error) {
	ctx, cancel := context.WithDeadline(parent, deadline)
	defer cancel()
	var mu sync.Mutex
	finished := map[int]T{} // by place
	places := unit.Plan{Units: limit, NewWorker: func() unit.Worker {
		draw := newDraw()
		return func(ctx context.Context, place int) (uint64, error) {
			result, err := draw(ctx, place)
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				finished[place] = result
			}
			return 0, err
		}
	}}
	_, err := counting.Run{Plan: places, Jobs: d.workers, Report: func(counting.Tally) error { d.tick(); return nil }}.Do(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = parent.Err()
	}
	mu.Lock()
	defer mu.Unlock()
	// Draws that finished before an earlier one are left out. They are the quick ones, and would bias the sample.
	var draws []T
	for next, ok := finished[0]; ok; next, ok = finished[len(draws)] {
		draws = append(draws, next)
	}
	return draws, err
}

// newSampler returns the plan's own sampler, or else one that runs and times whole units.
func newSampler(plan unit.Plan) unit.Sampler {
	if plan.NewSampler != nil {
		return plan.NewSampler()
	}
	work := plan.NewWorker()
	return func(ctx context.Context, index int, _ *rand.Rand) (unit.Sample, error) {
		start := time.Now()
		count, err := work(ctx, index)
		return unit.Sample{Count: count, Seconds: time.Since(start).Seconds()}, err
	}
}

// A shuffle is a random order of the units. There can be millions,
// so it goes only as far as it is asked.
type shuffle struct {
	mu     sync.Mutex
	units  int
	random *rand.Rand
	order  []int
	taken  map[int]bool
}

func newShuffle(units int, seed uint64, n int) *shuffle {
	return &shuffle{units: units, random: rand.New(rand.NewPCG(seed, uint64(n))), taken: map[int]bool{}}
}

// at returns the unit at a place in the order.
func (s *shuffle) at(place int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.order) <= place {
		if index := s.random.IntN(s.units); !s.taken[index] {
			s.taken[index] = true
			s.order = append(s.order, index)
		}
	}
	return s.order[place]
}
