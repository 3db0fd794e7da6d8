package join

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

const (
	// firstPieceSampleN is the size from which many pieces tell more about the count than a few units.
	firstPieceSampleN = 22
	// maxWholeSampleN is the largest board whose units are quick enough for an estimate to run them whole.
	maxWholeSampleN = 24
)

// sample estimates a unit's count, and the time that it takes within a whole count.
func (w *worker) sample(ctx context.Context, c *class, u bycolour.Unit, random *rand.Rand) (unit.Sample, error) {
	if !c.countsAny(u.Lead, u.Partners) {
		return unit.Sample{}, ctx.Err()
	}
	w.run = nil // so that the cost of listing the probes is seen, whichever unit came before
	w.enter(c, u, u.Leads[len(u.Leads)-1])
	var batches []*batch
	for i := range w.batches {
		if c.countsAny(u.Lead, w.batches[i].partners) {
			batches = append(batches, &w.batches[i])
		}
	}
	s := unit.Sample{Seconds: secondsOf(func() { w.loadLanes(ctx, c, u.Lead) }), Part: c.N > maxWholeSampleN}
	times := 1.0 // the number of batches that each counted one stands for
	if s.Part {
		times = float64(len(batches))
		batches = []*batch{batches[random.IntN(len(batches))]}
	}
	for _, b := range batches {
		w.weigh(c, u.Lead, b)
		listing := times * secondsOf(func() { w.listProbes(ctx, c, b) })
		if c.keepsRun {
			s.SetUpSeconds += listing
		} else {
			s.Seconds += listing
		}
		if s.Part {
			s.Seconds += times * w.timeStrips(ctx, c, b, random)
		} else {
			s.Seconds += secondsOf(func() { w.countBatch(ctx, c, b) })
		}
	}
	if s.Part {
		return s, ctx.Err() // pieces estimate the count
	}
	count, err := w.result(ctx)
	s.Count = count
	return s, err
}

// timeStrips estimates a batch's seconds from one random strip of each colour.
func (w *worker) timeStrips(ctx context.Context, c *class, b *batch, random *rand.Rand) (seconds float64) {
	w.product.beginBatch(w.job.weights)
	for each, s := range c.sides {
		if ctx.Err() == nil {
			strips := s.strips(w.loaded[each])
			seconds += float64(strips) * secondsOf(func() { w.countStrip(ctx, s, b, random.IntN(strips)) })
		}
	}
	return seconds
}

func secondsOf(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
