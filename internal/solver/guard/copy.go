package guard

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// taskVariable is the environment variable that gives a copy its task.
const taskVariable = "NQUEENS_TASK"

// A copy sends reports down the pipe that is its standard error. A rung's
// prints and the runtime's last words go there too, so the watcher sees all in
// their true order. A report is the rest of a line that holds reportMark.
const (
	reportMark   = "\x00nqueens "
	reportFormat = "%q %d %t %d %t %q\n"
	beat         = 200 * time.Millisecond // between two reports of a copy that has no news
)

// A report says what a copy is doing.
type report struct {
	rung     string // of the latest Call
	n        int
	busy     bool   // some Call has not returned
	returns  uint64 // the Calls that have
	finished bool
	answer   string
}

func (r report) String() string {
	return reportMark + fmt.Sprintf(reportFormat, r.rung, r.n, r.busy, r.returns, r.finished, r.answer)
}

func parseReport(text string) (r report, err error) {
	_, err = fmt.Sscanf(text, reportFormat, &r.rung, &r.n, &r.busy, &r.returns, &r.finished, &r.answer)
	return r, err
}

// A reporter is the state of a process that is a copy.
type reporter struct {
	task string
	pipe *os.File

	mu     sync.Mutex
	active int // Calls that have not returned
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
	r.busy = r.active > 0
	if _, err := r.pipe.WriteString(r.report.String()); err != nil {
		os.Exit(exit.StatusFailed)
	}
}

func (r *reporter) enter(rung string, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active++
	if rung != r.rung || n != r.n {
		r.rung, r.n = rung, n
		r.send()
	}
}

func (r *reporter) leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active--
	r.returns++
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
		thisCopy.finished, thisCopy.answer = true, answer
		thisCopy.send()
	}
	os.Exit(status)
}
