package guard

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// A Watcher runs a copy of this program, with the same arguments.
type Watcher struct {
	Task string   // what the copy's Task returns
	Env  []string // more variables for the copy, as KEY=value
	// Prints is given what the copy's rungs print.
	Prints io.Writer
	// Note, if set, is told which rung is keeping the watcher waiting.
	Note func(sentence string)
	// Patience, unless it is 0, is the least time without progress that counts as a hang.
	Patience time.Duration
}

// An Ending is how a copy ended.
type Ending struct {
	Answer  string      // as given to Exit
	Fault   *unit.Fault // nil if it called Exit
	Printed *unit.Fault // for the first print of a rung, if there was one
}

const (
	// noteAfter is the time without progress after which Note is called.
	noteAfter = 5 * time.Second
	// slowest is how many times longer than all before it an honest call may take. A search
	// that tries every board grows by less than that from one size to the next, as far as it can get.
	slowest = 30
	// mostPrinted is the output at which Run stops a copy.
	mostPrinted = 64 << 10
)

// PrintsAreTimed ends the What of a print that is a failure.
const PrintsAreTimed = ": a rung must only return its count, since a print would be timed with it"

// Run runs the copy to its end. The error is that of ctx, or says that it could not start.
func (w Watcher) Run(ctx context.Context) (Ending, error) {
	heard := newListener(w.Prints, mostPrinted)
	command := w.command(heard)
	command.Stdout = heard
	process, err := command.Start(ctx)
	if err != nil {
		return Ending{}, err
	}
	return w.wait(process, heard), ctx.Err()
}

func (w Watcher) command(heard *listener) child.Command {
	self, _ := os.Executable() // without it, Start fails
	return child.Command{
		Args: append([]string{self}, os.Args[1:]...),
		// The runtime must give the place of a crash, whatever the user has asked of it.
		Env:        slices.Concat(w.Env, []string{taskVariable + "=" + w.Task, "GOTRACEBACK=single"}),
		Stderr:     heard,
		Foreground: true,
	}
}

// wait counts time in beats, so that a pause of both processes, as after Ctrl-Z, is no hang.
func (w Watcher) wait(process *child.Process, heard *listener) Ending {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	var worked, stuck time.Duration
	var noted, stoppedFor string
	for {
		select {
		case <-process.Done():
			return heard.ending(process.Wait(), stoppedFor)
		case <-ticker.C:
		}
		running, progressed, flooded := heard.news()
		stuck += beat
		if progressed {
			worked, stuck = worked+stuck, 0
		}
		switch {
		case flooded:
			process.Stop()
		case w.Patience > 0 && stuck > max(w.Patience, slowest*worked):
			stoppedFor = fmt.Sprintf("gave no answer for %v, and was stopped: does a loop never end?", stuck.Round(time.Second))
			process.Stop()
		case w.Note != nil && stuck >= noteAfter && running != noted:
			noted = running
			w.Note(fmt.Sprintf("Still waiting for %s, after %v. Ctrl-C stops it.", running, noteAfter))
		}
	}
}

// crashStart matches the first line that the runtime prints when it ends a program.
var crashStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(panic: |fatal error: |^runtime: |^unexpected fault address|^SIG[A-Z]+: )`)
})

// A listener follows a copy's reports, and tells a rung's prints from a crash.
type listener struct {
	prints     io.Writer
	printLimit int64 // the bytes that a rung may print before its copy is stopped

	mu         sync.Mutex
	inbox      child.Inbox[report]
	latest     report
	progressed bool // since the last call of news
	printed    *unit.Fault
	printBytes int64
	crash      strings.Builder
}

func newListener(prints io.Writer, printLimit int64) *listener {
	l := &listener{prints: prints, printLimit: printLimit}
	l.inbox.OnMessage, l.inbox.OnPrint = l.takeReport, l.takeText
	return l
}

// Write takes the next part of the pipe's text.
func (l *listener) Write(text []byte) (int, error) {
	const littleText = 4 << 10
	l.mu.Lock()
	l.inbox.Write(text)
	l.mu.Unlock()
	if len(text) < littleText {
		// A copy that times two rungs reports at every turn. To answer each would disturb its clock.
		time.Sleep(5 * time.Millisecond)
	}
	return len(text), nil
}

func (l *listener) takeReport(r report) {
	// Before its first report of a rung, a copy is initialising the rungs' packages.
	idle := r.Running == 0 && r.Rung != ""
	l.progressed = l.progressed || idle || r.Returns != l.latest.Returns
	l.latest = r
}

func (l *listener) takeText(text string) {
	const keptCrash = 1 << 20
	if l.printed == nil && l.latest.Rung != "" {
		const shown = 60
		start := strconv.Quote(fmt.Sprintf("%.*s", shown, strings.TrimSpace(text)))
		l.printed = l.latest.blame("printed " + start)
	}
	if (l.crash.Len() > 0 || crashStart().MatchString(text)) && l.crash.Len() < keptCrash {
		l.crash.WriteString(text)
		return
	}
	if l.latest.Rung == "" {
		return // what packages print as they are initialised, the watcher has printed too
	}
	l.printBytes += int64(len(text))
	if !l.flooded() {
		io.WriteString(l.prints, text)
	}
}

func (l *listener) flooded() bool { return l.printBytes > l.printLimit }

// news says what is running, whether a unit.Guard has returned since the last time, and whether it has printed too much.
func (l *listener) news() (running string, progressed, flooded bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	progressed, l.progressed = l.progressed, false
	return l.latest.blame("").Culprit(), progressed, l.flooded()
}

// ending is for a copy that has ended. stoppedFor says why, if the watcher ended it for a hang.
func (l *listener) ending(result child.Result, stoppedFor string) Ending {
	l.inbox.Flush()
	trace := l.crash.String()
	fault := l.latest.blame("")
	switch {
	case l.flooded() && trace == "":
		l.printed.What += PrintsAreTimed
		return Ending{Fault: l.printed}
	case l.latest.Finished:
		io.WriteString(l.prints, trace) // it only looked like a crash
		return Ending{Answer: l.latest.Answer, Printed: l.printed}
	case trace != "":
		fault.What = Crashed(trace)
		if unit.PlaceInRung(trace) == "" {
			io.WriteString(l.prints, trace) // no line of a rung is to blame, so show all that is known
		}
	case stoppedFor != "":
		fault.What = stoppedFor
	case result.Signal != 0:
		fault.What = fmt.Sprintf("was ended from outside (%v): did memory run out?", result)
	default:
		fault.What = fmt.Sprintf("ended the program (%v): a rung must return its count", result)
	}
	return Ending{Fault: fault}
}

// Crashed turns the runtime's last words into the What of a Fault.
func Crashed(trace string) string {
	if cause := regexp.MustCompile(`(?:panic|fatal error): (.*)`).FindStringSubmatch(trace); cause != nil {
		return unit.Panicked(cause[1], trace)
	}
	return unit.Panicked(trace, trace)
}
