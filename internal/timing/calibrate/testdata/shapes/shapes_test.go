// Package shapes has the benchmarks that benchpair is calibrated on. They come
// in pairs, and the one whose name ends in Slow takes longer, or just as long.
package shapes

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	m.Run()
	if os.Getenv("TEARDOWN") != "" {
		time.Sleep(100 * time.Millisecond)
	}
}

// work takes the same time for each step wherever it is linked, because each waits for the last.
//
//go:noinline
func work(steps int) (x uint64) {
	for range steps {
		x = x*2862933555777941757 + 3037000493
	}
	return x
}

func loop(b *testing.B, steps int) {
	for b.Loop() {
		work(steps)
	}
}

var document = []byte(`{"id": 7, "name": "a document", "tags": ["one", "two", "three"],
	"points": [{"x": 1.5, "y": -2}, {"x": 3, "y": 4e3}], "owner": {"name": "someone", "active": true}}`)

// BenchmarkDecode makes a share of further calls that the variable EXTRA gives, so its true ratio is known.
func BenchmarkDecode(b *testing.B) {
	extra, _ := strconv.ParseFloat(os.Getenv("EXTRA"), 64)
	owed := 0.5 // so that the calls are rounded to the nearest
	for b.Loop() {
		for owed += 1 + extra; owed >= 1; owed-- {
			var value any
			if err := json.Unmarshal(document, &value); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkLate(b *testing.B) { loop(b, 1000) }
func BenchmarkLateSlow(b *testing.B) {
	for done := 1; b.Loop(); done++ {
		work(1000)
		if done%300_000 == 0 {
			work(150_000_000)
		}
	}
}

func BenchmarkOverlapSlow(b *testing.B) { loop(b, 5_750_000) }
func BenchmarkOverlap(b *testing.B) {
	for b.Loop() {
		var beside sync.WaitGroup
		beside.Go(func() { work(750_000) })
		work(5_000_000)
		beside.Wait()
	}
}

func BenchmarkCounters(b *testing.B)     { count(b, 16) }
func BenchmarkCountersSlow(b *testing.B) { count(b, 1) }

// count gives each goroutine a counter of its own. Those that are close share a cache line.
func count(b *testing.B, distance int64) {
	counters := make([]atomic.Int64, 1<<14)
	var goroutines atomic.Int64
	b.RunParallel(func(pb *testing.PB) {
		counter := &counters[distance*goroutines.Add(1)]
		for pb.Next() {
			counter.Add(1)
		}
	})
}

func BenchmarkChattySlow(b *testing.B) { loop(b, 10_700) }
func BenchmarkChatty(b *testing.B) {
	if testing.Verbose() {
		loop(b, 13_000)
		return
	}
	loop(b, 10_000)
}

func BenchmarkSetUp(b *testing.B)     { work(100_000_000); loop(b, 10_000) }
func BenchmarkSetUpSlow(b *testing.B) { work(100_000_000); loop(b, 13_000) }

func BenchmarkFussy(b *testing.B) { loop(b, 1000) }

// BenchmarkFussySlow needs two threads, and prints what looks like a result.
func BenchmarkFussySlow(b *testing.B) {
	if runtime.GOMAXPROCS(0) < 2 {
		b.Skip("needs two threads")
	}
	loop(b, 5000)
	fmt.Fprintln(os.Stderr, b.Name(), b.N, "900 ns/op")
}

type node struct{ next *node }

var kept *node

func BenchmarkHeap(b *testing.B)     { churn(b, 1) }
func BenchmarkHeapSlow(b *testing.B) { churn(b, 40) }

// churn allocates beside a large heap, whose collections are rare and dear.
func churn(b *testing.B, nodes int) {
	heap := make([]*node, 1<<20)
	for i := range heap {
		heap[i] = new(node)
	}
	for b.Loop() {
		work(2000)
		for range nodes {
			kept = new(node)
		}
	}
	runtime.KeepAlive(heap)
}

var text = make([]byte, 4096)

//go:noinline
func lines() (count int) {
	for _, c := range text {
		if c == '\n' {
			count++
		}
	}
	return count
}

// spacer puts the two copies in different halves of a cache line.
//
//go:noinline
func spacer() int { return len(text) }

//go:noinline
func linesAgain() (count int) {
	for _, c := range text {
		if c == '\n' {
			count++
		}
	}
	return count
}

func BenchmarkCopy(b *testing.B) {
	spacer()
	for b.Loop() {
		lines()
	}
}

func BenchmarkCopySlow(b *testing.B) {
	for b.Loop() {
		linesAgain()
	}
}
