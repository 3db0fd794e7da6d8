//go:build unix

package child

import (
	"os"
	"syscall"
)

// FirstFile is for the program that was started: it returns the first of its Command's Files.
func FirstFile(name string) *os.File {
	const descriptor = 3
	syscall.CloseOnExec(descriptor)
	return os.NewFile(descriptor, name)
}
