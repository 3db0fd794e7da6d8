package join

import (
	"context"
	"errors"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// asLarge makes a small board keep as little as a large one: no shared lanes, one partner's probes at a time, and only some of their tails.
func asLarge(b *board) *board {
	for _, c := range b.classes {
		c.batchSize, c.keepsRun = 1, false
		for _, s := range c.sides {
			s.sharedLanes, s.storeBytes = nil, 200
		}
	}
	return b
}

func TestAWarmWorkerAllocatesNothing(t *testing.T) {
	const n = 13
	for _, r := range runnable {
		for _, b := range []*board{newBoard(n), asLarge(newBoard(n))} {
			w, ctx := newWorker(r.Kernels), t.Context()
			countAll := func() {
				for index := range b.Len() {
					c, u := b.unit(index)
					w.count(ctx, c, u, lastLead(u))
				}
			}
			// The average is rounded down, so a stray allocation by the runtime does not count.
			if allocations := testing.AllocsPerRun(2, countAll); allocations > 0 {
				t.Errorf("%s allocates %v times in each count after its first", r.name, allocations)
			}
		}
	}
}

// A worker guesses from its steps which units will follow. A wrong guess must change no count.
func TestUnitsCountAlikeAtAnySteps(t *testing.T) {
	// Each step is shorter than the one before by up to mostShorter. The wide ones begin without the shared lanes.
	for _, walk := range []struct{ n, firstStep, mostShorter int }{{14, 9, 1}, {15, wideStep + 2, 7}} {
		b, k, random := newBoard(walk.n), fastest().Kernels, seededRandom(walk.n)
		calm := newWorker(k)
		for range 5 {
			work := b.unitWorker(newWorker(k))
			for index, step := 0, walk.firstStep; index < b.Len(); index, step = index+step, max(step-random.IntN(walk.mostShorter+1), 1) {
				c, u := b.unit(index)
				want, _ := calm.count(t.Context(), c, u, u.Lead)
				if got, err := work(t.Context(), index); got != want || err != nil {
					t.Fatalf("N=%d: unit %d counts %d, %v, and %d alone", walk.n, index, got, err, want)
				}
			}
		}
	}
}

// A fuse is a context that ends once it has been asked some number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

// Wherever a unit is cut short, it must say so, and leave nothing half made for the next.
func TestAUnitCanBeCancelledAnywhere(t *testing.T) {
	const n = 15
	k := fastest().Kernels
	calm, calmBoard := newWorker(k), newBoard(n)
	for _, large := range []bool{false, true} {
		random := seededRandom(n)
		for range 40 {
			index := random.IntN(calmBoard.Len())
			c, u := calmBoard.unit(index)
			polls := &fuse{t.Context(), 1 << 30}
			want, _ := calm.count(polls, c, u, lastLead(u))

			b := newBoard(n)
			if large {
				b = asLarge(b)
			}
			c, u = b.unit(index)
			w, ctx := newWorker(k), &fuse{t.Context(), random.IntN(1<<30-polls.left) >> random.IntN(4)}
			if got, err := w.count(ctx, c, u, lastLead(u)); !errors.Is(err, context.Canceled) && (ctx.left < 0 || got != want) {
				t.Fatalf("unit %d was cancelled, and gave %d, %v", index, got, err)
			}
			if got := mustCount(t, w, c, u); got != want {
				t.Fatalf("unit %d counts %d after it was cancelled, and otherwise %d", index, got, want)
			}
		}
	}
}

func TestALargeUnitStopsAfterOneStem(t *testing.T) {
	const n, cancelAt = 22, 10
	units := bycolour.NewUnits(n)
	u := unitsByClass(units)[units.Classes[0]][0]
	u.Lead = u.Leads[len(u.Leads)-1]
	for _, p := range []path{tallying, matching} {
		ctx, cancel := context.WithCancel(t.Context())
		own, cancelling := fastest().Kernels, *fastest().Kernels
		sieves := 0
		counting := func(sieve SieveKernel) SieveKernel {
			return func(dst, keys []uint64, need uint64) int {
				sieves++
				if sieves == cancelAt {
					cancel()
				}
				return sieve(dst, keys, need)
			}
		}
		cancelling.Sieve, cancelling.SieveOctets = counting(own.Sieve), counting(own.SieveOctets)
		_, err := newWorker(&cancelling).count(ctx, classOn(p, u.Class), u, u.Lead)
		if !errors.Is(err, context.Canceled) || sieves != cancelAt {
			t.Errorf("%s: got %v, after %d more stems", p, err, sieves-cancelAt)
		}
		cancel()
	}
}

// A recipe's masks are named in 16 bits, so the widest blocks allow the fewest.
// Only a part of three queens can come near that limit.
// Listing calls no kernel, so this covers colour512 on any machine.
func TestRecipesLeaveRoomInTheTable(t *testing.T) {
	for n := firstSampledN; n <= largestN(18, unit.MaxBigN); n++ {
		b, w := newBoard(n), newWorker(&Kernels{Lanes: maxLanes})
		for _, c := range b.classes {
			for _, run := range longestRuns(b, c) {
				w.enter(c, bycolour.Unit{Run: run, Lead: run.Leads[0]}, run.Leads[0])
				for _, batch := range w.batches {
					for _, s := range c.sides {
						// Half is left for the stems and runs that are not tried.
						if masks := mostMasks(w, s, batch.partners); masks*maxLanes/64 > 1<<16/2 {
							t.Errorf("N=%d, class %d: a recipe has %d masks", n, c.Queens[bycolour.Even], masks)
						}
					}
				}
			}
		}
	}
}

// longestRuns returns a few of a class's runs that have the most partners, and any row set to count.
func longestRuns(b *board, c *class) (runs []*bycolour.Run) {
	const few = 4
	for index := range b.Len() {
		u := b.At(index)
		if u.Class != c.Class || u.Lead != u.Leads[len(u.Leads)-1] || !c.countsAny(u.Lead, u.Partners) {
			continue
		}
		if len(runs) > 0 && len(u.Partners) > len(runs[0].Partners) {
			runs = nil
		}
		if len(runs) == 0 || len(runs) < few && len(u.Partners) == len(runs[0].Partners) {
			runs = append(runs, u.Run)
		}
	}
	return runs
}

// mostMasks returns the size of the largest table among some seeded stems of a batch, if its tails are long.
func mostMasks(w *worker, s *side, partners []bycolour.Set) (most int) {
	if s.probeQueens()-s.stemQueens <= tailQueens {
		return 0
	}
	l, random := &w.probeLister, seededRandom(s.class.N)
	s.storeBytes = 0 // so that only the stems are listed
	var p probeList
	l.store.reset()
	l.list(context.Background(), &p, s, partners, 1<<len(partners)-1, s.probeSets)
	for range min(len(p.stems), 20) {
		t := l.tailLister.listAll(&p, random.IntN(len(p.stems)), &l.store)
		most = max(most, firstPartMask+len(t.recipe.parts))
	}
	return most
}
