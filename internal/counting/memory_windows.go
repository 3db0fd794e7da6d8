package counting

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// memoryStatus is Windows' MEMORYSTATUSEX.
type memoryStatus struct {
	Length, Load                     uint32
	TotalPhysical, AvailablePhysical uint64
	TotalCommit, AvailableCommit     uint64
	TotalVirtual, AvailableVirtual   uint64
	_                                uint64
}

func systemMemory() uint64 {
	var status memoryStatus
	status.Length = uint32(unsafe.Sizeof(status))
	ok, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status)))
	if ok == 0 {
		return unlimited
	}
	return min(status.AvailablePhysical, status.AvailableCommit, status.AvailableVirtual)
}
