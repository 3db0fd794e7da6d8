package guard

import (
	"context"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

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

// stdout is the true standard output, while os.Stdout leads to standard error.
var stdout = os.Stdout

// BeforeRungs is for a program to call before the rungs' packages are initialised.
// What they print then goes to standard error, as does all that they print
// through an os.Stdout that they save. With rehearse, a copy initialises them
// first, and if that fails this process ends with one line.
func BeforeRungs(rehearse bool) {
	os.Stdout = os.Stderr
	if !rehearse || os.Getenv(taskVariable) != "" {
		return
	}
	ending, err := Watcher{Task: taskStart, Prints: io.Discard, Note: note, Patience: Patience}.Run(context.Background())
	if err == nil && ending.Fault != nil {
		fail(ending.Fault)
	}
}

// AfterRungs ends what BeforeRungs began.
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
		takeStderr()
		Call("the command", 0, func() error { return nil }) // the packages are initialised
		return stdout
	}
	if os.Getenv(taskVariable) == taskOfDescendants {
		return stdout
	}
	w := Watcher{Task: taskCommand, Prints: os.Stderr, Note: note}
	cmd, heard := w.command(context.Background())
	cmd.Stdin, cmd.Stdout = os.Stdin, stdout
	hasOwnStderr := giveStderr(cmd)
	if timed && hasOwnStderr {
		heard.printLimit = 0
	}
	if err := cmd.Start(); err != nil {
		os.Stdout = os.Stderr
		return stdout
	}
	signals := make(chan os.Signal, 1)
	exit.Notify(signals)
	go func() {
		for s := range signals {
			cmd.Process.Signal(s)
		}
	}()

	ending := w.wait(cmd, heard)
	if status, ok := statusOfStopped(cmd.ProcessState); ok {
		os.Exit(status)
	}
	if ending.Fault != nil {
		fail(ending.Fault)
	}
	if ending.Printed != nil && hasOwnStderr {
		note(fmt.Sprintf("Warning: %v. A rung's prints go to standard error, and count in its time.", ending.Printed))
	}
	os.Exit(cmd.ProcessState.ExitCode())
	return nil
}

// statusOfStopped returns the status of a copy that its user has stopped: by an interrupt, or by closing its output.
func statusOfStopped(state *os.ProcessState) (status int, stopped bool) {
	const afterSignal = 128 // as shells report it
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return afterSignal + int(wait.Signal()), wait.Signal() == syscall.SIGPIPE || wait.Signal() == syscall.SIGINT
	}
	return exit.StatusInterrupted, state.ExitCode() == exit.StatusInterrupted
}

func note(sentence string) { fmt.Fprintln(os.Stderr, sentence) }

func fail(err error) {
	fmt.Fprintln(os.Stderr, "nqueens:", err)
	os.Exit(exit.StatusFailed)
}
