package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A worker counts units. It reuses its buffers, so it soon stops allocating.
type worker struct {
	keyLister   keyLister
	probeLister probeLister
	counter     *counter
	job         job

	sum     sum
	product product // one of the next two, as the class says
	strips  stripProduct
	tables  tableProduct

	class  *class           // the one that the buffers have grown for
	run    *bycolour.Run    // the one that groups is for
	groups [][]bycolour.Set // the run's partners, in groups that are counted together
	cells  bycolour.Cells   // of the unit
	step   step

	// keeping says that probes stay in the store for the next units of the run, and kept has those that are there.
	keeping bool
	kept    map[batchKey]*probeList
	listed  [2]int // the numbers of even and odd sets of Class.Columns that probes are listed for

	keys   [2]keyList  // by colour, unless the shared ones are used
	loaded [2]*keyList // those of the step's lead, or nil until they are needed
	// skipsLeads says that the units are so far apart that a lead seldom comes twice. To keep its keys would only take fresh memory.
	skipsLeads bool
}

// A step is the row sets of a group of partners, at one position of a path.
type step struct {
	lead     bycolour.Set
	partners []bycolour.Set
	weights  []uint64 // of each row set, and 0 for one that need not be counted
}

func newWorker(k *Kernels) *worker {
	w := &worker{kept: map[batchKey]*probeList{}}
	w.strips, w.tables = stripProduct{Kernels: k, sum: &w.sum}, tableProduct{Kernels: k, sum: &w.sum}
	w.probeLister.tailLister.words = k.words()
	w.counter = newCounter(k)
	w.job.handIn = func(j *job, partner int, strip view) { w.product.take(j, partner, strip) }
	return w
}

// count returns the weighted count of one unit. last is its lead, or a later one of its run that is likely to follow.
func (w *worker) count(ctx context.Context, c *class, u bycolour.Unit, last bycolour.Set) (uint64, error) {
	w.enter(c, u, last)
	w.walk(ctx, u, func(b batch) { w.countBatch(ctx, b) }, func() { w.product.multiply(ctx, w.step.weights) })
	return w.result(ctx)
}

func (w *worker) result(ctx context.Context) (uint64, error) {
	if ctx.Err() == nil && w.sum.overflowed {
		return 0, errOverflow
	}
	return w.sum.total, ctx.Err()
}

// walk takes each group of partners along a unit's path. At the first position a partner needs the
// tables of both colours. Each later flip changes one colour's shape, and the other's table serves again.
// count fills the tables of a batch, and multiply adds the products of the two colours' tables to the total.
func (w *worker) walk(ctx context.Context, u bycolour.Unit, count func(batch), multiply func()) {
	w.loaded = [2]*keyList{} // the keys of the last unit are of no use
	for _, group := range w.groups {
		// Each set of partners here is a word, with a bit for each partner of the group.
		var stale [2]members // for each colour, those whose table no longer fits their rows
		for position := u.From; position <= u.To && ctx.Err() == nil; position++ {
			changed, weighted := w.moveTo(u, group, position)
			for colour, side := range w.class.sides {
				stale[colour] |= changed[colour]
				// A row set without a weight adds nothing, so its table may stay stale for now.
				needed := stale[colour] & weighted
				w.split(w.newBatch(side, needed, changed[colour]), count)
				stale[colour] &^= needed
			}
			if weighted != 0 {
				multiply()
			}
		}
	}
}

// newBatch returns the batch that counts the needed partners. If probes are kept, it lists those of all changed ones, for later units.
func (w *worker) newBatch(s *side, needed, changed members) batch {
	if w.keeping {
		return batch{side: s, listed: needed | changed, needed: needed}
	}
	return batch{side: s, listed: needed, needed: needed}
}

// moveTo fills the step. It returns the partners for which each colour has a new shape, and those that have a weight.
func (w *worker) moveTo(u bycolour.Unit, group []bycolour.Set, position int) (changed [2]members, weighted members) {
	lead := u.Move(bycolour.Odd, u.Lead, position)
	if lead != w.step.lead {
		w.loaded = [2]*keyList{}
	}
	w.step = step{lead, w.step.partners[:0], w.step.weights[:0]}
	for i, partner := range group {
		partner = u.Move(bycolour.Even, partner, position)
		weight := w.class.weight(lead, partner)
		w.step.partners, w.step.weights = append(w.step.partners, partner), append(w.step.weights, weight)
		weighted |= members(oneIf(weight > 0)) << i
		for _, each := range colours {
			if position == u.From || u.Changed(lead, partner, position) == each {
				changed[each] |= 1 << i
			}
		}
	}
	return changed, weighted
}

// countBatch hands the product one colour's counts for some partners, strip by strip.
func (w *worker) countBatch(ctx context.Context, b batch) {
	if w.loadKeys(ctx, b.side); ctx.Err() != nil {
		return
	}
	w.beginJob(b)
	for pass := 0; pass < w.passes(b) && ctx.Err() == nil; pass++ {
		w.listProbes(ctx, b, pass)
		for strip := 0; ctx.Err() == nil && strip < b.side.strips(w.job.list); strip++ {
			w.countStrip(ctx, strip)
		}
	}
}

// loadKeys lists the keys of the step's lead in one colour, unless they are there.
func (w *worker) loadKeys(ctx context.Context, s *side) {
	each, lead := s.keys.colour, w.step.lead
	switch {
	case w.loaded[each] != nil:
	case s.sharedKeys == nil || w.skipsLeads:
		w.loaded[each] = &w.keys[each]
		w.keyLister.fill(ctx, w.loaded[each], s, lead, w.cells.Kept[s.keys.cols])
	default:
		// Other workers rely on a shared list, so filling it is never cut short. It takes a millisecond.
		shared := &s.sharedKeys[lead]
		shared.once.Do(func() { w.keyLister.fill(context.Background(), &shared.keyList, s, lead, w.cells.Kept[s.keys.cols]) })
		w.loaded[each] = &shared.keyList
	}
}

// beginJob sets what all strips of a batch have in common.
func (w *worker) beginJob(b batch) {
	j, s := &w.job, b.side
	j.list, j.probeSets = w.loaded[s.keys.colour], s.probeSets.kept(w.cells.Kept[s.probes.cols])
	j.partners, j.weights = j.partners[:0], j.weights[:0]
	for partner := range b.listed.all {
		var weight uint64
		if b.needed.has(partner) {
			weight = w.step.weights[partner]
			w.product.expect(s, partner)
		}
		j.partners, j.weights = append(j.partners, partner), append(j.weights, weight)
	}
}

// countStrip hands the product one strip of the job.
func (w *worker) countStrip(ctx context.Context, strip int) {
	j, s := &w.job, w.job.probes.side
	j.keys, j.firstPlace = s.strip(j.list, strip), strip*s.stripPlaces
	j.places = min(s.stripPlaces, len(j.list.ends)>>s.keys.spill-j.firstPlace)
	w.counter.count(ctx, j)
}
