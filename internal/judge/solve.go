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
	"sync"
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
	printed, toPrinted := io.Pipe()
	program, err := child.Command{Args: words, Stdin: in, Stdout: toPrinted, Stderr: stderr}.Start(ctx)
	if err != nil {
		return Outcome{}, cmp.Or[error](ctx.Err(), &StartError{words[0], err, command})
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		stdout.read(printed)
		printed.Close()
	})
	outcome := Outcome{command: command, takesLastNumber: limits.LastNumber}
	outcome.watch(program, limits, stdout.flooded)
	result := program.Stop()
	toPrinted.Close()
	reading.Wait()
	outcome.Stdout, outcome.Stderr = stdout.start, stderr.Bytes()
	outcome.last = readLastNumber(string(stdout.end.text), n)
	outcome.conclude(result, limits)
	return outcome, ctx.Err()
}

// watch waits until the program ends or breaks a limit.
func (o *Outcome) watch(program *child.Process, limits Limits, flooded <-chan struct{}) {
	var timeout, poll <-chan time.Time
	if limits.Time > 0 {
		timeout = time.After(limits.Time)
	}
	if limits.Memory > 0 {
		poll = time.Tick(child.ResidentInterval)
	}
	for o.Ending == Exited {
		select {
		case <-program.Done():
			return
		case <-timeout:
			o.Ending = TimedOut
		case <-flooded:
			o.Ending = Flooded
		case <-poll:
			if resident := program.Resident(); resident > 0 {
				o.Peak = max(o.Peak, resident)
				o.looks++
			}
			if o.Peak > limits.Memory {
				o.Ending = OverMemory
			}
		}
	}
}

// conclude adds what is known only after the exit.
func (o *Outcome) conclude(result child.Result, limits Limits) {
	o.Status, o.Elapsed, o.CPU = result.String(), result.Elapsed, result.CPU
	if o.Ending == TimedOut && !result.Stopped { // it ended in time, and its output was still being read
		o.Ending = Exited
	}
	// A first look may come before the program is loaded.
	const enoughLooks = 3
	if !result.PeakIsBound {
		o.Peak = max(o.Peak, result.Peak)
	} else if o.looks < enoughLooks && o.Peak < result.Peak {
		o.Peak, o.PeakIsBound = result.Peak, true
	}
	switch {
	case o.Ending != Exited:
	case len(o.Stdout) > MaxOutput && !limits.LastNumber:
		o.Ending = Flooded
	case limits.Memory > 0 && o.Peak > limits.Memory && !o.PeakIsBound:
		o.Ending = OverMemory
	case !result.Success():
		o.Ending = Failed
	}
}
