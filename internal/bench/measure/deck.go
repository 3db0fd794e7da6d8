package measure

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/measure/worker"
)

// pilotTime is spent on random units of a case, to learn how to cut it.
const pilotTime = 10 * time.Millisecond

// A deck is the slices of one case, and the samples that they are dealt into.
// A lap is one count cut into parts, or one slice of several whole calls.
type deck struct {
	Case
	subject   slicing.Subject
	parts     int // slices in a lap
	calls     int // counts in a lap
	laps      int // laps in a sample
	sliceTime time.Duration
	dealt     int
	seconds   []float64 // of each sample
}

// plan times the case roughly, and decides how to cut it.
func (d *deck) plan(ctx context.Context, sampleTime time.Duration) error {
	d.parts, d.calls, d.laps = 1, 1, 1
	count, err := d.roughTime(ctx, sampleTime)
	if err != nil {
		return err
	}
	if d.Units != nil {
		d.parts = slicing.Parts(count, slicing.Length(count), d.subject.Split.Units)
	} else if count >= sampleTime {
		d.deal(count) // a call that fills a sample is too costly to throw away
	}
	if d.parts == 1 {
		d.calls = slicing.Calls(count, max(d.Shortest, slicing.Shortest()))
	}
	lap := count * time.Duration(d.calls)
	d.laps = max(1, int(math.Round(float64(sampleTime)/float64(lap))))
	d.sliceTime = lap / time.Duration(d.parts)
	return nil
}

// roughTime returns about the time of one count. It runs no long count whole if it can sample the units.
func (d *deck) roughTime(ctx context.Context, sampleTime time.Duration) (time.Duration, error) {
	if d.Units != nil {
		d.subject = slicing.Subject{Name: d.Name, N: d.N, Runner: d.Units, Ledger: slicing.Ledger{}}
		if err := d.subject.Pilot(ctx, pilotTime); err != nil || d.subject.Count >= sampleTime {
			return d.subject.Count, err
		}
	}
	return slicing.TimePerCall(func(calls int) (time.Duration, error) { return d.timeCalls(ctx, calls) })
}

// slices is the number of slices in all samples together.
func (d *deck) slices() int { return len(d.seconds) * d.laps * d.parts }

// deal adds the next slice to a sample. Each lap starts one sample further on,
// so every sample gets every part equally often, and is the time of whole counts.
func (d *deck) deal(elapsed time.Duration) {
	lap, part := d.dealt/d.parts, d.dealt%d.parts
	d.seconds[(lap+part)%len(d.seconds)] += elapsed.Seconds()
	d.dealt++
}

// timeSlice runs the next slice.
func (d *deck) timeSlice(ctx context.Context) (time.Duration, error) {
	if d.parts > 1 {
		return d.subject.Run(ctx, d.subject.Part(d.dealt%d.parts, d.parts))
	}
	return d.timeCalls(ctx, d.calls)
}

// timeCalls times whole calls. Those in this process get the same clock as slices of units.
func (d *deck) timeCalls(ctx context.Context, calls int) (elapsed time.Duration, err error) {
	if d.Units == nil {
		return d.Time(ctx, calls)
	}
	elapsed = worker.Time(func() { _, err = d.Time(ctx, calls) })
	return elapsed, err
}

// takeTurns runs all slices of the decks. A deck with fewer slices sits out
// some turns, so that all start and finish together.
func takeTurns(ctx context.Context, decks []*deck, afterSlice func()) error {
	turns := 0
	for _, d := range decks {
		turns = max(turns, d.slices())
	}
	for turn := range int64(turns) {
		for _, i := range rand.Perm(len(decks)) {
			d := decks[i]
			if int64(d.dealt)*int64(turns) > turn*int64(d.slices()) {
				continue // it is ahead of its share
			}
			elapsed, err := d.timeSlice(ctx)
			if err != nil {
				return err
			}
			d.deal(elapsed)
			afterSlice()
		}
	}
	return nil
}

// expectedMilliseconds returns what the plans give for the slices that are done, and for all.
func expectedMilliseconds(decks []*deck) (done, total int) {
	for _, d := range decks {
		done += int(d.sliceTime.Seconds() * 1000 * float64(d.dealt))
		total += int(d.sliceTime.Seconds() * 1000 * float64(d.slices()))
	}
	return done, total
}
