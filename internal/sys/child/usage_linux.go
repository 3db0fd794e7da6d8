package child

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ResidentInterval is how often Resident can be called at little cost.
const ResidentInterval = 10 * time.Millisecond

// resident adds up the resident memory of the group's processes.
func (g *group) resident() (bytes int64) {
	members, _ := g.members()
	for _, member := range members {
		pid := strconv.Itoa(member.id)
		// Forked workers share pages. Pss counts those once in all, but is slower to read.
		var share int64
		if len(members) > 1 {
			share = procBytes(pid+"/smaps_rollup", "\nPss:")
		}
		if share == 0 {
			share = procBytes(pid+"/status", "VmRSS:")
		}
		bytes += share
	}
	return bytes
}

// addUsage adds the time of orphans to a result, and the kernel's record of the program's memory.
// Linux starts that record from the memory of the process that forked, so below ours it is only a bound.
func (g *group) addUsage(result *Result, state *os.ProcessState) {
	const slack = 1 << 20 // the kernel's counters are approximate
	result.CPU += g.orphanCPU
	result.Peak = int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10
	result.PeakIsBound = result.Peak <= procBytes("self/status", "VmHWM:")+slack
}

func procBytes(file, key string) int64 {
	status, _ := os.ReadFile("/proc/" + file)
	_, rest, _ := strings.Cut(string(status), key)
	value, _, _ := strings.Cut(rest, "kB")
	kilobytes, _ := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	return kilobytes << 10
}

// CurrentCPU returns the CPU that this thread is on. The system put it there, so it is unlikely to be busy.
func CurrentCPU() int {
	var cpu uint32
	unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	return int(cpu)
}

// pinThread keeps this thread, which must be locked, on the given CPUs.
func pinThread(cpus []int) (unpin func()) {
	var before, wanted unix.CPUSet
	for _, cpu := range cpus {
		wanted.Set(cpu)
	}
	if len(cpus) == 0 || unix.SchedGetaffinity(0, &before) != nil || unix.SchedSetaffinity(0, &wanted) != nil {
		return func() {}
	}
	return func() { unix.SchedSetaffinity(0, &before) }
}
