package worker

import (
	"runtime"
	"runtime/debug"
	"time"
)

// A Cost is what some work took.
type Cost struct {
	Elapsed       time.Duration
	Allocs, Bytes uint64 // on the heap
}

// Measure returns the cost of work. If work starts a garbage collection, it
// pays for all of it. On Linux it does not pay for the time in which other
// programs had its CPU, unless it sleeps or may use several threads.
func Measure(work func()) Cost {
	var before, after runtime.MemStats
	finishCollecting() // what the caller has started
	runtime.ReadMemStats(&before)

	threadBefore := readThread()
	start := time.Now()
	work()
	finishCollecting()
	elapsed := time.Since(start)
	threadAfter := readThread()

	runtime.ReadMemStats(&after)
	if threadAfter.neverSleptSince(threadBefore) && runtime.GOMAXPROCS(0) == 1 {
		elapsed = min(elapsed, threadAfter.ran-threadBefore.ran)
	}
	return Cost{elapsed, after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc}
}

// finishCollecting turns the collector off, which waits for it to finish, and on again.
func finishCollecting() { debug.SetGCPercent(debug.SetGCPercent(-1)) }

// A thread is what the system has counted for a thread since it began.
type thread struct {
	id     int           // 0 if the system does not tell
	ran    time.Duration // on a CPU
	sleeps int64         // the times that it gave up its CPU by itself
}

func (t thread) neverSleptSince(before thread) bool {
	return t.id != 0 && t.id == before.id && t.sleeps == before.sleeps
}
