package blocking

import "testing"

func TestEachPairIsTriedOnce(t *testing.T) {
	for n := 1; n <= 11; n++ {
		tops, bottoms := len(appendParts(nil, n, 0, n/3, part{})), len(appendParts(nil, n, n/3, n, part{}))
		tries := make([]uint8, tops*bottoms)
		schedule(tops, bottoms, func(top, from, to int) {
			for bottom := from; bottom < to; bottom++ {
				tries[top*bottoms+bottom]++
			}
		})
		for pair, times := range tries {
			if times != 1 {
				t.Fatalf("each pair must be tried once, but at N=%d top %d and bottom %d were tried %d times", n, pair/bottoms, pair%bottoms, times)
			}
		}
	}
}
