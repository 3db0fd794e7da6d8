package guard

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

const (
	taskStart   = "start"   // initialise every package, and exit
	taskCommand = "command" // run the command line
	// taskOfDescendants is what a copy's own children inherit. They are not
	// watched again, so that a rung that is timed as a process starts only once.
	taskOfDescendants = "none"
)

// Patience is the Watcher.Patience for code that should answer at once.
const Patience = 15 * time.Second

// hasOwnStderr says that the copy of a command is handed the true standard error, beside its
// pipe. Its notes and its progress bar then reach the terminal, and are not taken for a rung's prints.
const hasOwnStderr = runtime.GOOS != "windows"

// stdout is the true standard output, while os.Stdout leads to standard error.
var stdout = os.Stdout

// Go initialises next the first package, in the order of import paths, whose imports are ready.
// This one and its imports sort before runtime/debug, on which every rung depends through
// package unit. So this runs before the rungs, as a test with one that exits at its start shows.
func init() {
	if program, ok := debug.ReadBuildInfo(); !ok || !strings.Contains(program.Path, "nqueens/cmd/nqueens") {
		return // someone else's program, which uses this module as a library
	}
	// Flags may come before the command's name, so any argument may be that.
	beforeRungs(slices.ContainsFunc(os.Args[1:], asksForVerdict))
}

// asksForVerdict reports whether an argument names a command whose status 0 would call
// a rung right or quick. Only for those is a second start worth its time.
func asksForVerdict(arg string) bool {
	return slices.Contains([]string{"verify", "compare", "bench", "estimate", "inspect", "grade"}, arg) || strings.HasPrefix(arg, "-test.")
}

// beforeRungs guards the command against what the rungs do while their packages are initialised.
// What they print then goes to standard error, as does all that they print
// through an os.Stdout that they save. With rehearse, a copy initialises them
// first, and if that fails this process ends with one line.
func beforeRungs(rehearse bool) {
	os.Stdout = os.Stderr
	if !rehearse || os.Getenv(taskVariable) != "" {
		return
	}
	ending, err := Watcher{Task: taskStart, Prints: io.Discard, Note: note, Patience: Patience}.Run(context.Background())
	if err == nil && ending.Fault != nil {
		fail(ending.Fault)
	}
}

// AfterRungs is for the command's own init function to call. It ends what beforeRungs began.
func AfterRungs() {
	switch Task() {
	case taskStart:
		Exit(0, "")
	case "":
		os.Stdout = stdout
	}
}

// WatchCommand runs the command line in a copy, and exits with its status. If a
// rung ends the copy, it prints one line and exits with StatusFailed. If the
// command times the rung, so does a print.
//
// It returns in the copy, which must end with Exit, and write its results to the
// file that is returned: os.Stdout is left to the rungs. It also returns where
// no copy can start, as under an emulator that runs a single program.
func WatchCommand(timed bool) (results *os.File) {
	if Task() == taskCommand {
		if hasOwnStderr {
			os.Stderr = child.FirstFile("/dev/stderr")
		}
		unit.Guard("the command", 0, func() error { return nil }) // the packages are initialised
		return stdout
	}
	if os.Getenv(taskVariable) == taskOfDescendants {
		return stdout
	}
	w := Watcher{Task: taskCommand, Prints: os.Stderr, Note: note}
	heard := newListener(w.Prints, math.MaxInt64)
	command := w.command(heard)
	command.Stdin, command.Stdout = os.Stdin, stdout
	if hasOwnStderr {
		command.Files = []*os.File{os.Stderr}
	}
	if timed && hasOwnStderr {
		heard.printLimit = 0
	}
	process, err := command.Start(context.Background())
	if err != nil {
		os.Stdout = os.Stderr
		return stdout
	}
	signals := make(chan os.Signal, 1)
	exit.Notify(signals)
	go func() {
		for s := range signals {
			process.Signal(s)
		}
	}()

	ending := w.wait(process, heard)
	result := process.Wait()
	if status, ok := statusOfStopped(result); ok {
		os.Exit(status)
	}
	if ending.Fault != nil {
		fail(ending.Fault)
	}
	if ending.Printed != nil && hasOwnStderr {
		note(fmt.Sprintf("Warning: %v. A rung's prints go to standard error, and count in its time.", ending.Printed))
	}
	os.Exit(result.Status)
	return nil
}

// statusOfStopped returns the status of a copy that its user has stopped: by an interrupt, or by closing its output.
func statusOfStopped(result child.Result) (status int, stopped bool) {
	const afterSignal = 128 // as shells report it
	if result.Signal == syscall.SIGPIPE || result.Signal == syscall.SIGINT {
		return afterSignal + int(result.Signal), true
	}
	return exit.StatusInterrupted, result.Status == exit.StatusInterrupted
}

func note(sentence string) { fmt.Fprintln(os.Stderr, sentence) }

func fail(err error) {
	fmt.Fprintln(os.Stderr, "nqueens:", err)
	os.Exit(exit.StatusFailed)
}
