//go:build !linux

package builds

// HoldToOneCPU leaves the choice of CPU to the system.
func HoldToOneCPU() (release func(), held bool) { return func() {}, false }
