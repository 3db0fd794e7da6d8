package long

import (
	"context"
	"runtime"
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
