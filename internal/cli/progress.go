package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

const (
	// barDelay keeps quick work quiet.
	barDelay    = time.Second
	barWidth    = 30
	logInterval = 10 * time.Second
)

// A Bar shows how far long work has got, on standard error: as a bar that
// redraws itself on a terminal, or as occasional lines for a log. The
// usual libraries keep time in a time.Duration, which the largest boards outlast.
type Bar struct {
	label     string
	log       bool
	start     time.Time
	startDone int // what an earlier run did says nothing about this run's pace
	shown     time.Time
	drawn     int // the width of the bar that is on the screen
}

// NewBar returns nil, which shows nothing, if there is nothing to show progress on.
func NewBar(label string, log bool, alreadyDone int) *Bar {
	if !log && (!term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb") {
		return nil
	}
	return &Bar{label: label, log: log, start: time.Now(), startDone: alreadyDone}
}

// Update shows that done of total steps are done, if it is time to.
func (b *Bar) Update(done, total int) {
	if b == nil || total == 0 || time.Since(b.start) < barDelay || b.log && time.Since(b.shown) < logInterval {
		return
	}
	b.shown = time.Now()
	share := float64(done) / float64(total)
	left := "time left unknown"
	if done > b.startDone {
		left = spell.RoughDuration(time.Since(b.start).Seconds()*float64(total-done)/float64(done-b.startDone)) + " left"
	}
	if b.log {
		fmt.Fprintf(os.Stderr, "%s %s: %.1f%% done (%d of %d), %s\n", b.shown.Format(time.DateTime), b.label, 100*share, done, total, left)
		return
	}
	filled := int(share * barWidth)
	line := fmt.Sprintf("%s [%s%s] %.1f%%, %s", b.label, strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), 100*share, left)
	// A line that wraps could not be redrawn.
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 && len(line) >= columns {
		line = fmt.Sprintf("%.1f%%, %s", 100*share, left)
	}
	fmt.Fprintf(os.Stderr, "\r%-*s", b.drawn, line)
	b.drawn = len(line)
}

// Clear takes the bar off the screen.
func (b *Bar) Clear() {
	if b != nil && b.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", b.drawn, "")
		b.drawn = 0
	}
}

// redrawInterval keeps drawing rare. A measurement reports about every millisecond.
const redrawInterval = 200 * time.Millisecond

// A StageDisplay shows a measurement's notes, and a bar for the stage that it is in.
type StageDisplay struct {
	Command *cobra.Command
	stage   string
	bar     *Bar
	drawn   time.Time
}

// Note prints a line above the bar.
func (d *StageDisplay) Note(text string) {
	d.Clear()
	Notef(d.Command, "%s", text)
}

// Progress moves the bar. A new stage gets a new bar.
func (d *StageDisplay) Progress(stage string, done, total int) {
	if stage != d.stage {
		d.Clear()
		d.stage = stage
		d.bar = NewBar(stage, false, 0)
	}
	if time.Since(d.drawn) >= redrawInterval {
		d.drawn = time.Now()
		d.bar.Update(done, total)
	}
}

// Clear takes the bar off the screen.
func (d *StageDisplay) Clear() { d.bar.Clear() }
