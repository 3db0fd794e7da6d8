package symmetry

import "testing"

// Other weights can give the right total too, but only by hiding it in themselves.
func TestAColumnAndItsImageCountTwice(t *testing.T) {
	for n := 1; n <= maxN; n++ {
		for col := range n {
			if own, image := weight(n, col), weight(n, n-1-col); own > 2 || image > 2 || own+image != 2 {
				t.Fatalf("at N=%d, column %d has the weight %d and its mirror image %d, so their solutions do not count once each", n, col, own, image)
			}
		}
	}
}
