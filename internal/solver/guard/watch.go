package guard

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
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
