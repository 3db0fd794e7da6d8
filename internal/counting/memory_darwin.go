package counting

import "golang.org/x/sys/unix"

// systemMemory is all that is installed: macOS keeps little free, and compresses other processes' pages to make room.
func systemMemory() uint64 {
	installed, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return unlimited
	}
	return installed
}
