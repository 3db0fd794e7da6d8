//go:build !unix

package guard

import "os/exec"

// Only Unix can hand a process more files. Elsewhere a copy's notes go through its watcher.

func giveStderr(*exec.Cmd) (given bool) { return false }

func takeStderr() {}
