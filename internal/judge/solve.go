package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// MaxOutput is how much a program may print on standard output.
const MaxOutput = 64 << 10

// Limits bound one run. A zero field sets no limit.
type Limits struct {
	Time   time.Duration
	Memory int64 // resident bytes, of all its processes together
	// LastNumber lifts MaxOutput, and makes the last whole number printed the answer.
	LastNumber bool
}

// An Ending is why a run ended.
type Ending int

// The endings.
const (
	Exited Ending = iota // with status 0
	Failed
	TimedOut
	OverMemory
	Flooded
)

// An Outcome is what one run did.
type Outcome struct {
	Ending Ending
	child.Result
	Stdout string // its start, to just past MaxOutput
	Stderr string // its start and its end

	command         []string
	count           uint64  // the right answer
	last            reading // of Stdout, to its very end
	takesLastNumber bool
}

// A StartError says that a program could not be started at all.
type StartError struct {
	Program string
	Err     error
	command []string
}

func (e *StartError) Unwrap() error { return e.Err }

func (e *StartError) Error() string {
	name := input.Quote(e.Program, 80)
	if advice := shellAdvice(e.command); advice != "" {
		return fmt.Sprintf("cannot run %s: %s", name, advice)
	}
	missing := errors.Is(e.Err, exec.ErrNotFound) || errors.Is(e.Err, exec.ErrDot) || errors.Is(e.Err, os.ErrNotExist)
	switch _, notOnPath := exec.LookPath(e.Program); {
	case notOnPath == nil && (missing || errors.Is(e.Err, syscall.ENOEXEC)):
		return fmt.Sprintf("cannot run %s: its #! line is missing, ends in CRLF or names no program: mend it, or put the interpreter first", name)
	case !missing && !errors.Is(e.Err, os.ErrPermission) && notOnPath == nil:
		return fmt.Sprintf("cannot run %s: %v", name, safefile.Cause(e.Err))
	case !missing:
		return fmt.Sprintf("cannot run %s: %v: make it executable, or put its interpreter first", name, safefile.Cause(e.Err))
	case strings.ContainsAny(e.Program, " \t"):
		return fmt.Sprintf("cannot find the program %s: give the program and each argument as separate words", name)
	}
	return fmt.Sprintf("cannot find the program %s: give a name on the PATH, or a path such as ./solver", name)
}

// SizeMark stands for the board size in a program's arguments.
const SizeMark = "{n}"

// Solve runs a solver for size n, which replaces each {n} in command or, if there is none, is its input.
func Solve(ctx context.Context, command []string, n int, limits Limits) (Outcome, error) {
	size, stdin := strconv.Itoa(n), strconv.Itoa(n)+"\n"
	words := slices.Clone(command)
	for i, word := range words {
		if strings.Contains(word, SizeMark) {
			words[i], stdin = strings.ReplaceAll(word, SizeMark, size), ""
		}
	}
	in, toIn, err := os.Pipe()
	if err != nil {
		return Outcome{}, err
	}
	defer in.Close()
	io.WriteString(toIn, stdin) // a line fits the pipe, read or not
	toIn.Close()

	stdout, stderr := newOutput(limits.LastNumber), new(child.Excerpt)
	program, err := child.Command{Args: words, Stdin: in, Stdout: stdout, Stderr: stderr}.Start(ctx)
	if err != nil {
		return Outcome{}, cmp.Or[error](ctx.Err(), &StartError{words[0], err, command})
	}
	o := watch(program, limits, stdout.flooded)
	o.Stdout, o.Stderr, o.last = input.Decode(stdout.start), input.Decode(stderr.Bytes()), stdout.lastNumber(n)
	o.command, o.takesLastNumber = command, limits.LastNumber
	if total, _ := PublishedTotal(n); total != nil {
		o.count = total.Uint64()
	}
	switch {
	case o.Ending != Exited:
	case stdout.isOverLimit():
		o.Ending = Flooded
	case limits.Memory > 0 && o.Peak > limits.Memory && !o.PeakIsBound:
		o.Ending = OverMemory
	case !o.Success():
		o.Ending = Failed
	}
	return o, ctx.Err()
}

// watch waits until the program ends, or stops it when it breaks a limit.
func watch(program *child.Process, limits Limits, flooded <-chan struct{}) (o Outcome) {
	var timeout, poll <-chan time.Time
	if limits.Time > 0 {
		timeout = time.After(limits.Time)
	}
	if limits.Memory > 0 {
		poll = time.Tick(child.ResidentInterval)
	}
	var peak, looks int64
	for ended := false; !ended && o.Ending == Exited; {
		select {
		case <-program.Done():
			ended = true
		case <-timeout:
			o.Ending = TimedOut
		case <-flooded:
			o.Ending = Flooded
		case <-poll:
			if resident := program.Resident(); resident > 0 {
				peak, looks = max(peak, resident), looks+1
			}
			if peak > limits.Memory {
				o.Ending = OverMemory
			}
		}
	}
	o.Result = program.Stop()
	if o.Ending == TimedOut && !o.Stopped { // it ended in time, and its output was still being read
		o.Ending = Exited
	}
	// What was seen is better than a bound, but a first look may come before the program is loaded.
	const enoughLooks = 3
	if peak >= o.Peak || o.PeakIsBound && looks >= enoughLooks {
		o.Peak, o.PeakIsBound = peak, false
	}
	return o
}

// An output keeps the start and the end of what a program prints.
type output struct {
	start     []byte // to just past MaxOutput
	end       tail
	toEnd     io.WriteCloser
	unlimited bool
	flooded   chan struct{} // closed when it goes over its limit
}

func newOutput(unlimited bool) *output {
	o := &output{unlimited: unlimited, flooded: make(chan struct{})}
	o.toEnd = input.DecodeTo(&o.end)
	return o
}

func (o *output) isOverLimit() bool { return !o.unlimited && len(o.start) > MaxOutput }

func (o *output) Write(data []byte) (int, error) {
	if o.isOverLimit() {
		return len(data), nil
	}
	room := MaxOutput + 1 - len(o.start)
	o.start = append(o.start, data[:min(len(data), room)]...)
	if o.isOverLimit() {
		close(o.flooded)
	}
	return o.toEnd.Write(data)
}

// lastNumber ends the output of a run at size n, and reads its last whole number.
func (o *output) lastNumber(n int) reading {
	o.toEnd.Close()
	return readLastNumber(string(o.end.text), n)
}
