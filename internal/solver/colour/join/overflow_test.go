package join

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// madeUpPlaces is the number of column sets that have any keys in a made-up list.
const madeUpPlaces = 2

// makeUpKeys gives a lead some keys in each of its last few column sets. They leave every diagonal open, so they match every probe.
func makeUpKeys(s *side, lead bycolour.Set, kept, keys int) {
	shared := &s.sharedKeys[lead]
	shared.once.Do(func() {})
	shared.keyList = keyList{ends: make([]uint32, kept)}
	for place := kept - madeUpPlaces; place < kept; place++ {
		key := uint64(place%s.stripPlaces)<<PlaceShift | (1<<PlaceShift - 1)
		shared.keys = append(shared.keys, slices.Repeat([]uint64{key}, keys)...)
		for s.tallies && len(shared.keys)%OctetKeys != 0 {
			shared.keys = append(shared.keys, 0)
		}
		shared.ends[place] = uint32(len(shared.keys))
	}
}

// probesByPlace counts a colour's placements on the even rows alone, for each of their column sets.
func probesByPlace(set rowSet, of bycolour.Colour) (probes []uint64) {
	rows, parity := maskOf(set.N, of, set.partner, set.lead)&evenLines, of.Columns(bycolour.Even)
	for _, white := range set.Columns[parity] {
		probes = append(probes, plainWays(set.N, of, rows, maskOf(set.N, of, white, white)))
	}
	return probes
}

// With made-up keys, a cell has their number times its number of probes. That must come out exactly, below MaxCell and far above it.
func TestCountsAreExactPastEveryNarrowSum(t *testing.T) {
	const n = 20
	units := bycolour.NewUnits(unit.Colours, n)
	u := unitsByClass(units)[units.Classes[0]][0]
	set := rowSet{u.Class, u.Paths[len(u.Paths)-1].Lead, 0b0101010101}
	cells := set.CellsOf(set.lead)
	white, black := probesByPlace(set, bycolour.White), probesByPlace(set, bycolour.Black)
	mostProbes := int(max(slices.Max(white), slices.Max(black)))
	fitting, wrapping := MaxCell/mostProbes, 1<<16/mostProbes+1
	var withOneKey uint64
	eachCell([2]int{madeUpPlaces, madeUpPlaces}, func(fromEnd cell) {
		even, odd := cells.Kept[bycolour.Even]-1-fromEnd[0], cells.Kept[bycolour.Odd]-1-fromEnd[1]
		withOneKey += white[even] * black[odd] * cells.Weight(even, odd) * set.RowWeight(set.lead, set.partner)
	})
	if mostProbes*OctetKeys < 1<<8 || withOneKey*uint64(wrapping*wrapping) < 1<<32 {
		t.Fatalf("%d probes would fit a byte, or the count would fit 32 bits", mostProbes)
	}

	rungs := []namedRung{fastest()}
	if *slow {
		rungs = runnable
	}
	for _, r := range rungs {
		for i, p := range []way{tallying, matching, tallying} {
			w, c := newWorker(r.Kernels), classOn(p, set.Class)
			if i == 2 {
				withTables(c)
			}
			for _, s := range c.sides {
				s.stemQueens = 0 // so that all probes of a column set are added up together
			}
			for _, keys := range [][2]int{{wrapping, wrapping}, {fitting + 1, 1}, {1, fitting + 1}, {fitting, fitting}} {
				for of, s := range c.sides {
					makeUpKeys(s, set.lead, cells.Kept[s.keys.cols], keys[of])
				}
				got, want := mustCount(t, w, c, unitOf(set.Class, set.lead, set.partner)), withOneKey*uint64(keys[0]*keys[1])
				if got != want {
					t.Errorf("%s by %s, with %v keys: got %d, want %d", r.name, p, keys, got, want)
				}
			}
		}
	}
}

// filled returns counts of which the first few have the given value.
func filled(cells, first int, value uint32) view {
	c := &counts{narrow: make([]uint16, cells), carried: make([]uint32, cells)}
	for i := range first {
		c.carried[i], c.narrow[i] = value-1, 1
	}
	c.carry()
	return view{c, 0, cells}
}

func TestAProductThatIsTooLargeIsAnError(t *testing.T) {
	const most, cells = maxCarried - 1, 32
	k := fastest().Kernels
	s := &side{keys: &lattice{colour: bycolour.Black}, method: method{stripPlaces: cells}}
	for _, each := range []struct {
		what         string
		cells        int
		count        uint32
		weight, from uint64 // of the row set, and the total before it
		fits         bool
	}{
		{"the largest counts", 4, most, 1, 0, true},
		{"a count at its limit", 1, maxCarried, 1, 0, false},
		{"a count that would wrap", 1, math.MaxUint32 - MaxCell, 1, 0, false},
		{"a sum of cells", 5, most, 1, 0, false},
		{"a row set's weight", 4, most, 2, 0, false},
		{"the largest total", 1, 1, 1, math.MaxUint64 - MaxWeight, true},
		{"a sum of row sets", 1, 1, 1, math.MaxUint64 - MaxWeight + 1, false},
	} {
		w, strip := newWorker(k), filled(cells, each.cells, each.count)
		w.strips.cells = bycolour.Cells{Kept: [2]int{cells, 1}, Ordinary: [2]int{cells, 1}}
		w.strips.weights[0], w.sum.total = slices.Repeat([]uint16{MaxWeight}, cells), each.from
		w.strips.white[0] = *strip.counts
		w.strips.take(&job{probes: &probeList{side: s}, places: cells, partners: []int{0}, weights: []uint64{each.weight}}, 0, strip)
		got, err := w.result(t.Context())
		want := each.from + uint64(each.cells)*uint64(each.count)*uint64(each.count)*MaxWeight
		if each.fits && (got != want || err != nil) || !each.fits && !errors.Is(err, errOverflow) {
			t.Errorf("%s: got %d, %v", each.what, got, err)
		}
	}
}

