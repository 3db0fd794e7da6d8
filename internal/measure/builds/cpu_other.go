//go:build !linux

package builds

// CurrentCPU has no meaning here.
func CurrentCPU() int { return 0 }

// HoldToCPU leaves the choice of CPU to the system.
func HoldToCPU(int) (release func(), held bool) { return func() {}, false }
