package balance

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachTaskIsDealtOnce(t *testing.T) {
	for _, tasks := range []int{4, 9, 12 * 12, 14 * 14, maxN * maxN, 100_000} {
		d := newDealer(tasks)
		dealt := make([]atomic.Int32, tasks)
		var running sync.WaitGroup
		for thread := range threads {
			running.Go(func() {
				for task, ok := d.deal(thread); ok; task, ok = d.deal(thread) {
					dealt[task].Add(1)
				}
			})
		}
		running.Wait()
		for task := range dealt {
			if times := dealt[task].Load(); times != 1 {
				t.Fatalf("each task must be dealt once, but task %d of %d was dealt %d times", task, tasks, times)
			}
		}
	}
}
