package join

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Package verify compares the rungs' totals and units with its reference. The
// tests here reach what that cannot: whole row sets of large boards, methods
// that the tuning does not choose, and the limits of the narrow sums.

var slow = flag.Bool("slow", false, "also run the checks that take minutes")

type namedRung struct {
	name string
	Rung
}

// runnable has the rungs that join and that this machine can run, the fastest last.
var runnable []namedRung

// SetRungs is given colourjoin, coloursimd and colour512.
func SetRungs(plain, simd, wide Rung) {
	all := []namedRung{{"colourjoin", plain}, {"coloursimd", simd}, {"colour512", wide}}
	runnable = slices.DeleteFunc(all, func(r namedRung) bool { return r.Needs.Missing() != "" })
}

func fastest() namedRung { return runnable[len(runnable)-1] }

// largestN returns the size at which a test stops, without -slow and with it.
func largestN(quick, thorough int) int {
	if *slow {
		return thorough
	}
	return quick
}

func seededRandom(n int) *rand.Rand { return rand.New(rand.NewPCG(9663, uint64(n))) }

// A way is the method that a test forces on both colours.
type way string

const (
	tuned    way = "the tuned method"
	tallying way = "tallying"
	matching way = "matching"
)

// classOn returns a class that is counted in the given way.
func classOn(p way, of *bycolour.Class) *class {
	return classWith(p, of, newLattices(of.N))
}

func classWith(p way, of *bycolour.Class, lattices *[2][2]lattice) *class {
	c := newClass(of, lattices)
	if p == tallying && of.SharesShapes() { // so that both ways to multiply tables are tried
		c.pairs = c.allPairs()
	}
	for _, s := range c.sides {
		if p != tuned {
			s.tallies, s.stemQueens = p == tallying, max(s.probeQueens()-tailQueens, 0)
		}
	}
	return c
}

// unitOf returns the unit of a lead with the given partners, which are in order of value.
func unitOf(c *bycolour.Class, lead bycolour.Set, partners ...bycolour.Set) bycolour.Unit {
	return c.UnitOf(bycolour.Path{Lead: lead}, partners...)
}

// schemes has those that the driver counts.
var schemes = []unit.Scheme{unit.Colours, unit.Shapes}

// unitsByClass returns the units of a board.
func unitsByClass(units *bycolour.Units) map[*bycolour.Class][]bycolour.Unit {
	byClass := map[*bycolour.Class][]bycolour.Unit{}
	for index := range units.Len() {
		u := units.At(index)
		byClass[u.Class] = append(byClass[u.Class], u)
	}
	return byClass
}

func lastLead(u bycolour.Unit) bycolour.Set { return u.Paths[len(u.Paths)-1].Lead }

func mustCount(t *testing.T, w *worker, c *class, u bycolour.Unit) uint64 {
	t.Helper()
	count, err := w.count(t.Context(), c, u, lastLead(u))
	if err != nil {
		t.Fatal(err)
	}
	return count
}

// A cell is the places of its even columns and its odd ones.
type cell [2]int

// ways has the counts of one row set, by colour and cell.
type ways struct {
	kept   [2]int
	counts [2][]uint32
}

func (w *ways) at(of bycolour.Colour, c cell) uint64 {
	return uint64(w.counts[of][c[bycolour.Even]*w.kept[bycolour.Odd]+c[bycolour.Odd]])
}

// eachCell visits every cell of the first kept column sets.
func eachCell(kept [2]int, visit func(cell)) {
	for even := range kept[bycolour.Even] {
		for odd := range kept[bycolour.Odd] {
			visit(cell{even, odd})
		}
	}
}

// watch returns the ways that will get a copy of what the worker hands in for one row set, of a board that shares no shapes.
func watch(w *worker, kept [2]int) *ways {
	seen := &ways{kept: kept}
	for of := range seen.counts {
		seen.counts[of] = make([]uint32, kept[bycolour.Even]*kept[bycolour.Odd])
	}
	w.job.handIn = func(j *job, partner int, strip view) {
		s, first := j.probes.side, j.firstPlace
		for probePlace := range kept[s.probes.cols] {
			for keyPlace := first; keyPlace < min(first+s.stripPlaces, kept[s.keys.cols]); keyPlace++ {
				var c cell
				c[s.probes.cols], c[s.keys.cols] = probePlace, keyPlace
				seen.counts[s.keys.colour][c[bycolour.Even]*kept[bycolour.Odd]+c[bycolour.Odd]] += uint32(strip.at(strip.index(probePlace, keyPlace-first)))
			}
		}
		w.product.take(j, partner, strip)
	}
	return seen
}

// soil fills a worker's matrices with counts that an earlier unit might have left.
func soil(w *worker) {
	all := append([]counts{w.counter.counts}, w.strips.white[:]...)
	for _, t := range slices.Concat(w.tables.tables[0][:], w.tables.tables[1][:], w.tables.folded[:]) {
		all = append(all, t.counts)
	}
	for _, c := range all {
		buffer := c.narrow[:cap(c.narrow)]
		for i := range buffer {
			buffer[i] = 1234
		}
	}
}
