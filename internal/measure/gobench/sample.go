package gobench

import (
	"maps"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
)

// A Sample is one run of a benchmark, with a fixed number of operations.
type Sample struct {
	Ops int
	// Metrics holds what go test would print, unrounded, by the units: ns/op, B/op, allocs/op and any others.
	Metrics map[string]float64

	seen    figures
	custom  []string // the units that the benchmark reports by itself
	process child.Result
}

// figures are what the hook saw of a sample.
type figures struct {
	Ops           int
	Timed         time.Duration // by the benchmark's timer
	Shared        bool          // the timer showed CPU time
	Processed     int64         // the argument of b.SetBytes
	Allocs, Bytes int64
	Threads       int // GOMAXPROCS, as the program found it
	Stops         int // of the timer

	// These reach from the timer's first start to its last stop.
	Wall, CPU  time.Duration
	Asleep     time.Duration // known only on a shared CPU
	Goroutines int           // besides the benchmark's own, that existed or were made

	Headroom int64 // the bytes that may be allocated between two collections
	Scanned  int64 // the bytes that a collection must search for pointers
}

// usualUnits are those of package testing, in its order.
var usualUnits = []string{"ns/op", "MB/s", "B/op", "allocs/op"}

func newSample(seen figures, custom map[string]float64) Sample {
	if seen.Ops == 0 {
		return Sample{}
	}
	ops := float64(seen.Ops)
	metrics := map[string]float64{"ns/op": float64(seen.Timed) / ops, "B/op": float64(seen.Bytes) / ops, "allocs/op": float64(seen.Allocs) / ops}
	if seen.Processed > 0 && seen.Timed > 0 {
		metrics["MB/s"] = float64(seen.Processed) * ops / 1e6 / seen.Timed.Seconds()
	}
	maps.Copy(metrics, custom)
	return Sample{Ops: seen.Ops, Metrics: metrics, seen: seen, custom: slices.Sorted(maps.Keys(custom))}
}

// CPU is the CPU time of the sample's whole process.
func (s Sample) CPU() time.Duration { return s.process.CPU }

// Span is the time from the timer's first start to its last stop: by the clock, and in CPU time where the system tells.
func (s Sample) Span() (wall, cpu time.Duration) { return s.seen.Wall, s.seen.CPU }

// perOp is the seconds that go test would give for an operation.
func (s Sample) perOp() float64 { return s.Metrics["ns/op"] / 1e9 }

// busySeconds is the time of an operation, without any in which it waited for a CPU.
func (s Sample) busySeconds() float64 {
	timed, f := s.seen.Timed.Seconds(), s.seen
	switch {
	case f.Shared || f.CPU <= 0: // it is CPU time already, or this system does not tell
	case f.Stops <= 2:
		timed = min(timed, f.CPU.Seconds())
	default:
		timed *= min(f.CPU.Seconds()/f.Wall.Seconds(), 1)
	}
	return max(timed, 1e-9) / float64(s.Ops)
}

// collectionCost is about the seconds of work in one garbage collection. It comes from a model,
// because a short sample may meet no collection, and on a busy machine no clock would tell.
func (s Sample) collectionCost() float64 {
	const fixedSeconds, secondsPerByte = 200e-6, 1e-9
	return fixedSeconds + secondsPerByte*float64(s.seen.Scanned)
}

// collectorShare is about the time that the garbage collector works for, over the sample's own.
func (s Sample) collectorShare() float64 {
	collections := float64(s.seen.Bytes) / float64(max(s.seen.Headroom, 1))
	return collections * s.collectionCost() / (s.busySeconds() * float64(s.Ops))
}
