package builds

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// HoldToOneCPU keeps this thread, and the processes that it starts, on the CPU
// where it is now. The system put it there, so that CPU is unlikely to be busy.
// Releasing frees the thread, and the processes stay held.
func HoldToOneCPU() (release func(), held bool) {
	runtime.LockOSThread()
	var before, one unix.CPUSet
	var cpu uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	one.Set(int(cpu))
	if errno != 0 || unix.SchedGetaffinity(0, &before) != nil || unix.SchedSetaffinity(0, &one) != nil {
		return runtime.UnlockOSThread, false
	}
	return func() {
		unix.SchedSetaffinity(0, &before)
		runtime.UnlockOSThread()
	}, true
}
