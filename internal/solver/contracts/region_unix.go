//go:build unix

package contracts

import "golang.org/x/sys/unix"

// A region is regionBytes of memory, and then a fence that faults at any touch.
type region []byte

// fenceBytes is a whole number of pages on every system.
const fenceBytes = 1 << 16

func newRegion() region {
	memory, err := unix.Mmap(-1, 0, regionBytes+fenceBytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		panic(err)
	}
	if err := unix.Mprotect(memory[regionBytes:], unix.PROT_NONE); err != nil {
		panic(err)
	}
	return memory
}

func (region) fenceStands() bool { return true }

func (r region) free() {
	if err := unix.Munmap(r); err != nil {
		panic(err)
	}
}
