//go:build !linux

package builds

// holdToOneCPU leaves the choice of CPU to the system.
func holdToOneCPU() (release func()) { return func() {} }
