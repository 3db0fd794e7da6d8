package halfboard

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// sample joins one random chunk of a unit's tops with one of its bottoms, and
// scales the count and the time up to all such pairs. A unit of the largest
// boards takes many minutes, and this takes seconds. Where each half is one chunk, it is exact.
func (w *worker) sample(ctx context.Context, u columnSet, random *rand.Rand) (unit.Sample, error) {
	w.tops.parts, w.bottoms.parts = u.halves(w.tops.board, w.tops.parts[:0], w.bottoms.parts[:0])
	tops, topSeconds := w.tops.randomChunk(ctx, random)
	bottoms, bottomSeconds := w.bottoms.randomChunk(ctx, random)
	// A count lists the bottoms once, and the tops again for each chunk of bottoms.
	s := unit.Sample{Seconds: bottomSeconds + float64(bottoms)*topSeconds, Part: tops*bottoms > 1}
	if pairs := tops * bottoms; pairs > 0 {
		start := time.Now()
		s.Count = w.join(ctx, w.tops.keys, w.bottoms.keys) * uint64(pairs) * u.weight(w.tops.n)
		s.Seconds += time.Since(start).Seconds() * float64(pairs)
	}
	return s, ctx.Err()
}

// randomChunk leaves one chunk in keys, each with the same chance. It returns
// the number of chunks and the time to enumerate them all.
func (e *enumerator) randomChunk(ctx context.Context, random *rand.Rand) (chunks int, seconds float64) {
	start := time.Now()
	var part, share int // where the chosen chunk starts
	for e.rewind(); e.part < len(e.parts); {
		fromPart, fromShare := e.part, e.share
		if !e.next(ctx) {
			break
		}
		chunks++
		// Taking the kth chunk with a chance of 1 in k leaves all equally likely.
		if random.IntN(chunks) == 0 {
			part, share = fromPart, fromShare
		}
	}
	seconds = time.Since(start).Seconds()
	if chunks > 1 || len(e.keys) == 0 {
		e.part, e.share = part, share
		e.next(ctx)
	}
	return chunks, seconds
}
