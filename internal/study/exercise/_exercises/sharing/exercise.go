package sharing

import "sync/atomic"

// tallies has a counter for each thread and each number of queens. They start at 0.
type tallies [maxN + 1][threads]atomic.Uint64

// counter returns one of a thread's own counters. No other thread writes to it.
func (t *tallies) counter(thread, queens int) *atomic.Uint64 { return &t[queens][thread] }
