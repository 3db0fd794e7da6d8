package cli

import (
	"time"

	"github.com/spf13/cobra"
)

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
