package worker

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
)

// Time returns how long work takes. If work starts a garbage collection, it
// pays for all of it. On Linux it does not pay for the time in which its thread
// was ready to run, and another program had the CPU.
func Time(work func()) time.Duration {
	outerStart := time.Now()
	before := readQueueTime()

	start := time.Now()
	work()
	percent := debug.SetGCPercent(-1) // turning the collector off waits for it to finish
	debug.SetGCPercent(percent)
	elapsed := time.Since(start)

	after := readQueueTime()
	if after.thread == "" || after.thread != before.thread {
		return elapsed
	}
	// The wait may lie just outside the work, so it is taken from a time that surely holds it.
	return min(elapsed, time.Since(outerStart)-(after.waited-before.waited))
}

// A queueTime is how long a thread has waited for a CPU since it began.
type queueTime struct {
	thread string // empty if the system does not tell
	waited time.Duration
}

func readQueueTime() queueTime {
	thread, err := os.Readlink("/proc/thread-self")
	if err != nil {
		return queueTime{}
	}
	// The figures are the nanoseconds run, the nanoseconds waited, and the number of turns.
	text, _ := os.ReadFile("/proc/" + thread + "/schedstat")
	figures := strings.Fields(string(text))
	if len(figures) < 2 {
		return queueTime{}
	}
	waited, err := strconv.ParseInt(figures[1], 10, 64)
	if err != nil {
		return queueTime{}
	}
	return queueTime{thread, time.Duration(waited)}
}
