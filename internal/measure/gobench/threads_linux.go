package gobench

import (
	"bytes"
	"fmt"
	"os"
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

// busyThreads counts the threads of a Go program that are on a CPU or wait for one.
// Unlike CPU time, that does not depend on how busy the machine is.
func busyThreads(pid int) (busy int, seen bool) {
	dir, err := os.Open(fmt.Sprintf("/proc/%d/task", pid))
	if err != nil {
		return 0, false
	}
	defer dir.Close()
	ids, _ := dir.Readdirnames(0) // in the order in which they began
	for i, id := range ids {
		if i == 1 { // the runtime's monitor, which wakes often and runs no Go code
			continue
		}
		stat, err := os.ReadFile(dir.Name() + "/" + id + "/stat")
		state := stat[bytes.LastIndexByte(stat, ')')+1:] // it follows the program's name
		if err != nil || bytes.HasPrefix(state, []byte(" Z")) {
			return 0, false
		}
		if bytes.HasPrefix(state, []byte(" R")) {
			busy++
		}
	}
	return busy, len(ids) > 0
}
