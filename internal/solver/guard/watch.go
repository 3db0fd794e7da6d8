package guard

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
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
	Answer  string // as given to Exit
	Fault   *Fault // nil if it called Exit
	Printed *Fault // for the first print of a rung, if there was one
}

const (
	// noteAfter is the time without progress after which Note is called.
	noteAfter = 5 * time.Second
	// slowest is how many times longer than all before it an honest Call may take. A search
	// that tries every board grows by less than that from one size to the next, as far as it can get.
	slowest = 30
	// mostPrinted is the output at which Run stops a copy.
	mostPrinted = 64 << 10
)

// Run runs the copy to its end. The error is that of ctx, or says that it could not start.
func (w Watcher) Run(ctx context.Context) (Ending, error) {
	cmd, heard, err := w.command(ctx)
	if err != nil {
		return Ending{}, err
	}
	cmd.Stdout = heard
	heard.printLimit = mostPrinted
	if err := cmd.Start(); err != nil {
		return Ending{}, err
	}
	return w.wait(cmd, heard), ctx.Err()
}

func (w Watcher) command(ctx context.Context) (*exec.Cmd, *listener, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	heard := &listener{prints: w.Prints}
	cmd := exec.CommandContext(ctx, self)
	cmd.Args, cmd.Stderr = os.Args, heard
	// The runtime must give the place of a crash, whatever the user has asked of it.
	cmd.Env = append(append(os.Environ(), w.Env...), taskVariable+"="+w.Task, "GOTRACEBACK=single")
	cmd.WaitDelay = 5 * time.Second // for a process that the copy has left with the pipe
	return cmd, heard, nil
}

// wait counts time in beats, so that a pause of both processes, as after Ctrl-Z, is no hang.
func (w Watcher) wait(cmd *exec.Cmd, heard *listener) Ending {
	ended := make(chan struct{})
	go func() {
		cmd.Wait() // ProcessState has the result
		close(ended)
	}()
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	var worked, stuck time.Duration
	var noted, stoppedFor string
	for {
		select {
		case <-ended:
			return heard.ending(cmd.ProcessState, stoppedFor)
		case <-ticker.C:
		}
		running, progressed, flooded := heard.news()
		stuck += beat
		if progressed {
			worked, stuck = worked+stuck, 0
		}
		switch {
		case flooded:
			cmd.Process.Kill()
		case w.Patience > 0 && stuck > max(w.Patience, slowest*worked):
			stoppedFor = fmt.Sprintf("gave no answer for %v, and was stopped: does a loop never end?", stuck.Round(time.Second))
			cmd.Process.Kill()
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

// A listener sorts what comes down a copy's pipe into reports, prints and a crash.
type listener struct {
	prints     io.Writer
	printLimit int // 0 for none

	mu         sync.Mutex
	unread     []byte // a line that is not complete
	latest     report
	progressed bool // since the last call of news
	printed    *Fault
	printBytes int
	crash      strings.Builder
}

// Write takes the next part of the pipe's text.
func (l *listener) Write(text []byte) (int, error) {
	const longestLine, littleText = 1 << 20, 4 << 10
	l.mu.Lock()
	l.unread = append(l.unread, text...)
	complete := bytes.LastIndexByte(l.unread, '\n') + 1
	if len(l.unread) > longestLine {
		complete = len(l.unread)
	}
	for line := range bytes.Lines(l.unread[:complete]) {
		l.takeLine(string(line))
	}
	l.unread = l.unread[complete:]
	l.mu.Unlock()
	if len(text) < littleText {
		// A copy that times two rungs reports at every turn. To answer each would disturb its clock.
		time.Sleep(5 * time.Millisecond)
	}
	return len(text), nil
}

func (l *listener) takeLine(line string) {
	text, reported, _ := strings.Cut(line, reportMark)
	l.takeText(text)
	if r, err := parseReport(reported); err == nil {
		// Before the first Call, a copy is initialising the rungs' packages.
		idle := !r.busy && r.rung != ""
		l.progressed = l.progressed || idle || r.returns != l.latest.returns
		l.latest = r
	}
}

func (l *listener) takeText(text string) {
	const keptCrash = 1 << 20
	if text == "" {
		return
	}
	if l.printed == nil && l.latest.rung != "" {
		const shown = 60
		start := strconv.Quote(fmt.Sprintf("%.*s", shown, strings.TrimSpace(text)))
		l.printed = &Fault{l.latest.rung, l.latest.n, "printed " + start}
	}
	if (l.crash.Len() > 0 || crashStart().MatchString(text)) && l.crash.Len() < keptCrash {
		l.crash.WriteString(text)
		return
	}
	l.printBytes += len(text)
	// What packages print as they are initialised, the watcher has printed too.
	if !l.flooded() && l.latest.rung != "" {
		io.WriteString(l.prints, text)
	}
}

func (l *listener) flooded() bool { return l.printLimit > 0 && l.printBytes > l.printLimit }

// news says what is running, whether a Call has returned since the last time, and whether it has printed too much.
func (l *listener) news() (running string, progressed, flooded bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	progressed, l.progressed = l.progressed, false
	return culprit(l.latest.rung, l.latest.n), progressed, l.flooded()
}

// ending is for a copy that has ended. stoppedFor says why, if the watcher ended it for a hang.
func (l *listener) ending(state *os.ProcessState, stoppedFor string) Ending {
	l.takeText(string(l.unread))
	trace := l.crash.String()
	fault := &Fault{Rung: l.latest.rung, N: l.latest.n}
	switch {
	case l.latest.finished:
		io.WriteString(l.prints, trace) // it only looked like a crash
		return Ending{Answer: l.latest.answer, Printed: l.printed}
	case l.flooded() && l.printed != nil:
		return Ending{Fault: l.printed}
	case trace != "":
		fault.What = panicked(causeOfCrash(trace), trace)
		if !strings.HasPrefix(fault.What, "panicked at") {
			io.WriteString(l.prints, trace) // no line of a rung is to blame, so show all that is known
		}
	case stoppedFor != "":
		fault.What = stoppedFor
	case !state.Exited():
		fault.What = fmt.Sprintf("was ended from outside (%v): did memory run out?", state)
	default:
		fault.What = fmt.Sprintf("ended the program (%v): a rung must return its count", state)
	}
	return Ending{Fault: fault}
}

// causeOfCrash returns the telling line of the runtime's last words, such as "stack overflow".
func causeOfCrash(trace string) string {
	if cause := regexp.MustCompile(`(?:panic|fatal error): (.*)`).FindStringSubmatch(trace); cause != nil {
		return cause[1]
	}
	return trace
}
