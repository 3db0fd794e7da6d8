//go:build !unix

package paired

import "os"

// Only Unix tells a process that it was stopped.
func notifyResumed(chan<- os.Signal) {}
