// Package exit decides how a command ends: with which status, and how soon after an interrupt.
//
// An error carries its status as a mark. The code that knows whose fault an
// error is marks it, and the first mark stays.
package exit

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// The exit statuses besides 0.
const (
	StatusFailed      = 1 // a failed check, or a failure at run time
	StatusUsage       = 2 // bad usage or input
	StatusUndecided   = 3 // a gate whose measurement left the answer open
	StatusInterrupted = 130
)

// A marked error knows its status. An error of any package can be one.
type marked interface {
	error
	ExitStatus() int
}

type markedError struct {
	error
	status int
}

func (e *markedError) Unwrap() error { return e.error }

func (e *markedError) ExitStatus() int { return e.status }

// With gives an error a status, unless it is nil or has one already.
func With(status int, err error) error {
	if _, isMarked := errors.AsType[marked](err); isMarked || err == nil {
		return err
	}
	return &markedError{err, status}
}

// Usage marks an error as the fault of the arguments or the input. It leaves a failure of the machine alone.
func Usage(err error) error {
	if isMachineFault(err) {
		return err
	}
	return With(StatusUsage, err)
}

// Failure marks an error as no fault of the arguments or the input, even if it is later given to Usage.
func Failure(err error) error { return With(StatusFailed, err) }

// StatusOf returns the status of an error. Without a mark that is StatusFailed.
func StatusOf(err error) int {
	if mark, ok := errors.AsType[marked](err); ok {
		return mark.ExitStatus()
	}
	return StatusFailed
}

// isMachineFault tells a full or broken disk, and a lack of memory, descriptors or processes, from a bad path.
func isMachineFault(err error) bool {
	errno, _ := errors.AsType[syscall.Errno](err)
	switch errno {
	case syscall.EIO, syscall.ENOSPC, syscall.EDQUOT, syscall.ENOMEM, syscall.EMFILE, syscall.ENFILE, syscall.EAGAIN:
		return true
	}
	return false
}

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
