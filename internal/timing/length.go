package timing

import (
	"sync"
	"time"
)

// shortest is the least time that a slice aims for: a millisecond, or twenty
// ticks where the clock is coarse, as it is on Windows.
var shortest = sync.OnceValue(func() time.Duration {
	tick := time.Hour
	for range 3 { // the smallest of three, since the process may be paused in one
		start := time.Now()
		var elapsed time.Duration
		for elapsed == 0 {
			elapsed = time.Since(start)
		}
		tick = min(tick, elapsed)
	}
	return max(time.Millisecond, 20*tick)
})

// sliceLength is the time of one slice of a count that takes the given time. Long
// counts have large tables, which each turn must fetch into the cache again.
// Longer slices keep that cost small.
func sliceLength(count time.Duration) time.Duration {
	return max(shortest(), min(count/100, 10*time.Millisecond))
}

// partsIn is the number of slices of about the given length in a count of so many units.
func partsIn(count, length time.Duration, units int) int {
	return int(max(1, min(int64(count/length), int64(units))))
}

// callsIn is the number of whole counts that fill a slice of the given length.
func callsIn(count, length time.Duration) int {
	return int((length + count - 1) / count)
}
