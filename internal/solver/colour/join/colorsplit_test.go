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
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// ColorSplit (github.com/SergeyChere/colorsplit-nqueens) counted N=27 and 28 in chunks,
// and published the sum of each. Its rules of symmetry are not ours, so this
// test restates them, and takes only the counts of the cells from the join.

// chunkRows is the number of last rows in which the row sets of a chunk agree.
const chunkRows = 12

// A chunked is the size of a board that is counted by ColorSplit's rules.
type chunked int

func TestColorSplitsChunks(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	published, err := os.ReadFile("../../../../verify/testdata/colorsplit.txt") // a size, a chunk and its sum on each line
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(published)) {
		var n chunked
		var chunk uint32
		var want uint64
		if _, err := fmt.Sscan(line, &n, &chunk, &want); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprintf("%d/%d", n, chunk), func(t *testing.T) {
			var got uint64
			w, shift := newWorker(fastest().Kernels), n-chunkRows
			for rows := chunk << shift; rows>>shift == chunk; rows++ {
				images := n.images(rows)
				if images[0] == rows && bits.OnesCount32(rows&evenLines) == bits.OnesCount32(rows&^evenLines)+int(n%2) {
					got += uint64(len(images)) * n.count(t, w, rows)
				}
			}
			if got != want {
				t.Errorf("got %d, and ColorSplit %d", got, want)
			}
		})
	}
}

func (n chunked) reversed(lines uint32) uint32   { return bits.Reverse32(lines) >> (32 - n) }
func (n chunked) complement(lines uint32) uint32 { return (1<<n - 1) &^ lines }

// images returns, in order, the row sets that symmetry makes of one. The first stands for all.
func (n chunked) images(rows uint32) []uint32 {
	images := []uint32{rows, n.reversed(rows)}
	if n%2 == 0 {
		images = append(images, n.complement(rows), n.complement(n.reversed(rows)))
	}
	slices.Sort(images)
	return slices.Compact(images)
}

// halfRank ranks the lines of one parity on an even board, alike under reversal and complement.
func (n chunked) halfRank(p bycolour.Parity, lines uint32) uint64 {
	if p == bycolour.Even {
		lines = n.reversed(lines)
	}
	return uint64(min(lines&^evenLines, n.complement(lines)&^evenLines))
}

// rank orders the sets of rows or columns. On an even board the lesser of the halves'
// ranks comes first. On an odd board the odd lines do, of the set or of its reversal.
func (n chunked) rank(lines uint32) uint64 {
	if n%2 == 0 {
		even, odd := n.halfRank(bycolour.Even, lines), n.halfRank(bycolour.Odd, lines)
		return min(even, odd)<<32 | max(even, odd)
	}
	key := func(lines uint32) uint64 { return uint64(lines&^evenLines)<<32 | uint64(lines&evenLines) }
	return min(key(lines), key(n.reversed(lines)))
}

// mayCount is false if every cell with these columns of one parity ranks below the rows.
func (n chunked) mayCount(p bycolour.Parity, columns, rows uint32) bool {
	if n%2 == 0 {
		return n.halfRank(p, columns) >= n.rank(rows)>>32
	}
	return p == bycolour.Even || n.rank(columns)>>32 >= n.rank(rows)>>32
}

// count counts a cell twice if its columns rank above the white rows, and once in a tie.
func (n chunked) count(t *testing.T, w *worker, rows uint32) (count uint64) {
	of := &bycolour.Class{Board: bycolour.NewBoard(unit.Colours, int(n))}
	var rowsBy [2]bycolour.Set
	var cells bycolour.Cells
	var masks [2][]uint32
	for _, p := range parities {
		of.Queens[p] = bits.OnesCount32(rows & (evenLines << p))
		for set := range of.All(p) + 1 {
			mask := maskOf(int(n), bycolour.White, set, set) & (evenLines << p)
			if mask == rows&(evenLines<<p) {
				rowsBy[p] = set
			}
			if set.Size() == of.Queens[p] && n.mayCount(p, mask, rows) {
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
		weight := uint64(1 + cmp.Compare(n.rank(columns), n.rank(rows)))
		count += weight * seen.at(bycolour.White, at) * seen.at(bycolour.Black, at)
	})
	return count
}

// joinCells counts both colours in the given cells, whether or not our scheme counts the row set.
func joinCells(t *testing.T, w *worker, set rowSet, cells bycolour.Cells) *ways {
	c, seen := classOn(tuned, set.Class), watch(w, cells.Kept)
	for _, s := range c.sides {
		if s.leastRowSpread > 0 && !s.hasRoom(set.lead, set.partner) {
			return seen
		}
	}
	w.enter(c, unitOf(set.Class, set.lead, set.partner), set.lead)
	w.cells, w.listed, w.loaded = cells, cells.Kept, [2]*keyList{}
	w.product.begin(c, cells)
	w.step = step{set.lead, []bycolour.Set{set.partner}, []uint64{1}}
	for _, s := range c.sides {
		w.countBatch(t.Context(), batch{s, 1, 1})
	}
	return seen
}
