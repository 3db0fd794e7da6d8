package testing

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

const hookProcessClock, hookThreadClock = 2, 3

func hookClock(id uintptr) time.Duration {
	var t syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, id, uintptr(unsafe.Pointer(&t)), 0)
	return time.Duration(t.Nano())
}

func hookCPUTime() time.Duration { return hookClock(hookProcessClock) }

// hookHoldToCPU holds all threads to one CPU. Later threads inherit that.
func hookHoldToCPU(cpu int) bool {
	mask := make([]uint64, cpu/64+1)
	mask[cpu/64] = 1 << (cpu % 64)
	threads, err := os.ReadDir("/proc/self/task")
	held := err == nil
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		_, _, errno := syscall.RawSyscall(syscall.SYS_SCHED_SETAFFINITY, uintptr(id), uintptr(8*len(mask)), uintptr(unsafe.Pointer(&mask[0])))
		held = held && errno == 0
	}
	return held
}

// A hookThread is the state of the thread that runs the benchmark.
type hookThread struct {
	id     int
	at     time.Time
	awake  time.Duration // on a CPU, or waiting for one
	sleeps int64
}

func hookThisThread() hookThread {
	if !hook.shared {
		return hookThread{}
	}
	runtime.LockOSThread() // or reading the file could move it to another
	defer runtime.UnlockOSThread()
	const ofThread = 1
	var usage syscall.Rusage
	syscall.Getrusage(ofThread, &usage)
	var ran, waited time.Duration
	figures, _ := os.ReadFile("/proc/thread-self/schedstat")
	at := time.Now()
	fmt.Sscan(string(figures), &ran, &waited)
	return hookThread{syscall.Gettid(), at, hookClock(hookThreadClock) + waited, int64(usage.Nvcsw)}
}

// asleepSince returns the time for which the benchmark slept or was blocked.
// With GOMAXPROCS at 1, Go code moves to another thread only after such a pause.
func (t hookThread) asleepSince(first hookThread) time.Duration {
	switch {
	case t.id != first.id:
		return t.at.Sub(first.at)
	case t.sleeps == first.sleeps:
		return 0
	}
	return t.at.Sub(first.at) - (t.awake - first.awake)
}
