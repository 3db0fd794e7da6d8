package kinds_test

import "testing"

func BenchmarkTwice(b *testing.B) {
	b.Run("outside", func(b *testing.B) {
		for b.Loop() {
		}
	})
}
