package join

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// asLarge makes a small board keep as little as a large one: no shared keys, no folding, few partners at a time, and their probes in several passes.
func asLarge(b *board) *board {
	for _, c := range b.classes {
		withTables(c)
		c.groupSize, c.keepsRun, c.pairs = 3, false, nil
		for _, s := range c.sides {
			s.sharedKeys, s.passBytes = nil, s.partnerBytes()
		}
	}
	return b
}

func withTables(c *class) {
	c.hasTables = true
	for _, s := range c.sides {
		s.layout = s.newLayout()
	}
}

func TestASmallBoardCountsAlikeAsALargeOne(t *testing.T) {
	for _, scheme := range schemes {
		for _, n := range []int{13, 14, 16}[:largestN(2, 3)] {
			usual, large := newBoard(scheme, n).unitWorker(newWorker(fastest().Kernels)), asLarge(newBoard(scheme, n))
			work := large.unitWorker(newWorker(fastest().Kernels))
			for index := range large.Len() {
				want, _ := usual(t.Context(), index)
				if got, err := work(t.Context(), index); got != want || err != nil {
					t.Fatalf("%s, N=%d: unit %d counts %d, %v, and usually %d", scheme, n, index, got, err, want)
				}
			}
		}
	}
}

func TestAWarmWorkerAllocatesNothing(t *testing.T) {
	const n = 13
	for _, r := range runnable {
		for _, b := range []*board{newBoard(unit.Colours, n), asLarge(newBoard(unit.Colours, n)), newBoard(unit.Shapes, n-1)} {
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
	// Each step is shorter than the one before by up to mostShorter. The wide ones begin without the shared keys.
	for _, walk := range []struct{ n, firstStep, mostShorter int }{{14, 9, 1}, {15, wideStep + 2, 7}, {16, 20, 2}} {
		b, k, random := newBoard(schemes[walk.n/16], walk.n), fastest().Kernels, seededRandom(walk.n)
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
	cancelAnywhere(t, unit.Colours, 15)
	cancelAnywhere(t, unit.Shapes, 14)
}

func cancelAnywhere(t *testing.T, scheme unit.Scheme, n int) {
	k := fastest().Kernels
	calm, calmBoard := newWorker(k), newBoard(scheme, n)
	for _, large := range []bool{false, true} {
		random := seededRandom(n)
		for range 40 {
			index := random.IntN(calmBoard.Len())
			c, u := calmBoard.unit(index)
			polls := &fuse{t.Context(), 1 << 30}
			want, _ := calm.count(polls, c, u, lastLead(u))

			b := newBoard(scheme, n)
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
	units := bycolour.NewUnits(unit.Colours, n)
	u := unitsByClass(units)[units.Classes[0]][0]
	u.Lead = u.Paths[len(u.Paths)-1].Lead
	for _, p := range []way{tallying, matching} {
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
		for _, scheme := range schemes[:2-n%2] {
			b, w := newBoard(scheme, n), newWorker(&Kernels{Lanes: maxLanes, CellStep: stripStep})
			for _, c := range b.classes {
				for _, u := range longestRuns(b, c) {
					w.enter(c, u, u.Lead)
					w.walk(t.Context(), u, func(b batch) {
						// Half is left for the stems and runs that are not tried.
						if masks := mostMasks(t, w, b); masks*maxLanes/64 > 1<<16/2 {
							t.Errorf("%s, N=%d, class %d: a recipe has %d masks", scheme, n, c.Queens[bycolour.Even], masks)
						}
					}, func() {})
				}
			}
		}
	}
}

// longestRuns returns the last units of a few of a class's runs that have the most partners, and any row set to count.
func longestRuns(b *board, c *class) (units []bycolour.Unit) {
	const few = 4
	for index := 0; index < b.Len(); index = b.Neighbours(index).To {
		u := b.At(b.Neighbours(index).To - 1)
		if u.Class != c.Class || !slices.ContainsFunc(u.Partners, func(partner bycolour.Set) bool { return c.weight(u.Lead, partner) > 0 }) {
			continue
		}
		if len(units) > 0 && len(u.Partners) > len(units[0].Partners) {
			units = nil
		}
		if len(units) == 0 || len(units) < few && len(u.Partners) == len(units[0].Partners) {
			units = append(units, u)
		}
	}
	return units
}

// mostMasks returns the size of the largest table among some seeded stems of a batch, if its tails are long.
func mostMasks(t *testing.T, w *worker, b batch) (most int) {
	s := b.side
	if s.probeQueens()-s.stemQueens <= tailQueens {
		return 0
	}
	var partners []bycolour.Set
	for i := range b.listed.all {
		partners = append(partners, w.step.partners[i])
	}
	l, random := &w.probeLister, seededRandom(s.class.N)
	l.store.reset()
	p := l.list(t.Context(), s, partners, len(s.probeSets.sets), share{0, math.MaxInt32}) // so that only the stems are listed
	for range min(len(l.stemLister.stems), 20) {
		tails := l.tailLister.listAll(p, l.stemLister.stems[random.IntN(len(l.stemLister.stems))], &l.store)
		most = max(most, firstPartMask+len(tails.recipe.parts))
	}
	return most
}
