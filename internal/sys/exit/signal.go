package exit

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// The process ends soon after an interrupt, whatever it is blocked on, but never
// in the middle of work that must not be cut short.

// grace is how long the program has to end by itself. It leaves the rest of a second for exiting.
const grace = 700 * time.Millisecond

var (
	requested atomic.Bool

	mu    sync.Mutex // guards holds
	holds int
)

// OnSignal returns a context that ends at Ctrl-C, or at a like signal. If the
// process is still there after a short grace, exit is called as soon as no Hold is in force.
func OnSignal(exit func()) context.Context {
	// The handler stays to the end: a second signal must not cut a last save short.
	signals := make(chan os.Signal, 1)
	Notify(signals)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		requested.Store(true)
		cancel()
		time.Sleep(grace)
		WhenFree(exit)
	}()
	return ctx
}

// Notify sends Ctrl-C and the like signals to a channel.
func Notify(signals chan<- os.Signal) {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		// nohup ignores SIGHUP, and a script ignores SIGINT for what it starts in the background.
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
}

// Interrupted reports whether a signal has asked the process to end.
func Interrupted() bool { return requested.Load() }

// Hold keeps the process from being ended by force until release is called.
// It is for code that heeds its context and then has something to finish: a
// last save, a temporary folder to remove, or a child process to end.
func Hold() (release func()) {
	addHolds(1)
	return func() { addHolds(-1) }
}

func addHolds(change int) {
	mu.Lock()
	defer mu.Unlock()
	holds += change
}

// WhenFree calls exit once no Hold is in force, and lets none begin meanwhile.
func WhenFree(exit func()) {
	const poll = 20 * time.Millisecond
	mu.Lock()
	defer mu.Unlock()
	for holds > 0 {
		mu.Unlock()
		time.Sleep(poll)
		mu.Lock()
	}
	exit()
}
