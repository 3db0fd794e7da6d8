package worker

import (
	"syscall"
	"time"
	"unsafe"
)

func readThread() thread {
	var usage syscall.Rusage
	if !threadClockIsFine || syscall.Getrusage(syscall.RUSAGE_THREAD, &usage) != nil {
		return thread{}
	}
	return thread{id: syscall.Gettid(), ran: readClock(threadClock), allRan: readClock(processClock), sleeps: int64(usage.Nvcsw)}
}

// threadClockIsFine is false in sandboxes that count a thread's time in ticks, which are longer than a slice.
var threadClockIsFine = func() bool {
	first, second, third := readClock(threadClock), readClock(threadClock), readClock(threadClock)
	return first != second && second != third
}()

// The system's numbers for its clocks of CPU time.
const processClock, threadClock = 2, 3

func readClock(clock uintptr) time.Duration {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clock, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
