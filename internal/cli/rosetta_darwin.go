package cli

import "syscall"

// underRosetta reports whether macOS runs this program by translating it.
func underRosetta() bool {
	translated, err := syscall.SysctlUint32("sysctl.proc_translated")
	return err == nil && translated == 1
}
