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
func (w *worker) sample(ctx context.Context, c *class, u bycolour.Unit, random *rand.Rand) (s unit.Sample, err error) {
	w.run = nil // so that the cost of listing the probes is seen, whichever unit came before
	w.enter(c, u, u.Paths[len(u.Paths)-1].Lead)
	if c.N > maxWholeSampleN {
		return w.samplePart(ctx, u, random), ctx.Err() // pieces estimate the count
	}
	if w.keeping {
		s.SetUpSeconds = secondsOf(func() { w.walk(ctx, u, func(b batch) { w.listProbes(ctx, b, 0) }, func() {}) })
	}
	s.Seconds = secondsOf(func() { s.Count, err = w.count(ctx, c, u, u.Lead) })
	return s, err
}

// samplePart times a unit by one random batch of each colour. It leaves out the
// product of tables, which takes under a hundredth of the time on so large a board.
func (w *worker) samplePart(ctx context.Context, u bycolour.Unit, random *rand.Rand) (s unit.Sample) {
	// A first walk counts the batches, and how often keys are listed for them.
	var batches, listings, chosen [2]int
	w.walk(ctx, u, func(b batch) {
		each := b.side.keys.colour
		batches[each]++
		listings[each] += oneIf(w.loaded[each] == nil)
		w.loaded[each] = &w.keys[each]
	}, func() {})
	for each := range chosen {
		chosen[each] = random.IntN(max(batches[each], 1))
	}
	s.Part = batches != [2]int{}
	w.walk(ctx, u, func(b batch) {
		each := b.side.keys.colour
		if chosen[each]--; chosen[each] != -1 {
			return
		}
		s.Seconds += float64(listings[each]) * secondsOf(func() { w.loadKeys(ctx, b.side) })
		listing, joining := w.timeBatch(ctx, b, random)
		s.Seconds += float64(batches[each]) * joining
		if w.keeping {
			s.SetUpSeconds += float64(batches[each]) * listing
		} else {
			s.Seconds += float64(batches[each]) * listing
		}
	}, func() {})
	return s
}

// timeBatch estimates a batch's seconds from one random pass, and one random strip of that.
func (w *worker) timeBatch(ctx context.Context, b batch, random *rand.Rand) (listing, joining float64) {
	w.beginJob(b)
	passes, strips := w.passes(b), b.side.strips(w.job.list)
	listing = secondsOf(func() { w.listProbes(ctx, b, random.IntN(passes)) })
	if ctx.Err() == nil {
		joining = secondsOf(func() { w.countStrip(ctx, random.IntN(strips)) })
	}
	return float64(passes) * listing, float64(passes*strips) * joining
}

func secondsOf(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
