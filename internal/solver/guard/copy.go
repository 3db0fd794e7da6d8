// Package guard turns an exit, a hang, a print or a crash of a rung into one
// line that names the rung and the size.
//
// These can only be seen from outside. So a process, the watcher, runs a copy of
// itself, and each unit.Guard in the copy tells the watcher what is running.
//
//   - copy.go is the copy's side, and watch.go the watcher's.
//   - command.go puts a whole command, or its start, under a watcher.
package guard

import (
	"os"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// taskVariable is the environment variable that gives a copy its task.
const taskVariable = "NQUEENS_TASK"

// beat is the time between two reports of a copy that has no news.
const beat = 200 * time.Millisecond

// A report says what a copy is doing. It is a message on the copy's standard error,
// where a rung's prints and the runtime's last words go too.
type report struct {
	Rung     string // of the latest unit.Guard
	N        int
	Running  int    // the Guards that have not returned
	Returns  uint64 // those that have
	Finished bool
	Answer   string
}

// blame returns a fault of the code that ran last.
func (r report) blame(what string) *unit.Fault { return &unit.Fault{Rung: r.Rung, N: r.N, What: what} }

// A reporter is the state of a process that is a copy.
type reporter struct {
	task string
	pipe *os.File

	mu sync.Mutex
	report
}

// thisCopy is nil unless the process has a watcher.
var thisCopy = newReporter()

func newReporter() *reporter {
	task := os.Getenv(taskVariable)
	if task == "" || task == taskOfDescendants {
		return nil
	}
	os.Setenv(taskVariable, taskOfDescendants)
	r := &reporter{task: task, pipe: os.Stderr}
	unit.Observer = r
	go func() {
		for range time.Tick(beat) {
			r.mu.Lock()
			r.send()
			r.mu.Unlock()
		}
	}()
	return r
}

// send needs the lock. It fails only when the watcher is gone, and a copy must not outlive that.
func (r *reporter) send() {
	if child.Send(r.pipe, r.report) != nil {
		os.Exit(exit.StatusFailed)
	}
}

func (r *reporter) Enter(rung string, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Running++
	if rung != r.Rung || n != r.N {
		r.Rung, r.N = rung, n
		r.send()
	}
}

func (r *reporter) Leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Running--
	r.Returns++
}

// Task returns what the watcher has asked of this process, or "" if it has no watcher.
func Task() string {
	if thisCopy == nil {
		return ""
	}
	return thisCopy.task
}

// Exit ends the process, and gives any watcher the answer to its task.
// To a watcher, every other way to end is a fault of the rung that ran last.
func Exit(status int, answer string) {
	if thisCopy != nil {
		thisCopy.mu.Lock()
		thisCopy.Finished, thisCopy.Answer = true, answer
		thisCopy.send()
	}
	os.Exit(status)
}
