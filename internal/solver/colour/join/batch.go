package join

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A batch is some partners of a run that are counted together.
type batch struct {
	partners []bycolour.Set
	prepared bool
	programs [2]programs // by colour
}

// enter cuts a run into batches, unless the last unit was of the same run.
func (w *worker) enter(c *class, run *bycolour.Run) {
	if w.run == run {
		return
	}
	w.fitBuffersTo(c)
	w.run, w.batches = run, w.batches[:0]
	w.store.reset()
	w.addBatches(c, run.Partners)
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

// prepare lists a batch's placements, unless an earlier unit has left them in the store.
func (w *worker) prepare(ctx context.Context, c *class, b *batch) {
	if b.prepared {
		return
	}
	if !c.keepsRun {
		w.store.reset()
	}
	for each, s := range c.sides {
		b.programs[each] = w.compile(ctx, s, b.partners)
	}
	b.prepared = c.keepsRun && ctx.Err() == nil
}
