package inspection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// Totals is what a CPU does for one operation.
type Totals struct {
	Instructions Mean   `json:"instructions"`
	Branches     *Mean  `json:"branches"` // nil on a CPU that does not count them
	Mispredicts  Mean   `json:"mispredicts"`
	CacheMisses  *Mean  `json:"cache_misses,omitempty"` // always simulated
	Source       Source `json:"source"`
}

// A Source says where totals come from.
type Source string

// The two sources. Their figures are not comparable with each other.
const (
	Hardware  Source = "hardware"
	Simulated Source = "simulated"
)

// An event is something that a CPU does.
type event int

const (
	instructions event = iota
	branches
	mispredicts
	cacheMisses
)

// An eventAt is an event at the address of one instruction, or anywhere.
type eventAt struct {
	event   event
	address uint64
}

const anywhere = 0

// A tally says how often events happened.
type tally map[eventAt]Mean

// hundredths rounds a mean. A smaller fraction is the noise between two runs.
func hundredths(m Mean) Mean { return Mean(math.Round(100*float64(m)) / 100) }

func (t tally) totals(source Source) *Totals {
	total := func(e event) Mean { return hundredths(t[eventAt{e, anywhere}]) }
	totals := &Totals{Instructions: total(instructions), Mispredicts: total(mispredicts), Source: source}
	if total(branches) > 0 {
		totals.Branches = new(total(branches))
	}
	return totals
}

// longestSimulation is the CPU time of the runs that Valgrind is given. It takes about fifty times as long.
const longestSimulation = 2 * time.Second

// steadyEnvironment turns the garbage collector off, whose timing would make the figures vary, until memory gets short.
var steadyEnvironment = []string{"GOGC=off", "GOMEMLIMIT=2GiB"}

// Totals measures only the totals of a benchmark. If there are none, a note says why.
func (p *Program) Totals(ctx context.Context, subject Subject) (*Inspection, error) {
	w, err := p.watch(ctx, subject)
	if err != nil {
		return nil, err
	}
	if _, err := w.takeProfile(ctx, profileTime/5, 1); err != nil { // to check the simulation by
		return nil, err
	}
	w.countEvents(ctx, false)
	return w.result, ctx.Err()
}

// countEvents reads the hardware's counters, or else simulates. With alwaysSimulate it
// does both, for the figures of each line. The rest is worth showing if neither works.
func (w *watch) countEvents(ctx context.Context, alwaysSimulate bool) {
	counted, err := perOperation(ctx, w, w.readCounters)
	if err == nil {
		w.result.Totals = counted.totals(Hardware)
	}
	_, long := w.passes()
	switch {
	case err == nil && (!alwaysSimulate || w.valgrind == ""):
		return
	case w.valgrind == "":
		err = fmt.Errorf("the hardware counters cannot be read (%v), and Valgrind is not installed. "+
			"On Linux, install the package valgrind (apt install valgrind)", err)
	case w.first.CPU()+w.operation*time.Duration(long.operations) > longestSimulation:
		err = errors.New("simulating would take too long")
	default:
		counted, err = perOperation(ctx, w, w.simulate)
		err = cmp.Or(err, counted.checkPath(w.profile))
	}
	switch {
	case err == nil:
		w.simulation, w.result.Simulated = counted, true
		w.result.Totals = cmp.Or(w.result.Totals, counted.totals(Simulated))
		w.result.Totals.CacheMisses = new(hundredths(counted[eventAt{cacheMisses, anywhere}]))
	case w.result.Totals != nil:
		w.result.Warn(paired.Advice, "No simulation of %s: %v.", w.subject.Name, err)
	default:
		w.result.Warn(paired.Advice, "No totals for %s: %v.", w.subject.Name, err)
	}
}