func TestOneCallCannotWrapACell(t *testing.T) {
	if maxSetTails*maxLanes > MaxGain {
		t.Errorf("%d tails with %d keys each add more than MaxGain", maxSetTails, maxLanes)
	}
	// maxSetTails says that any five rows and any five columns of a lattice have a distance in common.
	var distances []uint
	for five := range uint(1) << (unit.MaxBigN / 2) {
		if bits.OnesCount(five) == 5 && five&1 == 1 {
			var apart uint
			for rest := five; rest != 0; rest &= rest - 1 {
				apart |= five >> bits.TrailingZeros(rest) &^ 1
			}
			distances = append(distances, apart)
		}
	}
	for _, rows := range distances {
		if slices.ContainsFunc(distances, func(cols uint) bool { return rows&cols == 0 }) {
			t.Fatalf("rows with the distances %b allow all 120 orders", rows)
		}
	}
}

// Every class must fit the fields that hold its numbers.
func TestTheLargestBoardsFitEveryField(t *testing.T) {
	for n := largestN(unit.MaxBigN, unit.MaxN+1); n <= unit.MaxBigN; n++ {
		for _, c := range slices.Concat(newBoard(unit.Colours, n).classes, newBoard(unit.Shapes, n).classes) {
			for _, s := range c.sides {
				all := probeList{side: s, keptSets: len(s.probeSets.sets)}
				for what, fits := range map[string]bool{
					"a strip's places in a key":  s.stripPlaces <= MaxPlaces>>s.keys.spill,
					"the spill in one slice":     s.keys.spill <= 8,
					"a tail in five queens":      s.probeQueens()-s.stemQueens <= 5,
					"a place in 15 bits":         max(len(s.keySets.sets), len(s.probeSets.sets)) < noPlace,
					"a probe's Start in 31 bits": int64(s.batchSize)*int64(all.partnerCells()) < math.MaxInt32,
				} {
					if !fits {
						t.Errorf("N=%d, class %d: no room for %s", n, c.Queens[bycolour.Even], what)
					}
				}
			}
		}
	}
}

// Only N=29 and 30 have more diagonals than PlaceShift. A small board does too, if their numbers start high enough.
func TestDiagonalsThatSpill(t *testing.T) {
	const n, first = 12, 37
	spilling := &[2][2]lattice{latticesOf(n, bycolour.White, first), latticesOf(n, bycolour.Black, first)}
	if spill := spilling[0][0].spill; spill < newLattices(unit.MaxBigN)[0][0].spill {
		t.Fatalf("only %d diagonals spill", spill)
	}
	byClass := unitsByClass(bycolour.NewUnits(unit.Colours, n))
	maps.Copy(byClass, unitsByClass(bycolour.NewUnits(unit.Shapes, n)))
	for of, units := range byClass {
		for _, r := range runnable {
			for _, p := range []way{tallying, matching} {
				w, other := newWorker(r.Kernels), newWorker(r.Kernels)
				usual, c := classOn(p, of), classWith(p, of, spilling)
				for _, u := range units {
					if got, want := mustCount(t, other, c, u), mustCount(t, w, usual, u); got != want {
						t.Fatalf("%s by %s: lead %b counts %d, and %d without a spill", r.name, p, u.Lead, got, want)
					}
				}
			}
		}
	}
}

// A carry in the middle of a batch must change nothing, in that unit or the next.
func TestUnitsSurviveACarry(t *testing.T) {
	for _, b := range []*board{newBoard(unit.Colours, 13), newBoard(unit.Colours, 14), newBoard(unit.Shapes, 14), asLarge(newBoard(unit.Shapes, 14))} {
		t.Run(fmt.Sprint(b.Classes[0].N), func(t *testing.T) {
			own, alarming := fastest().Kernels, *fastest().Kernels
			calls := 0
			quiet := func() bool {
				calls++
				return calls%97 != 0
			}
			alarming.Drain = func(matrix []uint16, starts []uint32, tile []uint64, route *Route) bool {
				return own.Drain(matrix, starts, tile, route) && quiet()
			}
			alarming.Record = func(matrix []uint16, words *Words, hits []uint16, probes []Probe, keys []uint64) bool {
				return own.Record(matrix, words, hits, probes, keys) && quiet()
			}
			calm, alarmed := newWorker(own), newWorker(&alarming)
			for index := range b.Len() {
				c, u := b.unit(index)
				if got, want := mustCount(t, alarmed, c, u), mustCount(t, calm, c, u); got != want {
					t.Errorf("unit %d counts %d, and %d without an alarm", index, got, want)
				}
			}
			if calls < 97 {
				t.Error("no kernel raised the alarm")
			}
		})
	}
}
