// These benchmarks are of the kinds that are hard to run rightly.
package kinds

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv("HANG") != "" {
		time.Sleep(time.Hour)
	}
	m.Run()
}

func loop(b *testing.B) {
	for b.Loop() {
	}
}

func BenchmarkNames(b *testing.B) {
	b.Run("users/42", loop)
	b.Run("users", loop)
	b.Run("panics", func(*testing.B) { panic("no room") })
	b.Run("a+b (2)", loop)
}

func BenchmarkFails(b *testing.B) {
	b.Run("now", func(b *testing.B) { b.Fatal("wrong sum") })
	b.Run("later", func(b *testing.B) {
		if b.N > 1 {
			b.Error("too many")
		}
	})
}

func BenchmarkSkips(b *testing.B) { b.Skip("no GPU") }

func BenchmarkExits(*testing.B) {
	fmt.Println("no config")
	os.Exit(3)
}

func BenchmarkPrints(b *testing.B) {
	fmt.Printf("--- SKIP: %s\n%[1]s 5 900 ns/op 9 items/op\nno newline", b.Name())
	loop(b)
	b.ReportMetric(7, "items/op")
}

// BenchmarkWorld reports what it can see of how it is run.
func BenchmarkWorld(b *testing.B) {
	loop(b)
	if testing.Verbose() {
		b.Error("it is verbose")
	}
	b.ReportMetric(float64(runtime.NumCPU()), "cpus")
}

func BenchmarkTwice(b *testing.B) { b.Run("inside", loop) }

var kept *int64

func BenchmarkRare(b *testing.B) {
	for i := range b.N {
		if i%10 == 0 {
			kept = new(int64)
		}
	}
}

// BenchmarkLots reports how many operations one goroutine could take while the other had only begun its first.
func BenchmarkLots(b *testing.B) {
	if b.N == 1 {
		return
	}
	var goroutines, taken atomic.Int64
	begun, done := make(chan bool), make(chan bool)
	b.RunParallel(func(pb *testing.PB) {
		if goroutines.Add(1) == 1 {
			pb.Next()
			close(begun)
			<-done
			for pb.Next() {
			}
			return
		}
		<-begun
		for pb.Next() {
			taken.Add(1)
		}
		close(done)
	})
	b.ReportMetric(float64(int64(b.N)-taken.Load()), "lot")
}

func BenchmarkObstacle(b *testing.B) {
	b.Run("none", func(b *testing.B) {
		time.Sleep(time.Millisecond) // a set-up is no part of it
		loop(b)
	})
	b.Run("overlaps", func(b *testing.B) {
		for b.Loop() {
			var group sync.WaitGroup
			group.Go(func() {})
			group.Wait()
		}
	})
	b.Run("sleeps", func(b *testing.B) {
		for b.Loop() {
			time.Sleep(time.Millisecond)
		}
	})
	b.Run("reports", func(b *testing.B) { b.ReportMetric(5, "ns/op") })
}

func BenchmarkCodec(b *testing.B) {
	var encoded bool
	b.Run("encode", func(*testing.B) { encoded = true })
	b.Run("decode", func(b *testing.B) {
		if loop(b); !encoded {
			b.Error("nothing to decode")
		}
	})
}

func BenchmarkShifty(b *testing.B) {
	b.Run(fmt.Sprint(os.Getpid()), func(*testing.B) {
		if os.Getenv("SHIFTY") != "" {
			panic("again")
		}
	})
}
