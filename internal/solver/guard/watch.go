package guard

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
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

// PrintsAreTimed ends the What of a print that is a failure.
const PrintsAreTimed = ": a rung must only return its count, since a print would be timed with it"

// Run runs the copy to its end. The error is that of ctx, or says that it could not start.
func (w Watcher) Run(ctx context.Context) (Ending, error) {
	cmd, heard := w.command(ctx)
	cmd.Stdout = heard
	heard.printLimit = mostPrinted
	if err := cmd.Start(); err != nil {
		return Ending{}, err
	}
	return w.wait(cmd, heard), ctx.Err()
}

func (w Watcher) command(ctx context.Context) (*exec.Cmd, *listener) {
	self, _ := os.Executable() // without it, Start fails
	heard := &listener{prints: w.Prints, printLimit: math.MaxInt64}
	cmd := exec.CommandContext(ctx, self)
	cmd.Args, cmd.Stderr = os.Args, heard
	// The runtime must give the place of a crash, whatever the user has asked of it.
	cmd.Env = append(append(os.Environ(), w.Env...), taskVariable+"="+w.Task, "GOTRACEBACK=single")
	cmd.WaitDelay = 5 * time.Second // for a process that the copy has left with the pipe
	return cmd, heard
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
