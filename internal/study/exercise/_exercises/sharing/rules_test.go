package sharing

import "testing"

func TestEveryCounterIsKept(t *testing.T) {
	all := new(tallies)
	for round := range uint64(3) {
		for thread := range threads {
			for queens := 1; queens <= maxN; queens++ {
				if got := all.counter(thread, queens).Add(1); got != round+1 {
					t.Fatalf("each thread must have a counter for each number of queens, but that of thread %d for %d holds %d in place of %d", thread, queens, got, round+1)
				}
			}
		}
	}
}
