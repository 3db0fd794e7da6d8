package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// scratch is what the two methods share.
type scratch struct {
	*Kernels
	siever
	table  *Table
	padded []uint64
}

// slice writes the lines of the first block of keys.
func (s *scratch) slice(lines, keys []uint64) {
	if len(keys) < s.Lanes {
		filled := copy(s.padded, keys)
		clear(s.padded[filled:])
		keys = s.padded
	}
	s.Slice(lines, keys[:s.Lanes])
}

// combine fills the table for one block.
func (s *scratch) combine(lines []uint64, r *recipe) {
	s.Combine(s.table[:], lines, r.squares)
	s.Combine(s.table[firstBunchRow*s.words():], s.table[:], r.bunches)
}

// A job is one colour of a lead with a batch of partners.
type job struct {
	side      *side
	programs  *programs
	probeSets int      // the number of the probes' column sets that count
	weights   []uint64 // of each partner's row set, and 0 for one to leave out
	// handIn takes one partner's counts for a strip: a row for each column set of the probes.
	handIn func(partner int, counts Matrix)
}

// matrixRows is the number of rows in a strip's matrix, with their padding.
func (j *job) matrixRows(step int) int { return roundUp(j.probeSets, step) }

// A worker counts units. It reuses its buffers, so it soon stops allocating.
type worker struct {
	scratch
	compiler
	laneLister laneLister
	tallier    tallier
	matcher    matcher
	product    product
	wideWorker *worker

	class   *class        // the one that the buffers have grown for
	run     *bycolour.Run // the one that batches is for
	batches []batch
	lanes   [2]laneList  // by colour, unless all workers share theirs
	loaded  [2]*laneList // those of the unit's lead
	job     job
}

func newWorker(k *Kernels) *worker {
	w := &worker{scratch: scratch{Kernels: k, table: new(Table), padded: make([]uint64, k.Lanes)}}
	w.tallier.scratch, w.matcher.scratch = &w.scratch, &w.scratch
	w.compiler.rowWords, w.product.Kernels = k.words(), k
	w.job.handIn = w.product.take
	return w
}

// count returns the weighted count of one unit.
func (w *worker) count(ctx context.Context, c *class, u bycolour.Unit) (uint64, error) {
	if !c.countsAny(u.Lead, u.Partners) {
		return 0, ctx.Err()
	}
	w.enter(c, u.Run)
	w.load(ctx, c, u.Lead)
	var total uint64
	for i := range w.batches {
		b := &w.batches[i]
		if ctx.Err() == nil && c.countsAny(u.Lead, b.partners) {
			w.prepare(ctx, c, b)
			total += w.countBatch(ctx, c, u.Lead, b)
		}
	}
	return total, ctx.Err()
}

// load finds a lead's cells, and its lanes in both colours.
func (w *worker) load(ctx context.Context, c *class, lead bycolour.Set) {
	cells := c.CellsOf(lead)
	w.product.setCells(cells)
	for each, s := range c.sides {
		kept := cells.Kept[s.lanes.cols]
		if s.sharedLanes == nil {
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

// countBatch returns the weighted count of the loaded lead with a prepared batch.
func (w *worker) countBatch(ctx context.Context, c *class, lead bycolour.Set, b *batch) (total uint64) {
	w.begin(c, lead, b)
	ok := true
	for each, s := range c.sides {
		for strip := 0; ok && ctx.Err() == nil && strip < s.strips(w.loaded[each]); strip++ {
			ok = w.countStrip(ctx, s, b, strip)
		}
	}
	for i, weight := range w.job.weights {
		if weight > 0 && !ok {
			w.product.sums[i] = w.countWide(ctx, c, lead, b.partners[i])
		}
		total += weight * w.product.sums[i]
	}
	return total
}

// begin starts a batch's sums at 0.
func (w *worker) begin(c *class, lead bycolour.Set, b *batch) {
	w.job.weights = w.job.weights[:0]
	for _, partner := range b.partners {
		w.job.weights = append(w.job.weights, c.weight(lead, partner))
	}
	w.product.begin(len(b.partners))
}

// countStrip hands the product one strip of one colour, for each partner. It
// reports false if a count came near its limit.
func (w *worker) countStrip(ctx context.Context, s *side, b *batch, strip int) bool {
	each := s.lanes.colour
	w.job.side, w.job.programs, w.job.probeSets = s, &b.programs[each], w.product.cells.Kept[s.probes.cols]
	w.product.setStrip(s, strip)
	lanes := s.strip(w.loaded[each], strip)
	if s.tallies() {
		return w.tallier.count(ctx, &w.job, lanes)
	}
	return w.matcher.count(ctx, &w.job, lanes)
}
