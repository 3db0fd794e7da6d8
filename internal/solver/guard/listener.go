package guard

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
)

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
