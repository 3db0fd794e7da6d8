package halfboard

import (
	"flag"
	"math/big"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

var slow = flag.Bool("slow", false, "also check the largest boards")

// largestTestedN leaves to the slow checks the boards that take seconds to split into units.
func largestTestedN() int {
	if *slow {
		return unit.MaxN
	}
	return 22
}

// A crossed unit takes in every place for the middle row's queen: one for each
// of the top's h columns beside the middle.
func TestOrbitWeightsCoverEveryColumnSet(t *testing.T) {
	for n := 1; n <= largestTestedN(); n++ {
		h := n / 2
		var centred, got uint64
		units := columnSets(n)
		for _, u := range units {
			if u&crossed != 0 {
				got += u.weight(n) * uint64(h)
			} else {
				centred += u.weight(n)
			}
		}
		sets := new(big.Int).Binomial(int64(2*h), int64(h)).Uint64()
		want := sets
		if n%2 == 1 {
			want *= uint64(n) // the middle row's queen has n places, the centre among them
		}
		if centred != sets || centred+got != want {
			t.Errorf("N=%d: the weights add up to %d, %d of it uncrossed; want %d and %d", n, centred+got, centred, want, sets)
		}
		if !slices.IsSorted(units) || uint64(len(units)) >= unitStride {
			t.Errorf("N=%d: the %d units are out of order or too many to number", n, len(units))
		}
	}
}

// Numbering by a prime stride visits each unit once.
func TestUnitStrideIsPrime(t *testing.T) {
	if !big.NewInt(unitStride).ProbablyPrime(0) {
		t.Error("it is not")
	}
}

func TestWeightsOfUnitsThatAreTheirOwnImage(t *testing.T) {
	for _, c := range []struct {
		name string
		n    int
		unit columnSet
		want uint64
	}{
		{"no symmetry", 8, newColumnSet(0b0011, 0b0101), 4},
		{"its own mirror image", 8, newColumnSet(0b0011, 0b0011), 2},
		{"its own half turn", 8, newColumnSet(0b0001, 0b1110), 2},
		{"the centre queen", 9, newColumnSet(0b0011, 0b0101), 4},
		{"the centre queen, its own mirror image", 9, newColumnSet(0b0011, 0b0011), 2},
		{"the centre queen alone", 1, 0, 1},
		{"crossed", 9, newColumnSet(0b0001, 0b1110) | crossed, 4},
		{"crossed, its own mirror image", 9, newColumnSet(0b0011, 0b0011) | crossed, 2},
	} {
		if got := c.unit.weight(c.n); got != c.want {
			t.Errorf("%s: weight %d, want %d", c.name, got, c.want)
		}
	}
}

func TestRankTellsSetsApartButNotComplements(t *testing.T) {
	for h := 1; h <= unit.MaxN/2; h++ {
		all := lineSet(1)<<h - 1
		seen := map[uint32]bool{}
		for set := range all/2 + 1 {
			if r := rank(set, h); seen[r] || r != rank(all^set, h) {
				t.Fatalf("h=%d: set %b has rank %d, which is taken or not its complement's", h, set, r)
			}
			seen[rank(set, h)] = true
		}
	}
}

// The lesson docs/meet.md works through this unit. Its bottom has the columns 1, 3 and 5 of six.
func TestTheUnitOfTheLesson(t *testing.T) {
	const left, right, topRows, bottomRows lineSet = 0b010, 0b101, 0b011, 0b100
	ranks := [...]uint32{rank(left, 3), rank(right, 3), rank(topRows, 3), rank(bottomRows, 3)}
	u := newColumnSet(left, right)
	if ranks != [...]uint32{3, 3, 1, 1} || u.weight(6) != 2 || !slices.Contains(columnSets(6), u) {
		t.Errorf("its ranks are %v and its weight is %d, and the units are %x", ranks, u.weight(6), columnSets(6))
	}
}
