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
// programs had its CPU, unless it sleeps or may use several threads. Work that
// is meant to have one thread, and takes more, pays for them all.
func Measure(work func()) Cost {
	threads := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(threads)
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
	if threads == 1 {
		elapsed = threadAfter.chargeSince(threadBefore, elapsed)
	}
	return Cost{elapsed, after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc}
}

// finishCollecting turns the collector off, which waits for it to finish, and on again.
func finishCollecting() { debug.SetGCPercent(debug.SetGCPercent(-1)) }

// A thread is what the system has counted for a thread since it began.
type thread struct {
	id     int           // 0 if the system does not tell
	ran    time.Duration // on a CPU
	allRan time.Duration // with all the process's other threads
	sleeps int64         // the times that it gave up its CPU by itself
}

// chargeSince returns the time that work on one thread is to pay, of which elapsed has passed on the wall clock.
func (t thread) chargeSince(before thread, elapsed time.Duration) time.Duration {
	charge := elapsed
	if t.id != 0 && t.id == before.id && t.sleeps == before.sleeps {
		charge = min(elapsed, t.ran-before.ran)
	}
	// The runtime has a thread that wakes often, and uses up to a tenth of the time that passes. To charge that would only add noise.
	margin := elapsed/4 + 200*time.Microsecond
	if all := t.allRan - before.allRan; all > charge+margin {
		return all
	}
	return charge
}
