package join

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// firstSampledN is the first size at which these tests take some row sets, and not all.
const firstSampledN = 13

func TestEveryWayGivesTheSameUnits(t *testing.T) {
	for n := 1; n < firstSampledN; n++ {
		byClass := unitsByClass(bycolour.NewUnits(unit.Colours, n))
		if n%2 == 0 {
			maps.Copy(byClass, unitsByClass(bycolour.NewUnits(unit.Shapes, n)))
		}
		for of, units := range byClass {
			want := make([]uint64, len(units))
			for i, u := range units {
				for _, partner := range u.Partners {
					for at, weight := u.From, u.RowWeight(u.Lead, partner); at <= u.To && weight > 0; at++ {
						want[i] += weight * rowSet{of, u.Move(bycolour.Odd, u.Lead, at), u.Move(bycolour.Even, partner, at)}.plainCount()
					}
				}
			}
			for _, r := range runnable {
				for _, p := range []way{tallying, matching} {
					w, c := newWorker(r.Kernels), classOn(p, of)
					for i, u := range units {
						soil(w)
						if got := mustCount(t, w, c, u); got != want[i] {
							t.Fatalf("N=%d, %s by %s: lead %b counts %d, the plain search %d", n, r.name, p, u.Lead, got, want[i])
						}
					}
				}
			}
		}
	}
}

// smallRowSet returns a row set that has solutions and few cells, and its plain
// count. A lead of low rank has few cells, but the lowest are too crowded for a solution.
func smallRowSet(t *testing.T, n int) (rowSet, uint64) {
	units := bycolour.NewUnits(unit.Colours, n)
	balanced := units.Classes[0]
	if n%2 == 1 {
		balanced = units.Classes[(n+1)/4]
	}
	var paths []bycolour.Path
	var partners []bycolour.Set
	for _, u := range unitsByClass(units)[balanced] {
		if u.Lead == u.Paths[0].Lead {
			partners = append(partners, u.Partners...)
		}
		if len(u.Paths) > len(paths) {
			paths = u.Paths
		}
	}
	random := seededRandom(n)
	for i := 0; i < len(paths); i += 1 + i/2 {
		counted := slices.DeleteFunc(slices.Clone(partners), func(partner bycolour.Set) bool { return balanced.RowWeight(paths[i].Lead, partner) == 0 })
		r := rowSet{balanced, paths[i].Lead, counted[random.IntN(len(counted))]}
		if count := r.plainCount(); count > 0 {
			return r, count
		}
	}
	t.Fatalf("N=%d: no row set with a solution was found", n)
	return rowSet{}, 0
}

func TestAWholeRowSetOfEverySize(t *testing.T) {
	for n := firstSampledN; n <= largestN(20, unit.MaxBigN); n++ {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			set, want := smallRowSet(t, n)
			weight := set.RowWeight(set.lead, set.partner)
			for _, r := range runnable {
				for _, p := range []way{tallying, matching} {
					got := mustCount(t, newWorker(r.Kernels), classOn(p, set.Class), unitOf(set.Class, set.lead, set.partner))
					if got != weight*want {
						t.Errorf("%s by %s counts %d, the plain search %d", r.name, p, got, weight*want)
					}
				}
			}
		})
	}
}

// A typical row set of a large board has millions of cells, in several strips.
// The plain search checks a few, and the count is checked against all of them.
func TestCellsOfEveryClass(t *testing.T) {
	for n := firstSampledN; n <= largestN(20, unit.MaxN); n++ {
		rungs := runnable
		if n > 24 {
			rungs = []namedRung{fastest()}
		}
		units := bycolour.NewUnits(unit.Colours, n)
		byClass := unitsByClass(units)
		for _, r := range rungs {
			w := newWorker(r.Kernels) // it goes from class to class, as in a count
			for _, of := range units.Classes {
				c := classOn(tuned, of)
				if set, found := drawRowSet(c, byClass[of]); found {
					t.Run(fmt.Sprintf("%d/%s/%d", n, r.name, of.Queens[bycolour.Even]), func(t *testing.T) { checkCells(t, w, c, set) })
				}
			}
		}
	}
}

// drawRowSet returns a seeded row set, unless the bound rules out the whole class.
func drawRowSet(c *class, units []bycolour.Unit) (set rowSet, found bool) {
	random := seededRandom(c.N)
	for _, i := range random.Perm(len(units)) {
		u := units[i]
		for _, j := range random.Perm(len(u.Partners)) {
			if c.weight(u.Lead, u.Partners[j]) > 0 {
				return rowSet{c.Class, u.Lead, u.Partners[j]}, true
			}
		}
	}
	return rowSet{}, false
}

func checkCells(t *testing.T, w *worker, c *class, set rowSet) {
	cells := c.CellsOf(set.lead)
	seen := watch(w, cells.Kept)
	soil(w)
	got := mustCount(t, w, c, unitOf(c.Class, set.lead, set.partner))

	var want uint64
	var fullest [2]cell
	eachCell(cells.Kept, func(at cell) {
		want += seen.at(bycolour.White, at) * seen.at(bycolour.Black, at) * cells.Weight(at[bycolour.Even], at[bycolour.Odd])
		for _, of := range colours {
			if seen.at(of, at) > seen.at(of, fullest[of]) {
				fullest[of] = at
			}
		}
	})
	want *= c.RowWeight(set.lead, set.partner)
	if got != want {
		t.Errorf("the row set counts %d, and its cells add up to %d", got, want)
	}

	random := seededRandom(c.N)
	lastEven, lastOdd := cells.Kept[bycolour.Even]-1, cells.Kept[bycolour.Odd]-1
	for _, of := range colours {
		even, odd := random.IntN(lastEven+1), random.IntN(lastOdd+1)
		for _, at := range []cell{{0, 0}, {0, lastOdd}, {lastEven, 0}, {lastEven, lastOdd}, {even, odd}, fullest[of]} {
			if got, want := seen.at(of, at), set.plainWays(of, at); got != want {
				t.Errorf("colour %d has %d ways in cell %v, and %d by the plain search", of, got, at, want)
			}
		}
	}
}

func TestTheBoundSkipsOnlyRowSetsWithoutAPlacement(t *testing.T) {
	for n := 4; n <= largestN(14, 18); n++ {
		skipped := 0
		for of, units := range unitsByClass(bycolour.NewUnits(unit.Colours, n)) {
			c := classOn(tuned, of)
			for _, u := range units {
				for _, partner := range u.Partners {
					if u.RowWeight(u.Lead, partner) == 0 || c.weight(u.Lead, partner) > 0 {
						continue
					}
					skipped++
					fuller := bycolour.White
					if 2*(u.Lead.Size()+partner.Size()) < n {
						fuller = bycolour.Black
					}
					if ways := plainWays(n, fuller, maskOf(n, fuller, partner, u.Lead), 1<<n-1); ways > 0 {
						t.Fatalf("N=%d: lead %b with partner %b is skipped, but colour %d has %d ways", n, u.Lead, partner, fuller, ways)
					}
				}
			}
		}
		if skipped == 0 {
			t.Errorf("N=%d: the bound skips nothing", n)
		}
	}
}
