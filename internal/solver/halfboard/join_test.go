package halfboard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

func naiveJoin(tied uint64, tops, bottoms []uint64) (count uint64) {
	for _, top := range tops {
		for _, bottom := range bottoms {
			if top&bottom&(tied-1) == 0 {
				count++
				if (top|bottom)&tied == 0 {
					count++
				}
			}
		}
	}
	return count
}

// sampleKeys returns the keys of a few queens each, on the given rows. Whole
// halves of a large board would so rarely fit that every count would be 0.
func sampleKeys(random *rand.Rand, b *board, length, firstRow int) []uint64 {
	keys := make([]uint64, length)
	for i := range keys {
		for range 1 + random.IntN(b.h) {
			keys[i] |= b.square[firstRow+random.IntN(b.h)][random.IntN(b.n)]
		}
		if random.IntN(8) == 0 {
			keys[i] |= b.tied()
		}
	}
	return keys
}

func TestJoinEqualsADoubleLoop(t *testing.T) {
	eachRung(t, func(t *testing.T, kernels *Kernels) {
		for n := 2; n <= unit.MaxN; n++ {
			if !*slow && (unit.MaxN-n)%3 != 0 {
				continue // the double loop is slow
			}
			b, random := newBoard(n), rand.New(rand.NewPCG(6, uint64(n)))
			for _, shape := range []Shape{tuningFor(n).Shape, Shapes[n%len(Shapes)]} {
				j := newJoiner(b.diagonals, kernels, tuning{Shape: shape})
				tops, bottoms := sampleKeys(random, b, 1+random.IntN(2500), 0), sampleKeys(random, b, 1+random.IntN(2500), n-b.h)
				if got, want := j.join(t.Context(), tops, bottoms), naiveJoin(b.tied(), tops, bottoms); got != want || want == 0 {
					t.Errorf("N=%d, %+v, %d by %d keys: the join counts %d, a double loop %d", n, shape, len(tops), len(bottoms), got, want)
				}
			}
		}
	})
}

// Large boards have no tables and come in chunks. Small ones are made to go the same way here.
func TestUnitsDoNotDependOnTheTuning(t *testing.T) {
	eachRung(t, func(t *testing.T, kernels *Kernels) {
		for n := 1; n <= 13; n++ {
			untabled := newBoard(n)
			untabled.tables = nil
			usual := newWorker(newBoard(n), kernels, tuningFor(n))
			other := newWorker(untabled, kernels, tuning{Shape: Shapes[n%len(Shapes)], chunk: 20})
			for _, u := range columnSets(n) {
				want, _ := usual.count(t.Context(), u)
				if got, err := other.count(t.Context(), u); got != want || err != nil {
					t.Fatalf("N=%d, unit %#x: %d, %v in chunks, and %d whole", n, u, got, err, want)
				}
			}
		}
	})
}

func TestSamplingChunksIsUnbiased(t *testing.T) {
	const n, rounds = 13, 8
	b, random := newBoard(n), rand.New(rand.NewPCG(11, 12))
	b.tables = nil
	w := newWorker(b, PlainRung.Kernels, tuning{Shape: Shapes[0], chunk: 12})
	var exact, sampled, differing float64
	for _, u := range columnSets(n) {
		count, _ := w.count(t.Context(), u)
		exact += float64(count)
		for range rounds {
			s, _ := w.sample(t.Context(), u, random)
			sampled += float64(s.Count) / rounds
			if s.Count != count {
				differing++
			}
		}
	}
	if math.Abs(sampled/exact-1) > 0.04 || differing == 0 {
		t.Errorf("the samples average %.0f, %.0f of them inexact, and the count is %.0f", sampled, differing, exact)
	}
}

func TestAWarmWorkerDoesNotAllocate(t *testing.T) {
	eachRung(t, func(t *testing.T, kernels *Kernels) {
		for _, n := range []int{13, 14} {
			w, units := newWorker(newBoard(n), kernels, tuningFor(n)), columnSets(n)
			// AllocsPerRun makes one run first, which sizes the buffers. It rounds
			// its average down, so a stray allocation by the runtime does not count.
			if allocs := testing.AllocsPerRun(10, func() {
				for _, u := range units {
					w.count(t.Context(), u)
				}
			}); allocs > 0 {
				t.Errorf("N=%d: %v allocations", n, allocs)
			}
		}
	})
}

// BenchmarkShape is the measurement behind tuningFor. It joins the same halves
// with each kernel: those of a few units, or on a large board one chunk of each side.
func BenchmarkShape(b *testing.B) {
	kernels := VectorRung.Kernels
	if isa.AVX2.Missing() != "" {
		kernels = PlainRung.Kernels
	}
	for _, n := range []int{16, 18, 20, 22, 24, 25, 26, 27, 28} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			board, units := newBoard(n), columnSets(n)
			var workers []*worker
			for i := range max(1, 4*(24-n)) {
				w := newWorker(board, kernels, tuningFor(n))
				w.tops.parts, w.bottoms.parts = units.at(i+1).halves(board, nil, nil)
				w.tops.next(b.Context())
				w.bottoms.next(b.Context())
				workers = append(workers, w)
			}
			for _, shape := range Shapes {
				b.Run(fmt.Sprintf("shape=%dx%d", shape.Tables, shape.Planes*RowKeys), func(b *testing.B) {
					for j := newJoiner(board.diagonals, kernels, tuning{Shape: shape}); b.Loop(); {
						for _, w := range workers {
							j.join(b.Context(), w.tops.keys, w.bottoms.keys)
						}
					}
				})
			}
		})
	}
}

func TestEveryGeneratedShapeIsUsed(t *testing.T) {
	var used []Shape
	for n := 1; n <= unit.MaxN; n++ {
		used = append(used, tuningFor(n).Shape)
	}
	if used := slices.Compact(used); !slices.Equal(used, Shapes) {
		t.Errorf("the sizes use %v, and %v are generated", used, Shapes)
	}
}
