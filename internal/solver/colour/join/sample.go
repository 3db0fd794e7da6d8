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
	// oneInFull is how many samples of parts there are for each that lists all the probes that a worker keeps.
	oneInFull = 8
)

// sample estimates a unit's count, and the time that it takes within a whole count.
func (w *worker) sample(ctx context.Context, c *class, u bycolour.Unit, random *rand.Rand) (s unit.Sample, err error) {
	w.run = nil // so that the cost of listing the probes is seen, whichever unit came before
	w.enter(c, u, u.Paths[len(u.Paths)-1].Lead)
	listAll := func() { w.walk(ctx, u, func(b batch) { w.listProbes(ctx, b, 0) }, func() {}) }
	if c.N > maxWholeSampleN || c.N == maxWholeSampleN && c.SharesShapes() { // a path makes a unit several times as long
		s = w.samplePart(ctx, u, random)
		if w.keeping && random.IntN(oneInFull) == 0 {
			listAll() // so that an estimate sees the memory that a worker needs
		}
		return s, ctx.Err() // pieces estimate the count
	}
	if w.keeping {
		s.SetUpSeconds = secondsOf(listAll)
	}
	s.Seconds = secondsOf(func() { s.Count, err = w.count(ctx, c, u, u.Lead) })
	return s, err
}

// samplePart times a unit by one random batch of each colour, and by the product of one step.
func (w *worker) samplePart(ctx context.Context, u bycolour.Unit, random *rand.Rand) (s unit.Sample) {
	// A first walk counts the steps, the batches, and how often keys are listed for them.
	var batches, listings, chosen [2]int
	steps := 0
	w.walk(ctx, u, func(b batch) {
		each := b.side.keys.colour
		batches[each]++
		listings[each] += oneIf(w.loaded[each] == nil)
		w.loaded[each] = &w.keys[each]
	}, func() { steps++ })
	chosenStep := random.IntN(max(steps, 1))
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
	}, func() {
		if chosenStep--; chosenStep == -1 && w.class.hasTables {
			s.Seconds += float64(steps) * w.timeProduct(ctx)
		}
	})
	return s
}

// timeProduct multiplies whatever the tables hold, which takes as long as their true counts would.
func (w *worker) timeProduct(ctx context.Context) float64 {
	for partner := range w.step.partners {
		for _, s := range w.class.sides {
			w.product.expect(s, partner)
		}
	}
	return secondsOf(func() { w.product.multiply(ctx, w.step.weights) })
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
