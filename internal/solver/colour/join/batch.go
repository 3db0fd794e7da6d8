package join

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// members is some partners of a list, with a bit for each.
type members uint32

func (m members) has(partner int) bool { return m>>partner&1 == 1 }

func (m members) size() int { return bits.OnesCount32(uint32(m)) }

// all yields their indices, in order.
func (m members) all(yield func(int) bool) {
	for ; m != 0 && yield(bits.TrailingZeros32(uint32(m))); m &= m - 1 {
	}
}

// A batch is one colour of some partners of a step, which share their stems.
type batch struct {
	side *side
	// listed has those whose probes are listed, and needed those of them that are counted.
	listed, needed members
}

// A batchKey names a batch's probes. They are the same for any lead.
type batchKey struct {
	colour   bycolour.Colour
	size     int
	partners [maxRunPartners]bycolour.Set
}

// enter begins a unit. last is the last lead of the run that this worker expects.
// Later leads count more column sets, so the probes that are kept are listed for that one.
func (w *worker) enter(c *class, u bycolour.Unit, last bycolour.Set) {
	w.fitBuffersTo(c)
	w.cells, w.sum, w.product = c.CellsOf(u.Lead), sum{}, &w.strips
	if c.hasTables {
		w.product = &w.tables
	}
	w.product.begin(c, w.cells)
	if w.run == u.Run && w.keeping && w.cells.Kept[0] <= w.listed[0] && w.cells.Kept[1] <= w.listed[1] {
		return
	}
	w.run, w.groups = u.Run, w.groups[:0]
	w.addGroups(u.Partners)
	w.keeping, w.listed = c.keepsRun && last != u.Lead, w.cells.Kept
	if w.keeping {
		w.listed = c.CellsOf(last).Kept
		w.probeLister.store.reset()
		clear(w.kept)
	}
}

// addGroups splits partners until the product has room for each part. Without tables, a group is one batch in both colours.
func (w *worker) addGroups(partners []bycolour.Set) {
	all := members(1)<<len(partners) - 1
	fits := len(partners) <= w.class.groupSize
	for _, s := range w.class.sides {
		fits = fits && (w.class.hasTables || s.isBatch(partners, all))
	}
	if fits {
		w.groups = append(w.groups, partners)
		return
	}
	// They are in order of value, so those without a central row come before those with it.
	at := w.class.withoutCentralRow(partners, all).size()
	w.addGroups(partners[:at])
	w.addGroups(partners[at:])
}

// split calls count for parts of a batch that are small enough, and share a stem.
func (w *worker) split(b batch, count func(batch)) {
	switch {
	case b.needed == 0:
	case b.side.isBatch(w.step.partners, b.listed):
		count(b)
	default:
		half := w.class.withoutCentralRow(w.step.partners, b.listed)
		w.split(batch{b.side, b.listed & half, b.needed & half}, count)
		w.split(batch{b.side, b.listed &^ half, b.needed &^ half}, count)
	}
}

// withoutCentralRow finds the most central row in which some partners differ, and returns those that lack it.
func (c *class) withoutCentralRow(partners []bycolour.Set, some members) (without members) {
	for _, row := range slices.Backward(c.Inwards[bycolour.Even]) {
		without = 0
		for i := range some.all {
			without |= members(^partners[i]>>row&1) << i
		}
		if without != 0 && without != some {
			break
		}
	}
	return without
}

// isBatch reports whether some partners can be counted together.
func (s *side) isBatch(partners []bycolour.Set, some members) bool {
	return some.size() <= s.batchSize && s.commonRows(partners, some).Size() >= s.stemQueens
}

// commonRows returns the even rows that the side's colour has with every one of some partners.
func (s *side) commonRows(partners []bycolour.Set, some members) bycolour.Set {
	common := s.class.All(bycolour.Even)
	for i := range some.all {
		common &= s.class.Of(s.probes.colour, bycolour.Even, partners[i])
	}
	return common
}

// listProbes gives the job the probes of one pass over a batch. It lists them, unless an earlier unit has left them in the store.
func (w *worker) listProbes(ctx context.Context, b batch, pass int) {
	s, store := b.side, &w.probeLister.store
	key := batchKey{colour: s.probes.colour}
	for partner := range b.listed.all {
		key.partners[key.size] = w.step.partners[partner]
		key.size++
	}
	w.job.pass = pass
	if !w.keeping {
		store.reset()
	} else if w.job.probes = w.kept[key]; w.job.probes != nil {
		return
	}
	w.job.probes = w.probeLister.list(ctx, s, key.partners[:key.size], s.probeSets.kept(w.listed[s.probes.cols]), share{pass, w.passes(b)})
	if w.keeping && ctx.Err() == nil {
		w.kept[key] = w.job.probes
	}
}
