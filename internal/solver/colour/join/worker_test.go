package join

import (
	"context"
	"errors"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// asLarge makes a small board keep as little as a large one: no shared lanes, and one partner's placements at a time.
func asLarge(b *board) *board {
	for _, c := range b.classes {
		c.batchSize, c.keepsRun = 1, false
		for _, s := range c.sides {
			s.sharedLanes = nil
		}
	}
	return b
}

func TestAWarmWorkerAllocatesNothing(t *testing.T) {
	const n = 14
	for _, r := range runnable {
		for _, b := range []*board{newBoard(n, r.Kernels), asLarge(newBoard(n, r.Kernels))} {
			w, ctx := newWorker(r.Kernels), t.Context()
			countAll := func() {
				for index := range b.Len() {
					c, u := b.unit(index)
					w.count(ctx, c, u)
				}
			}
			// The average is rounded down, so a stray allocation by the runtime does not count.
			if allocations := testing.AllocsPerRun(5, countAll); allocations > 0 {
				t.Errorf("%s allocates %v times in each count after its first", r.name, allocations)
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
	calm, calmBoard := newWorker(k), newBoard(n, k)
	for _, large := range []bool{false, true} {
		random := seededRandom(n)
		for range 40 {
			index := random.IntN(calmBoard.Len())
			c, u := calmBoard.unit(index)
			polls := &fuse{t.Context(), 1 << 30}
			want, _ := calm.count(polls, c, u)

			b := newBoard(n, k)
			if large {
				b = asLarge(b)
			}
			c, u = b.unit(index)
			w, ctx := newWorker(k), &fuse{t.Context(), random.IntN(1<<30-polls.left) >> random.IntN(4)}
			if got, err := w.count(ctx, c, u); !errors.Is(err, context.Canceled) && (ctx.left < 0 || got != want) {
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
		_, err := newWorker(&cancelling).count(ctx, classOn(p, u.Class, &cancelling), u)
		if !errors.Is(err, context.Canceled) || sieves != cancelAt {
			t.Errorf("%s: got %v, after %d more stems", p, err, sieves-cancelAt)
		}
		cancel()
	}
}

// A recipe's rows are named in 16 bits, so the widest blocks allow the fewest.
// Listing calls no kernel, so this covers colour512 on any machine.
func TestRecipesLeaveRoomInTheTable(t *testing.T) {
	for n := firstSampledN; n <= largestN(18, unit.MaxN); n++ {
		for _, r := range allRungs[len(allRungs)-2:] {
			b, w := newBoard(n, r.Kernels), newWorker(r.Kernels)
			for _, c := range b.classes {
				for _, run := range longestRuns(b, c) {
					w.enter(c, run)
					for _, batch := range w.batches {
						for _, s := range c.sides {
							// Half is left for the stems and runs that are not tried.
							if rows := mostRows(t, w, s, batch.partners); rows*r.Kernels.words() > 1<<16/2 {
								t.Errorf("N=%d, %s, class %d: a recipe has %d rows", n, r.name, c.Queens[bycolour.Even], rows)
							}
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

// mostRows returns the size of the largest table among some seeded stems of a batch.
func mostRows(t *testing.T, w *worker, s *side, partners []bycolour.Set) (most int) {
	w.dealRows(s, partners)
	w.stemLister.list(s, w.rows[:s.stemQueens])
	l, stems, random := &w.probeLister, w.stemLister.stems, seededRandom(s.class.N)
	l.begin(t.Context(), s, w.rowWords)
	for range min(len(stems), 20) {
		stem := stems[random.IntN(len(stems))]
		for partner := range partners {
			if partner == 0 || s.tallies() {
				l.reset()
			}
			l.list(partner, stem, w.tailRows(s, partner), max(s.tables, matchTables))
			most = max(most, firstBunchRow+len(l.recipe.bunches))
		}
	}
	return most
}
