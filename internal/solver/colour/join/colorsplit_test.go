package join

import (
	"cmp"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// ColorSplit (github.com/SergeyChere/colorsplit-nqueens) counted N=28 in chunks,
// and published the sum of each. Its rules of symmetry are not ours, so this
// test restates them, and takes only the counts of the cells from the join.

const (
	chunkedN           = 28
	chunkShift         = 16 // a chunk is the row sets that agree above this bit
	allLines    uint32 = 1<<chunkedN - 1
	oddLines           = allLines &^ evenLines
	chunkedSums        = "../../../../verify/testdata/colorsplit-28.txt" // a chunk and its sum on each line
)

func TestColorSplitsChunks(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	published, err := os.ReadFile(chunkedSums)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(published)) {
		var chunk uint32
		var want uint64
		if _, err := fmt.Sscan(line, &chunk, &want); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(chunk), func(t *testing.T) {
			var got uint64
			w := newWorker(fastest().Kernels)
			for rows := chunk << chunkShift; rows>>chunkShift == chunk; rows++ {
				images := []uint32{rows, reversed(rows), allLines &^ rows, allLines &^ reversed(rows)}
				slices.Sort(images)
				if images[0] == rows && bits.OnesCount32(rows&evenLines) == bits.OnesCount32(rows&oddLines) {
					got += uint64(len(slices.Compact(images))) * countAsColorSplit(t, w, rows)
				}
			}
			if got != want {
				t.Errorf("got %d, and ColorSplit %d", got, want)
			}
		})
	}
}

func reversed(lines uint32) uint32 { return bits.Reverse32(lines) >> (32 - chunkedN) }

// halfRank ranks the lines of one parity alike under reversal and complement.
func halfRank(p bycolour.Parity, lines uint32) uint32 {
	if p == bycolour.Even {
		lines = reversed(lines)
	}
	return min(lines&oddLines, oddLines&^lines)
}

// wholeRank is the lesser rank of a set's two halves, and then the greater.
func wholeRank(lines uint32) uint64 {
	even, odd := halfRank(bycolour.Even, lines), halfRank(bycolour.Odd, lines)
	return uint64(min(even, odd))<<32 | uint64(max(even, odd))
}

// countAsColorSplit counts a cell twice if its columns rank above the white rows, and once in a tie.
func countAsColorSplit(t *testing.T, w *worker, rows uint32) (count uint64) {
	queens := bits.OnesCount32(rows) / 2
	of := &bycolour.Class{Board: bycolour.NewBoard(chunkedN), Queens: [2]int{queens, queens}}
	var rowsBy [2]bycolour.Set
	var cells bycolour.Cells
	var masks [2][]uint32
	for _, p := range parities {
		for set := range of.All(p) + 1 {
			mask := maskOf(chunkedN, bycolour.White, set, set) & (evenLines << p)
			if mask == rows&(evenLines<<p) {
				rowsBy[p] = set
			}
			if set.Size() == queens && halfRank(p, mask) >= uint32(wholeRank(rows)>>32) {
				of.Columns[p], masks[p] = append(of.Columns[p], set), append(masks[p], mask)
			}
		}
		cells.Kept[p] = len(of.Columns[p])
	}
	if cells.Kept[bycolour.Even] == 0 || cells.Kept[bycolour.Odd] == 0 {
		return 0
	}
	seen := joinCells(t, w, rowSet{of, rowsBy[bycolour.Odd], rowsBy[bycolour.Even]}, cells)
	eachCell(cells.Kept, func(at cell) {
		columns := masks[bycolour.Even][at[bycolour.Even]] | masks[bycolour.Odd][at[bycolour.Odd]]
		weight := uint64(1 + cmp.Compare(wholeRank(columns), wholeRank(rows)))
		count += weight * seen.at(bycolour.White, at) * seen.at(bycolour.Black, at)
	})
	return count
}

// joinCells counts both colours in the given cells, whether or not our scheme counts the row set.
func joinCells(t *testing.T, w *worker, set rowSet, cells bycolour.Cells) *ways {
	c, seen := classOn(tuned, set.Class, w.Kernels), watch(w, cells.Kept)
	for _, s := range c.sides {
		if s.leastRowSpread > 0 && !s.hasRoom(set.lead, set.partner) {
			return seen
		}
	}
	b := &batch{partners: []bycolour.Set{set.partner}}
	w.store.reset()
	w.prepare(t.Context(), c, b)
	w.product.setCells(cells)
	w.begin(c, set.lead, b)
	w.job.weights[0] = 1
	for each, s := range c.sides {
		w.loaded[each] = &w.lanes[each]
		w.laneLister.fill(t.Context(), w.loaded[each], s, set.lead, cells.Kept[s.lanes.cols])
		for strip := range s.strips(w.loaded[each]) {
			if !w.countStrip(t.Context(), s, b, strip) {
				t.Fatal("a cell has passed MaxCell")
			}
		}
	}
	return seen
}
