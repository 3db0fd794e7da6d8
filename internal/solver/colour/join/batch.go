package join

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A batch is some partners of a run that are counted together.
type batch struct {
	partners []bycolour.Set
	probes   [2]probeList // by colour
	// kept says that the probes are still in the store, and serve any lead.
	kept bool
}

// enter cuts a run into batches, unless they are there from an earlier unit. last is the last lead of the run that
// this worker expects. Later leads count more column sets, so the probes that are kept are listed for that one.
func (w *worker) enter(c *class, u bycolour.Unit, last bycolour.Set) {
	needed := c.CellsOf(u.Lead).Kept
	if w.run == u.Run && w.keeping && needed[0] <= w.listed[0] && needed[1] <= w.listed[1] {
		return
	}
	w.fitBuffersTo(c)
	w.run, w.batches = u.Run, w.batches[:0]
	w.addBatches(c, u.Partners)
	w.keeping, w.listed = c.keepsRun && last != u.Lead, needed
	if w.keeping {
		w.probeLister.store.reset()
		w.listed = c.CellsOf(last).Kept
	}
}

// addBatches splits partners on their most central rows, until each part is small enough and shares a stem.
func (w *worker) addBatches(c *class, partners []bycolour.Set) {
	fits := len(partners) <= c.batchSize
	for _, s := range c.sides {
		fits = fits && s.commonRows(partners).Size() >= s.stemQueens
	}
	if fits {
		w.batches = append(w.batches, batch{partners: partners})
		return
	}
	// They are in order of value, so those without a central row come before those with it.
	for _, row := range slices.Backward(c.Inwards[bycolour.Even]) {
		at := slices.IndexFunc(partners, func(partner bycolour.Set) bool { return (partner^partners[0])>>row&1 == 1 })
		if at > 0 {
			w.addBatches(c, partners[:at])
			w.addBatches(c, partners[at:])
			return
		}
	}
}

// commonRows returns the even rows that the side's colour has with every one of the partners.
func (s *side) commonRows(partners []bycolour.Set) bycolour.Set {
	common := s.class.All(bycolour.Even)
	for _, partner := range partners {
		common &= s.class.Of(s.probes.colour, bycolour.Even, partner)
	}
	return common
}

// listProbes lists a weighed batch's probes, unless an earlier unit has left them in the store.
func (w *worker) listProbes(ctx context.Context, c *class, b *batch) {
	if b.kept {
		return
	}
	if !w.keeping {
		w.probeLister.store.reset()
	}
	var wanted uint32
	for partner, weight := range w.job.weights {
		if weight > 0 || w.keeping {
			wanted |= 1 << partner
		}
	}
	for each, s := range c.sides {
		w.probeLister.list(ctx, &b.probes[each], s, b.partners, wanted, w.listed[s.probes.cols])
	}
	b.kept = w.keeping && ctx.Err() == nil
}
