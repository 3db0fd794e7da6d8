package paired

import (
	"fmt"
	"os"
	"os/signal"
	"time"
)

// Uninterrupted calls work, and reports whether the process ran throughout:
// it was not stopped, as by Ctrl-Z, and the machine did not sleep.
func Uninterrupted(work func()) bool {
	resumed := make(chan os.Signal, 1)
	notifyResumed(resumed)
	start := time.Now()
	work()
	end := time.Now()
	signal.Stop(resumed) // which waits for a signal that is on its way

	// While a machine sleeps, only the wall clock goes on. Round(0) selects it.
	slept := end.Round(0).Sub(start.Round(0)) - end.Sub(start)
	return len(resumed) == 0 && slept < time.Second
}

// Warnings returns a warning if any round was dropped.
func (m *Measurement) Warnings() []Warning {
	if m.Dropped == 0 {
		return nil
	}
	return []Warning{{Kind: Suspended, Text: fmt.Sprintf("The process was suspended while it measured. Rounds that were dropped, and run again: %d.", m.Dropped)}}
}
