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
	w.run = nil // so that the cost of preparing is seen, whichever unit came before
	w.enter(c, u.Run)
	var batches []*batch
	for i := range w.batches {
		if c.countsAny(u.Lead, w.batches[i].partners) {
			batches = append(batches, &w.batches[i])
		}
	}
	total := unit.Sample{Seconds: secondsOf(func() { w.load(ctx, c, u.Lead) }), Part: c.N > maxWholeSampleN}
	times := 1 // the number of batches that each counted one stands for
	if c.N > maxWholeSampleN {
		times = len(batches)
		batches = []*batch{batches[random.IntN(times)]}
	}
	for _, b := range batches {
		part := w.sampleBatch(ctx, c, u, b, random)
		total.Count += part.Count * uint64(times)
		total.Seconds += part.Seconds * float64(times)
		total.SetUpSeconds += part.SetUpSeconds * float64(times)
	}
	return total, ctx.Err()
}

// sampleBatch estimates what the loaded lead counts with one batch.
func (w *worker) sampleBatch(ctx context.Context, c *class, u bycolour.Unit, b *batch, random *rand.Rand) (s unit.Sample) {
	s.Seconds = secondsOf(func() { w.prepare(ctx, c, b) })
	if c.keepsRun {
		s.Seconds, s.SetUpSeconds = 0, s.Seconds
	}
	if ctx.Err() != nil {
		return s
	}
	if c.N > maxWholeSampleN {
		if strips, ok := w.sampleStrips(ctx, c, u.Lead, b, random); ok {
			return unit.Sample{Count: strips.Count, Seconds: s.Seconds + strips.Seconds, SetUpSeconds: s.SetUpSeconds}
		}
	}
	s.Seconds += secondsOf(func() { s.Count = w.countBatch(ctx, c, u.Lead, b) })
	return s
}

// sampleStrips counts one random strip of each colour. The two have one rectangle
// of cells in common, so the count is scaled up by the number of such rectangles,
// and each colour's time by its number of strips. It reports false if a count came near its limit.
func (w *worker) sampleStrips(ctx context.Context, c *class, lead bycolour.Set, b *batch, random *rand.Rand) (s unit.Sample, ok bool) {
	w.begin(c, lead, b)
	clear(w.product.white) // white's other strips count as 0
	rectangles := 1
	for each, side := range c.sides {
		strips := side.strips(w.loaded[each])
		rectangles *= strips
		seconds := secondsOf(func() { ok = w.countStrip(ctx, side, b, random.IntN(strips)) })
		if !ok {
			return unit.Sample{}, false
		}
		s.Seconds += seconds * float64(strips)
	}
	for i, weight := range w.job.weights {
		s.Count += weight * w.product.sums[i] * uint64(rectangles)
	}
	return s, true
}

func secondsOf(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
