// Package child runs someone else's program within limits, and leaves none of
// its processes behind. It guards against accidents and is no sandbox.
package child

import (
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

	"github.com/nqueens/nqueens/internal/sys/exit"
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
	Crashed
	TimedOut
	OverMemory
	Flooded
)

// An Outcome is what one run did.
type Outcome struct {
	Ending  Ending
	Status  string // such as "exit status 3" or "signal: segmentation fault"
	Stdout  []byte // its start, to just past MaxOutput
	Stderr  []byte // its start and its end
	Elapsed time.Duration
	CPU     time.Duration // on all cores together
	Peak    int64         // resident bytes
	// PeakIsBound says that the run was too short to watch, and used at most Peak.
	PeakIsBound bool

	command         []string
	last            reading // of Stdout, to its very end
	takesLastNumber bool
	looks           int // at its memory, while it ran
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
	if advice := ShellAdvice(e.command); advice != "" {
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
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	size, stdin := strconv.Itoa(n), strconv.Itoa(n)+"\n"
	words := slices.Clone(command)
	for i, word := range words {
		if strings.Contains(word, SizeMark) {
			words[i], stdin = strings.ReplaceAll(word, SizeMark, size), ""
		}
	}
	defer exit.Hold()() // until its processes are gone
	// The pipes are our own because exec's would make Wait wait for every
	// process that inherits them, not just for the program.
	var pipes [3]struct{ r, w *os.File }
	for i := range pipes {
		var err error
		pipes[i].r, pipes[i].w, err = os.Pipe()
		if err != nil {
			return Outcome{}, err
		}
		defer pipes[i].r.Close()
		defer pipes[i].w.Close()
	}
	in, out, diagnostics := pipes[0], pipes[1], pipes[2]
	if _, err := io.WriteString(in.w, stdin); err != nil { // a line fits the pipe, read or not
		return Outcome{}, err
	}
	in.w.Close()

	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in.r, out.w, diagnostics.w
	processes, err := newGroup()
	if err != nil {
		return Outcome{}, err
	}
	defer processes.release()
	started := time.Now()
	if err := processes.start(cmd); err != nil {
		return Outcome{}, &StartError{words[0], err, command}
	}
	out.w.Close()
	diagnostics.w.Close()
	stdout, stderr := newOutput(limits.LastNumber), new(excerpt)
	finishStdout := readInBackground(out.r, stdout.read)
	finishStderr := readInBackground(diagnostics.r, stderr.read)

	outcome := Outcome{command: command, takesLastNumber: limits.LastNumber}
	exited := make(chan time.Duration, 1)
	go func() {
		cmd.Wait() // ProcessState has the result
		exited <- time.Since(started)
	}()
	outcome.watch(ctx, processes, limits, exited, stdout.flooded)
	finishStdout()
	finishStderr()
	outcome.Stdout, outcome.Stderr = stdout.start, stderr.bytes()
	outcome.last = readLastNumber(string(stdout.end.text), n)
	outcome.conclude(processes, cmd.ProcessState, limits)
	return outcome, ctx.Err()
}

// watch waits until the program exits or breaks a limit, and then ends all its processes.
func (o *Outcome) watch(ctx context.Context, processes *group, limits Limits, exited <-chan time.Duration, flooded <-chan struct{}) {
	var timeout, poll <-chan time.Time
	if limits.Time > 0 {
		timeout = time.After(limits.Time)
	}
	if limits.Memory > 0 {
		poll = time.Tick(memoryPoll)
	}
	for o.Ending == Exited && ctx.Err() == nil {
		select {
		case o.Elapsed = <-exited:
			processes.kill()
			return
		case <-ctx.Done():
		case <-timeout:
			o.Ending = TimedOut
		case <-flooded:
			o.Ending = Flooded
		case <-poll:
			if resident := processes.resident(); resident > 0 {
				o.Peak = max(o.Peak, resident)
				o.looks++
			}
			if o.Peak > limits.Memory {
				o.Ending = OverMemory
			}
		}
	}
	processes.kill()
	o.Elapsed = <-exited
}

// conclude adds what is known only after the exit.
func (o *Outcome) conclude(processes *group, state *os.ProcessState, limits Limits) {
	o.Status, o.CPU = state.String(), processes.cpu(state)
	// A first look may come before the program is loaded.
	const enoughLooks = 3
	if peak, exact := processes.peak(state); exact {
		o.Peak = max(o.Peak, peak)
	} else if o.looks < enoughLooks && o.Peak < peak {
		o.Peak, o.PeakIsBound = peak, true
	}
	switch {
	case o.Ending != Exited:
	case len(o.Stdout) > MaxOutput && !limits.LastNumber:
		o.Ending = Flooded
	case limits.Memory > 0 && o.Peak > limits.Memory && !o.PeakIsBound:
		o.Ending = OverMemory
	case !state.Success():
		o.Ending = Crashed
	}
}
