package join

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// madeUpPlaces is the number of column sets that have any lanes in a made-up list.
const madeUpPlaces = 16

// makeUpLanes gives a lead some lanes in each of its last few column sets. They leave every line open, so they match every probe.
func makeUpLanes(s *side, lead bycolour.Set, kept, lanes int) {
	shared := &s.sharedLanes[lead]
	shared.once.Do(func() {})
	shared.laneList = laneList{ends: make([]uint32, kept)}
	for place := kept - madeUpPlaces; place < kept; place++ {
		key := uint64(place%s.stripPlaces)<<PlaceShift | (1<<PlaceShift - 1)
		shared.keys = append(shared.keys, slices.Repeat([]uint64{key}, lanes)...)
		for s.tallies() && len(shared.keys)%OctetKeys != 0 {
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

// With made-up lanes, a cell has their number times its number of probes. Up to
// MaxCell that must come out exactly. Beyond it, the worker must notice and count
// again in 64 bits. It then lists the real lanes, so it gives the real count.
func TestNoSumOverflowsUnnoticed(t *testing.T) {
	const n = 20
	units := bycolour.NewUnits(n)
	u := unitsByClass(units)[units.Classes[0]][0]
	set := rowSet{u.Class, u.Leads[len(u.Leads)-1], 0b0101010101}
	cells, weight := set.CellsOf(set.lead), set.RowWeight(set.lead, set.partner)
	white, black := probesByPlace(set, bycolour.White), probesByPlace(set, bycolour.Black)
	mostProbes := int(max(slices.Max(white), slices.Max(black)))
	fitting := MaxCell / mostProbes
	var madeUpCount uint64
	eachCell([2]int{madeUpPlaces, madeUpPlaces}, func(fromEnd cell) {
		even, odd := cells.Kept[bycolour.Even]-1-fromEnd[0], cells.Kept[bycolour.Odd]-1-fromEnd[1]
		madeUpCount += uint64(fitting*fitting) * white[even] * black[odd] * cells.Weight(even, odd)
	})
	if mostProbes*OctetKeys < 1<<8 || madeUpCount < 1<<32 {
		t.Fatalf("%d probes would fit a byte, or a count of %d would fit 32 bits", mostProbes, madeUpCount)
	}
	only := unitOf(set.Class, set.lead, set.partner)
	realCount := mustCount(t, newWorker(fastest().Kernels), classOn(tuned, set.Class, fastest().Kernels), only)

	rungs := []namedRung{fastest()}
	if *slow {
		rungs = runnable
	}
	for _, r := range rungs {
		for _, p := range []path{tallying, matching} {
			w, c := newWorker(r.Kernels), classOn(p, set.Class, r.Kernels)
			for _, s := range c.sides {
				s.stemQueens = 0 // so that all probes of a column set are added up together
			}
			for _, each := range []struct {
				lanes [2]int // by colour
				want  uint64
			}{
				{[2]int{fitting + 1, fitting + 1}, realCount},
				{[2]int{1 << 16, 1}, realCount}, // every cell would wrap to 0
				{[2]int{1, 1 << 16}, realCount},
				{[2]int{fitting, fitting}, weight * madeUpCount},
			} {
				for of, s := range c.sides {
					makeUpLanes(s, set.lead, cells.Kept[s.lanes.cols], each.lanes[of])
				}
				if got := mustCount(t, w, c, only); got != each.want {
					t.Errorf("%s by %s, with %v lanes: got %d, want %d", r.name, p, each.lanes, got, each.want)
				}
			}
		}
	}
}

// A false alarm in the middle of a batch must leave nothing behind, in that unit or the next.
func TestUnitsSurviveACountInWiderSums(t *testing.T) {
	for _, n := range []int{13, 14} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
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
			b, calm, alarmed := newBoard(n, &alarming), newWorker(own), newWorker(&alarming)
			for index := range b.Len() {
				c, u := b.unit(index)
				if got, want := mustCount(t, alarmed, c, u), mustCount(t, calm, c, u); got != want {
					t.Errorf("unit %d counts %d, and %d without an alarm", index, got, want)
				}
			}
			if alarmed.wideWorker == nil || calm.wideWorker != nil {
				t.Error("only the worker with the alarms should have counted again")
			}
		})
	}
}
