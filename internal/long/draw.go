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
	var draws []T
	early := map[int]T{} // by place: the draws that have finished before an earlier one
	keep := func(place int, result T) {
		mu.Lock()
		defer mu.Unlock()
		early[place] = result
		for next, ok := early[len(draws)]; ok; next, ok = early[len(draws)] {
			delete(early, len(draws))
			draws = append(draws, next)
		}
	}
	places := unit.Plan{Units: limit, NewWorker: func() unit.Worker {
		draw := newDraw()
		return func(ctx context.Context, place int) (uint64, error) {
			result, err := draw(ctx, place)
			if err == nil {
				keep(place, result)
			}
			return 0, err
		}
	}}
	_, err := counting.Run{Plan: places, Jobs: d.workers, Report: func(counting.Tally) error { d.tick(); return nil }}.Do(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = parent.Err()
	}
	// Those that are still early are left out. They are the quick ones, and would bias the sample.
	mu.Lock()
	defer mu.Unlock()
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

// A shuffle is a random order of the units. It is a Fisher-Yates shuffle that
// goes only as far as it is asked, and stores only the places that it has changed.
type shuffle struct {
	mu     sync.Mutex
	units  int
	random *rand.Rand
	order  []int
	moved  map[int]int
}

func newShuffle(units int, seed uint64, n int) *shuffle {
	return &shuffle{units: units, random: rand.New(rand.NewPCG(seed, uint64(n))), moved: map[int]int{}}
}

// at returns the unit at a place in the order.
func (s *shuffle) at(place int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := func(i int) int {
		if index, ok := s.moved[i]; ok {
			return index
		}
		return i
	}
	for next := len(s.order); next <= place; next++ {
		chosen := next + s.random.IntN(s.units-next)
		s.order = append(s.order, now(chosen))
		s.moved[chosen] = now(next)
		delete(s.moved, next)
	}
	return s.order[place]
}
