package long

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// An Estimate is what a sample says about a whole count.
type Estimate struct {
	Units, SampledUnits, SampledPieces int
	Projection
	// The rest means nothing unless a unit was sampled.
	OneThread, Cluster CoreTime
	// SharedBytes is the memory that a count needs once, and WorkerBytes what each thread adds.
	SharedBytes, WorkerBytes uint64
}

// SampleOptions says how to sample.
type SampleOptions struct {
	Budget  time.Duration
	Seed    uint64 // fixes the order of the draws; the budget decides how many are reached
	Jobs    int
	Cluster counting.Cluster // the one whose cost is wanted
	// Progress, if set, is called a few times a second with the time that is spent.
	Progress func(spent time.Duration)
}

// piecesShare is the part of the budget that is kept for pieces.
const piecesShare = 0.3

// Sample runs random parts of a board until the budget is spent.
//
// The cost comes from a sample of units. So does the count, unless the plan
// offers pieces: thousands of those take no longer than a few units.
func Sample(ctx context.Context, rung *catalogue.Rung, n int, options SampleOptions) (Estimate, error) {
	start := time.Now()
	end := start.Add(options.Budget)
	if err := counting.CheckRoomToPlan(n); err != nil {
		return Estimate{}, err
	}
	plan, err := rung.Plan(n)
	if err != nil {
		return Estimate{}, err
	}
	// This also bounds them by the cores: a worker that waited for one would count the wait as core time.
	workers, err := counting.Workers(plan, options.Jobs)
	if err != nil {
		return Estimate{}, err
	}
	first := startUp{split: time.Since(start).Seconds()}
	// Shared set-up happens once. Left inside the first units, it would be projected onto them all.
	if plan.Prepare != nil {
		prepareCtx, cancel := context.WithDeadline(ctx, end)
		defer cancel()
		if err := unit.Guard(rung.Name, n, func() error { plan.Prepare(prepareCtx); return nil }); err != nil {
			return Estimate{}, err
		}
	}
	first.prepare = time.Since(start).Seconds() - first.split
	e := Estimate{Units: plan.Units, SharedBytes: memoryInUse()}

	d := drawer{plan: plan, seed: options.Seed, workers: workers, tick: func() {
		if options.Progress != nil {
			options.Progress(time.Since(start))
		}
	}}
	unitsEnd := end
	if plan.SamplePiece != nil {
		unitsEnd = end.Add(-time.Duration(piecesShare * float64(options.Budget)))
	}
	units, err := d.units(ctx, unitsEnd)
	if err != nil {
		return Estimate{}, err
	}
	e.SampledUnits = len(units)
	e.WorkerBytes = (memoryInUse() - e.SharedBytes) / uint64(max(min(workers, plan.Units), 1))
	e.OneThread = costOn(counting.Cluster{Shards: 1, Threads: 1}, plan, units, first)
	e.Cluster = costOn(options.Cluster, plan, units, first)
	e.Projection = countFromUnits(units, plan.Units)
	if e.Exact || plan.SamplePiece == nil {
		return e, nil
	}

	runtime.GC() // the units' buffers are garbage, and the heap must not grow on top of them
	pieces, err := d.pieces(ctx, end)
	e.SampledPieces, e.Projection = len(pieces), countFromPieces(pieces)
	return e, err
}

// memoryInUse is all that the runtime has taken from the system, which never shrinks.
func memoryInUse() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Sys
}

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
	_, err := counting.Summation{Plan: places, Jobs: d.workers, Report: func(counting.Tally) error { d.tick(); return nil }}.Do(ctx)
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
