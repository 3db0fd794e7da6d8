package gobench

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// canLook says whether the system tells what another process's threads do.
const canLook = true

// cpuTime returns the time that a process has run for, or zero if it has gone.
func cpuTime(pid int) time.Duration {
	const schedulerClock = 2
	clock := int32(^pid<<3 | schedulerClock) // as clock_getcpuclockid(3) makes it
	var t unix.Timespec
	if unix.ClockGettime(clock, &t) != nil {
		return 0
	}
	return time.Duration(t.Nano())
}

// busyThreads returns the busy threads of a Go program for a look, or nil if it has gone.
// Unlike its CPU time, they do not depend on how busy the machine is.
func busyThreads(pid int) map[string]time.Duration {
	dir, err := os.Open(fmt.Sprintf("/proc/%d/task", pid))
	if err != nil {
		return nil
	}
	defer dir.Close()
	ids, _ := dir.Readdirnames(0) // in the order in which they began
	if len(ids) < 2 {
		return nil
	}
	busy := map[string]time.Duration{}
	// The second is the runtime's monitor, which wakes often and runs no Go code.
	for _, id := range slices.Delete(ids, 1, 2) {
		thread := dir.Name() + "/" + id
		stat, err := os.ReadFile(thread + "/stat")
		state := stat[bytes.LastIndexByte(stat, ')')+1:] // it follows the program's name
		if err != nil || bytes.HasPrefix(state, []byte(" Z")) {
			return nil
		}
		if bytes.HasPrefix(state, []byte(" R")) {
			var cpu time.Duration
			figures, _ := os.ReadFile(thread + "/schedstat") // without them, every busy thread counts as working
			fmt.Sscan(string(figures), &cpu)
			busy[id] = cpu
		}
	}
	return busy
}
