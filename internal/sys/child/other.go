//go:build !linux

package child

// Supervise has work to do only on Linux.
func Supervise() (finish func()) { return func() {} }

// CurrentCPU has no meaning here.
func CurrentCPU() int { return 0 }

// pinThread leaves the choice of CPU to the system.
func pinThread([]int) (unpin func()) { return func() {} }
