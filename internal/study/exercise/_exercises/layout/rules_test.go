package layout

import (
	"math/rand/v2"
	"testing"
)

func TestTheShelfKeepsEveryBottom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{5, 8, 11} {
		cut := 2 * n / 5
		var lines []uint64
		var pictures []picture
		fillRows(n, cut, n, 0, &picture{}, func(l uint64, p *picture) { lines, pictures = append(lines, l), append(pictures, *p) })
		// In an order of its own, the shelf cannot know the answers beforehand.
		order := random.Perm(len(lines))
		s := newShelf(len(order))
		for _, i := range order {
			lent := pictures[i]
			s.add(lines[i], &lent)
			lent = picture{}
		}
		fillRows(n, 0, cut, 0, &picture{}, func(top uint64, _ *picture) {
			got := s.nextFit(top, 0)
			for at, i := range order {
				if lines[i]&top != 0 {
					continue
				}
				if got != at {
					t.Fatalf("nextFit must find every bottom that fits, in order, but at N=%d it gave %d in place of %d", n, got, at)
				}
				if *s.picture(at) != pictures[i] {
					t.Fatalf("the shelf must keep the pictures, but at N=%d picture %d is not the one that was added", n, at)
				}
				got = s.nextFit(top, at+1)
			}
			if got >= 0 {
				t.Fatalf("nextFit must find only bottoms that fit, but at N=%d it gave %d in place of -1", n, got)
			}
		})
	}
}
