// Package guard turns what a rung does wrong, besides a wrong count, into one
// line that names the rung and the size.
//
// Call catches a panic. An exit, a hang, a print or a crash of the runtime can
// only be seen from outside. For those a process, the watcher, runs a copy of
// itself, and the copy's Calls tell it what is running.
//
//   - copy.go is the copy's side, and watch.go with listener.go the watcher's.
//   - process.go puts a whole command, or its start, under a watcher.
package guard

import (
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// A Fault is a panic, an exit, a hang or a print in a rung's code.
type Fault struct {
	Rung string // empty if the program had not reached its first Call
	N    int    // 0 if the code was given no board
	What string // such as "panicked at variants/mine/solver.go:20: ..."
}

func (f *Fault) Error() string { return culprit(f.Rung, f.N) + " " + f.What }

func culprit(rung string, n int) string {
	switch {
	case rung == "":
		return "a rung's init function or package variable"
	case n == 0:
		return rung
	}
	return fmt.Sprintf("%s at N=%d", rung, n)
}

// Call runs code of the named rung on a board of size n. A panic becomes a *Fault.
func Call(rung string, n int, code func() error) (err error) {
	if thisCopy != nil {
		thisCopy.enter(rung, n)
		defer thisCopy.leave()
	}
	returned := false
	defer func() {
		if returned {
			return
		}
		cause := recover()
		if cause == nil {
			// No error can be returned any more, and a sum must not go on without this part.
			panic("runtime.Goexit was called")
		}
		err = exit.Failure(&Fault{rung, n, panicked(fmt.Sprint(cause), string(debug.Stack()))})
	}()
	err = code()
	returned = true
	return err
}

// rungLine matches the two lines of a stack trace for a function of a rung, and captures the place in its folder.
const rungLine = `(?m)^\S.*/variants/.*\n\t.*/(variants/\w+/[^/\n]+:\d+)`

// panicked describes a panic by its cause, and by the innermost line of a rung in its stack trace.
func panicked(cause, trace string) string {
	cause, _, _ = strings.Cut(cause, "\n")
	if place := regexp.MustCompile(rungLine).FindStringSubmatch(trace); place != nil {
		return fmt.Sprintf("panicked at %s: %s", place[1], cause)
	}
	return "panicked: " + cause
}
