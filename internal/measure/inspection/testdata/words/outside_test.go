package words_test

import (
	"testing"

	"example.com/words"
)

var kept *string

func BenchmarkRepeat(b *testing.B) {
	b.Run("few times", func(b *testing.B) {
		for b.Loop() {
			kept = words.Repeat("queen", 20)
		}
	})
}
