package meetsimd

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/isa"
	parent "github.com/nqueens/nqueens/variants/meet"
)

// The Go twins of the assembly are the kernels that the parent rung runs.
var goKernels, vectorKernels = parent.Rung.Kernels, Rung.Kernels

func seeded(t *testing.T) *rand.Rand {
	t.Helper()
	if reason := isa.AVX2.Missing(); reason != "" {
		t.Skip(reason)
	}
	return rand.New(rand.NewPCG(3, 4))
}

// sparseKeys returns keys that often fit each other. The spare capacity holds
// keys that fit everything, so a kernel that counts them is caught.
func sparseKeys(random *rand.Rand, length, spare int) []uint64 {
	keys := make([]uint64, length, length+spare)
	for i := range keys {
		keys[i] = random.Uint64() & random.Uint64() & random.Uint64()
	}
	return keys
}

// randomLists returns placements with three lists, the longest first and the last perhaps empty.
func randomLists(random *rand.Rand, longest int) *halfboard.Placements {
	p := &halfboard.Placements{Start: []uint32{0}}
	for i := range 3 {
		p.Start = append(p.Start, p.Start[i]+uint32(max(longest-i, 0)))
	}
	p.Keys = sparseKeys(random, int(p.Start[3]), keyLanes)
	return p
}

func TestPairMatchesItsGoTwin(t *testing.T) {
	random := seeded(t)
	for many := range 4*keyLanes + 2 {
		for few := range 10 {
			a, b, add := randomLists(random, few), randomLists(random, many), uint64(1)<<random.IntN(64)
			shares := []halfboard.Share{{Few: 0, Many: 0}, {Few: 1, Many: 2}, {Few: 2, Many: 1}}[:random.IntN(4)]
			pairs := 0
			for _, s := range shares {
				pairs += max(few-int(s.Few), 0) * max(many-int(s.Many), 0)
			}
			for _, avoid := range []uint64{0, 1<<random.IntN(64) | 1<<63} {
				const guard = 0xdead
				want, got := make([]uint64, pairs+keyLanes), make([]uint64, pairs+keyLanes+1)
				got[len(want)] = guard
				want = want[:goKernels.Pair(want, a, b, shares, add, avoid)]
				kept := vectorKernels.Pair(got[:len(got)-1], a, b, shares, add, avoid)
				if got[len(got)-1] != guard {
					t.Fatalf("%d by %d keys: the assembly wrote past its room", few, many)
				}
				slices.Sort(want)
				slices.Sort(got[:kept])
				if !slices.Equal(got[:kept], want) {
					t.Fatalf("%d by %d keys, avoiding %#x:\nassembly %x\nGo       %x", few, many, avoid, got[:kept], want)
				}
			}
		}
	}
}

func population(row halfboard.Row) (count int) {
	for _, word := range row {
		count += bits.OnesCount64(word)
	}
	return count
}

// The two kernels order a row's keys differently, so rows are compared by their number of keys.
func TestSliceMatchesItsGoTwin(t *testing.T) {
	random := seeded(t)
	want, got := new(halfboard.Plane), new(halfboard.Plane)
	for length := range halfboard.RowKeys + 1 {
		for _, shape := range halfboard.Shapes {
			keys := sparseKeys(random, length, halfboard.RowKeys)
			groups := halfboard.NewGroups(random.IntN(shape.Tables*halfboard.MaxGroup+1), shape.Tables)
			goKernels.Slice(want, keys, &groups)
			vectorKernels.Slice(got, keys, &groups)
			for table := range shape.Tables {
				for row := range 1 << groups.Size[table] {
					if g, w := population(got.Tables[table][row]), population(want.Tables[table][row]); g != w {
						t.Fatalf("%d keys of %d bits: row %d of table %d has %d keys, in Go %d", length, groups.Bits, row, table, g, w)
					}
				}
				if population(got.Tables[table][halfboard.ZeroRow]) != 0 {
					t.Fatalf("%d keys of %d bits: the empty row of table %d was written", length, groups.Bits, table)
				}
			}
		}
	}
}

// cutRanges returns ranges of the given total length, with gaps between them, and the length of the list they need.
func cutRanges(random *rand.Rand, total int) (ranges []halfboard.Range, end int) {
	for total > 0 {
		from, size := end+random.IntN(3), min(total, 1+random.IntN(40))
		ranges = append(ranges, halfboard.Range{From: uint32(from), To: uint32(from + size)})
		end, total = from+size, total-size
	}
	return ranges, end
}

func TestProbeMatchesItsGoTwin(t *testing.T) {
	random := seeded(t)
	blocks := map[*halfboard.Kernels]*halfboard.Block{goKernels: new(halfboard.Block), vectorKernels: new(halfboard.Block)}
	for _, shape := range halfboard.Shapes {
		probe := map[*halfboard.Kernels]halfboard.ProbeKernel{goKernels: goKernels.NewProbe(shape), vectorKernels: vectorKernels.NewProbe(shape)}
		for probes := range halfboard.MaxProbes + 1 {
			if probes > 4*probeStep && probes < halfboard.MaxProbes-2*probeStep && probes%37 != 0 {
				continue
			}
			// Every number of bits comes round, and with 0 every pair fits, which fills the adders.
			groups := halfboard.NewGroups(probes%(shape.Tables*halfboard.MaxGroup+1), shape.Tables)
			sliced := sparseKeys(random, shape.Planes*halfboard.RowKeys-random.IntN(2)*random.IntN(shape.Planes*halfboard.RowKeys), 2*halfboard.RowKeys)
			ranges, end := cutRanges(random, probes)
			keys := sparseKeys(random, end, spreadStep)
			count := func(kernels *halfboard.Kernels) uint64 {
				for plane := range shape.Planes {
					from := min(plane*halfboard.RowKeys, len(sliced))
					kernels.Slice(&blocks[kernels].Planes[plane], sliced[from:min(from+halfboard.RowKeys, len(sliced))], &groups)
				}
				return probe[kernels](blocks[kernels], keys, ranges, &groups)
			}
			if got, want := count(vectorKernels), count(goKernels); got != want {
				t.Fatalf("%+v, %d keys, %d probes, %d bits: the assembly counts %d, Go %d", shape, len(sliced), probes, groups.Bits, got, want)
			}
		}
	}
}
