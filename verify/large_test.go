package verify

import (
	"flag"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
)

var slow = flag.Bool("slow", false, "also run the checks that take minutes")

// quickRungs returns the project's available rungs that are quick enough to count large boards in a test.
func quickRungs() (names []string) {
	for _, rung := range catalogue.All() {
		if rung.Available() && rung.QuickN > defaultMaxN && !rung.Added {
			names = append(names, rung.Name)
		}
	}
	return names
}

func TestSampledUnitsOfLargeBoards(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference is slow on large boards")
	}
	maxN, sample := 17, 2
	if *slow {
		maxN, sample = 20, 8
	}
	c := newChecker(t.Context(), LadderOptions{})
	for n := defaultMaxN + 1; n <= maxN; n++ {
		for _, name := range quickRungs() {
			rung, _ := catalogue.Lookup(name)
			if err := c.sampleOfUnits(subject{Rung: rung}, n, sample); err != nil {
				t.Errorf("%s at N=%d: %v", name, n, err)
			}
		}
	}
}

func TestTotalsOfLargeBoards(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	mustPass(t, LadderOptions{Variants: quickRungs(), MaxN: 18})
}

// From N=19 a total needs more than 32 bits.
func TestTotalsOfTheFastestRung(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	const maxN = 20
	mustPass(t, LadderOptions{Variants: []string{catalogue.Default(maxN).Name}, MaxN: maxN})
}
