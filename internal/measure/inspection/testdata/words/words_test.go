package words

import "testing"

var sink int

func numbers(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

func BenchmarkSum(b *testing.B) {
	values := numbers(1000)
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		sink += Sum(values, values[:100])
	}
}
