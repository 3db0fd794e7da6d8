//go:build unix

package paired

import (
	"os"
	"os/signal"
	"syscall"
)

func notifyResumed(resumed chan<- os.Signal) { signal.Notify(resumed, syscall.SIGCONT) }
