package slicing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnIndexCountsItsOwnHalves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{5, 8, 11} {
		all := appendHalves(nil, n, n/2, n, 0)
		cut := random.IntN(len(all))
		for _, bottoms := range [][]uint64{all[:cut], all[cut:]} {
			x := newIndex(slices.Clone(bottoms))
			for _, top := range appendHalves(nil, n, 0, n/2, 0) {
				want := 0
				for _, bottom := range bottoms {
					if bottom&top == 0 {
						want++
					}
				}
				if got := x.countFits(top); int(got) != want {
					t.Fatalf("an index must count the halves that it was given, but at N=%d it counts %d for the top half %#x, which %d of them fit", n, got, top, want)
				}
			}
		}
	}
}
