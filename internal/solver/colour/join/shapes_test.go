package join

import (
	"math/bits"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// shapeOf is the least that shifts by two, and mirrors that keep the parities, make of some columns.
func shapeOf(columns uint32) uint64 {
	toEdge := func(x uint64) uint64 { return x >> (bits.TrailingZeros64(x) &^ 1) }
	return min(toEdge(uint64(columns)), toEdge(bits.Reverse64(uint64(columns))>>1))
}

// Every cell must be looked up at one that is counted for its lead, and that has the same shape.
func TestACellIsLookedUpAtOneOfItsShape(t *testing.T) {
	const cellsPerClass = 2000
	for n := 2; n <= largestN(20, unit.MaxBigN); n += 2 {
		random := seededRandom(n)
		for _, c := range newBoard(unit.Shapes, n).classes {
			for range cellsPerClass {
				at := cell{random.IntN(len(c.Columns[0])), random.IntN(len(c.Columns[1]))}
				white := [2]bycolour.Set{c.Columns[0][at[0]], c.Columns[1][at[1]]}
				for of, s := range c.sides {
					i := int(index(&s.layout.spots[s.keys.cols][at[s.keys.cols]], &s.layout.spots[s.probes.cols][at[s.probes.cols]]))
					probe := countBelow(s.layout.rows, i+1) - 1
					key := int(s.keySets.order[i-int(s.layout.rows[probe])])
					var own [2]bycolour.Set
					own[s.keys.cols], own[s.probes.cols] = s.keySets.sets[key], s.probeSets.sets[probe]
					got, want := maskOf(n, bycolour.White, own[0], own[1]), maskOf(n, bycolour.Colour(of), white[0], white[1])
					kept := c.CellsOf(white[s.keys.cols]).Kept[0]
					if shapeOf(got) != shapeOf(want) || key >= s.keySets.kept(kept) || probe >= s.probeSets.kept(c.CellsOf(white[s.probes.cols]).Kept[0]) {
						t.Fatalf("N=%d: colour %d has the columns %b, and looks them up at %b", n, of, want, got)
					}
				}
			}
		}
	}
}

// A colour with k queens has about k/N as many shapes as cells. Sets that are their own mirror image add a few.
func TestATableHasLittleMoreThanItsShapes(t *testing.T) {
	const n = 20
	for _, c := range newBoard(unit.Shapes, n).classes[:3] {
		cells := c.sides[0].layout.cells() + c.sides[1].layout.cells()
		if all := len(c.Columns[0]) * len(c.Columns[1]); cells < all || float64(cells) > 1.1*float64(all) {
			t.Errorf("class %d: both tables have %d counts for %d cells", c.Queens[0], cells, all)
		}
	}
}

// Folded sums can pass MaxCell although no count does. The product must then take the other way.
func TestAFoldedTableThatIsTooLargeIsNotUsed(t *testing.T) {
	c := newBoard(unit.Shapes, 12).classes[0]
	lead := c.Columns[bycolour.Odd][len(c.Columns[bycolour.Odd])-1]
	for _, count := range []uint16{3, MaxCell} {
		w, cells := newWorker(fastest().Kernels), c.CellsOf(lead)
		w.tables.begin(c, cells)
		for of, s := range c.sides {
			w.tables.expect(s, 0)
			for i := range w.tables.tables[of][0].narrow {
				w.tables.tables[of][0].narrow[i] = count
			}
		}
		w.tables.multiply(t.Context(), []uint64{1})
		var want uint64
		eachCell(cells.Kept, func(at cell) { want += uint64(count) * uint64(count) * cells.Weight(at[0], at[1]) })
		if w.sum.total != want || w.tables.folded[0].large != (count == MaxCell) {
			t.Errorf("counts of %d add up to %d, want %d", count, w.sum.total, want)
		}
	}
}
