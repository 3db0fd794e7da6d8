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
	return thread{id: syscall.Gettid(), ran: threadClock(), sleeps: int64(usage.Nvcsw)}
}

// threadClockIsFine is false in sandboxes that count a thread's time in ticks, which are longer than a slice.
var threadClockIsFine = func() bool {
	first, second, third := threadClock(), threadClock(), threadClock()
	return first != second && second != third
}()

func threadClock() time.Duration {
	const clockThreadCPUTime = 3
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, clockThreadCPUTime, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
