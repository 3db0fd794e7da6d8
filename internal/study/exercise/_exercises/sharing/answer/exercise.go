package sharing

import "sync/atomic"

// tallies has a counter for each thread and each number of queens. They start at 0.
type tallies [threads]struct {
	counters [maxN + 1]atomic.Uint64
	_        [256]byte // keeps the next thread's counters off these cache lines, and off those beside them
}

// counter returns one of a thread's own counters. No other thread writes to it.
func (t *tallies) counter(thread, queens int) *atomic.Uint64 { return &t[thread].counters[queens] }
