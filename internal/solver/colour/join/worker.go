package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A worker counts units. It reuses its buffers, so it soon stops allocating.
type worker struct {
	laneLister  laneLister
	probeLister probeLister
	counter     *counter
	product     product

	class   *class        // the one that the buffers have grown for
	run     *bycolour.Run // the one that batches is for
	batches []batch
	// keeping says that the store has, or will get, the probes of the whole run.
	keeping bool
	listed  [2]int       // the numbers of even and odd column sets that probes are listed for
	lanes   [2]laneList  // by colour, unless the shared ones are used
	loaded  [2]*laneList // those of the unit's lead
	job     job

	// skipsLeads says that the units are so far apart that a lead seldom comes twice. To keep its lanes would only take fresh memory.
	skipsLeads bool
}

func newWorker(k *Kernels) *worker {
	w := &worker{product: product{Kernels: k}}
	w.probeLister.tailLister.words = k.words()
	w.counter = newCounter(k, &w.probeLister.tailLister)
	w.job.handIn = w.product.take
	return w
}

// count returns the weighted count of one unit. last is its lead, or a later one of its run that is likely to follow.
func (w *worker) count(ctx context.Context, c *class, u bycolour.Unit, last bycolour.Set) (uint64, error) {
	if !c.countsAny(u.Lead, u.Partners) {
		return 0, ctx.Err()
	}
	w.enter(c, u, last)
	w.loadLanes(ctx, c, u.Lead)
	for i := range w.batches {
		if b := &w.batches[i]; ctx.Err() == nil && w.weigh(c, u.Lead, b) {
			w.listProbes(ctx, c, b)
			w.countBatch(ctx, c, b)
		}
	}
	return w.result(ctx)
}

func (w *worker) result(ctx context.Context) (uint64, error) {
	if ctx.Err() == nil && w.product.overflowed {
		return 0, errOverflow
	}
	return w.product.total, ctx.Err()
}

// loadLanes finds a lead's cells, and its lanes in both colours.
func (w *worker) loadLanes(ctx context.Context, c *class, lead bycolour.Set) {
	cells := c.CellsOf(lead)
	w.product.begin(cells)
	for each, s := range c.sides {
		kept := cells.Kept[s.lanes.cols]
		if s.sharedLanes == nil || w.skipsLeads {
			w.loaded[each] = &w.lanes[each]
			w.laneLister.fill(ctx, w.loaded[each], s, lead, kept)
			continue
		}
		// Other workers rely on a shared list, so filling it is never cut short. It takes a millisecond.
		shared := &s.sharedLanes[lead]
		shared.once.Do(func() { w.laneLister.fill(context.Background(), &shared.laneList, s, lead, kept) })
		w.loaded[each] = &shared.laneList
	}
}

// weigh finds the weights of a lead with each partner of a batch, and reports whether any is above 0.
func (w *worker) weigh(c *class, lead bycolour.Set, b *batch) (counts bool) {
	w.job.weights = w.job.weights[:0]
	for _, partner := range b.partners {
		weight := c.weight(lead, partner)
		w.job.weights = append(w.job.weights, weight)
		counts = counts || weight > 0
	}
	return counts
}

// countBatch counts white and then black, strip by strip. The product adds them to the unit's total.
func (w *worker) countBatch(ctx context.Context, c *class, b *batch) {
	w.product.beginBatch(w.job.weights)
	for each, s := range c.sides {
		for strip := 0; ctx.Err() == nil && strip < s.strips(w.loaded[each]); strip++ {
			w.countStrip(ctx, s, b, strip)
		}
	}
}

// countStrip hands the product one strip of one colour, for each partner.
func (w *worker) countStrip(ctx context.Context, s *side, b *batch, strip int) {
	j, each := &w.job, s.lanes.colour
	j.keys, j.firstPlace = s.strip(w.loaded[each], strip), strip*s.stripPlaces
	j.probes, j.probeSets = &b.probes[each], w.product.cells.Kept[s.probes.cols]
	w.counter.count(ctx, j)
}
