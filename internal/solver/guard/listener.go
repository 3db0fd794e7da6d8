package guard

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// crashStart matches the first line that the runtime prints when it ends a program.
var crashStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(panic: |fatal error: |^runtime: |^unexpected fault address|^SIG[A-Z]+: )`)
})

// A listener sorts what comes down a copy's pipe into reports, prints and a crash.
type listener struct {
	prints     io.Writer
	printLimit int64 // the bytes that a rung may print before its copy is stopped

	mu         sync.Mutex
	unread     []byte // a line that is not complete
	latest     report
	progressed bool // since the last call of news
	printed    *Fault
	printBytes int64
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
	if l.latest.rung == "" {
		return // what packages print as they are initialised, the watcher has printed too
	}
	l.printBytes += int64(len(text))
	if !l.flooded() {
		io.WriteString(l.prints, text)
	}
}

func (l *listener) flooded() bool { return l.printBytes > l.printLimit }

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
	case l.flooded() && trace == "":
		l.printed.What += PrintsAreTimed
		return Ending{Fault: l.printed}
	case l.latest.finished:
		io.WriteString(l.prints, trace) // it only looked like a crash
		return Ending{Answer: l.latest.answer, Printed: l.printed}
	case trace != "":
		fault.What = Crashed(trace)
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

// Crashed turns the runtime's last words into the What of a Fault.
func Crashed(trace string) string {
	if cause := regexp.MustCompile(`(?:panic|fatal error): (.*)`).FindStringSubmatch(trace); cause != nil {
		return panicked(cause[1], trace)
	}
	return panicked(trace, trace)
}
