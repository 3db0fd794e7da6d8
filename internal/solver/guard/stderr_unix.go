//go:build unix

package guard

import (
	"os"
	"os/exec"
	"syscall"
)

// giveStderr hands a copy the true standard error, beside its pipe. Its notes
// and its progress bar then reach the terminal, and are not taken for a rung's prints.
func giveStderr(cmd *exec.Cmd) (given bool) {
	cmd.ExtraFiles = []*os.File{os.Stderr}
	return true
}

// takeStderr is the copy's side of giveStderr.
func takeStderr() {
	const firstExtraFile = 3
	syscall.CloseOnExec(firstExtraFile)
	os.Stderr = os.NewFile(firstExtraFile, "/dev/stderr")
}
