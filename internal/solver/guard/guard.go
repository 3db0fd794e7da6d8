// Package guard turns what a rung does wrong, besides a wrong count, into one
// line that names the rung and the size.
//
// Call catches a panic. An exit, a hang, a print or a crash of the runtime can
// only be seen from outside. For those, one process watches a copy of itself,
// and the copy's Calls tell it what is running.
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
	Rung string
	N    int
	What string // such as "panicked at variants/mine/solver.go:20: ..."
}

func (f *Fault) Error() string { return fmt.Sprintf("%s at N=%d %s", f.Rung, f.N, f.What) }

// Call runs code of the named rung on a board of size n. A panic becomes a *Fault.
func Call(rung string, n int, code func() error) (err error) {
	returned := false
	defer func() {
		if returned {
			return
		}
		cause := recover()
		if cause == nil {
			// No error can be returned now, and a sum must not go on without this part.
			panic("runtime.Goexit was called")
		}
		err = exit.Failure(&Fault{rung, n, panicked(fmt.Sprint(cause), string(debug.Stack()))})
	}()
	err = code()
	returned = true
	return err
}

// rungLine matches the line of a stack trace that gives a place in a rung's folder.
const rungLine = `(?m)^\t.*/(variants/(\w+)/[^/\n]+:\d+)`

// panicked describes a panic by its cause, and by the innermost line of a rung in its stack trace.
func panicked(cause, trace string) string {
	cause, _, _ = strings.Cut(cause, "\n")
	if place := regexp.MustCompile(rungLine).FindStringSubmatch(trace); place != nil {
		return fmt.Sprintf("panicked at %s: %s", place[1], cause)
	}
	return "panicked: " + cause
}
