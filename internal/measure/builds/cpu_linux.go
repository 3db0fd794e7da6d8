package builds

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// CurrentCPU returns the CPU that this thread is on. The system put it there, so it is unlikely to be busy.
func CurrentCPU() int {
	var cpu uint32
	unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	return int(cpu)
}

// HoldToCPU keeps this thread, and the processes that it starts, on one CPU.
// Releasing frees the thread, and the processes stay held.
func HoldToCPU(cpu int) (release func(), held bool) {
	runtime.LockOSThread()
	var before, one unix.CPUSet
	one.Set(cpu)
	if unix.SchedGetaffinity(0, &before) != nil || unix.SchedSetaffinity(0, &one) != nil {
		return runtime.UnlockOSThread, false
	}
	return func() {
		unix.SchedSetaffinity(0, &before)
		runtime.UnlockOSThread()
	}, true
}
