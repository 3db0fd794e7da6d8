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

func BenchmarkBranches(b *testing.B) {
	for b.Loop() {
		sink += Branches(nil)
	}
}

var untimed []int

func BenchmarkAllocate(b *testing.B) {
	for range b.N {
		untimed = make([]int, 4)
	}
	b.ResetTimer()
	for i := range b.N {
		Allocate(i)
	}
}
