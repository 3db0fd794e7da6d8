// Package exit decides how a command ends: with which status, and how soon after an interrupt.
//
// An error carries its status as a mark. The code that knows whose fault an
// error is marks it, and the first mark stays.
package exit

import (
	"errors"
	"syscall"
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
