package inspection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// Totals is what a CPU does for one operation.
type Totals struct {
	Instructions Mean   `json:"instructions"`
	Branches     *Mean  `json:"branches"` // nil on a CPU that does not count them
	Mispredicts  Mean   `json:"mispredicts"`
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
)

// An eventAt is an event at the address of one instruction, or anywhere.
type eventAt struct {
	event   event
	address uint64
}

const anywhere = 0

// A tally says how often events happened.
type tally map[eventAt]Mean

func (t tally) totals(source Source) *Totals {
	// A smaller fraction is the noise between two runs.
	total := func(e event) Mean { return Mean(math.Round(100*float64(t[eventAt{e, anywhere}])) / 100) }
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
	short, long := w.passes()
	switch {
	case err == nil && (!alwaysSimulate || w.valgrind == ""):
		return
	case w.valgrind == "":
		err = fmt.Errorf("the hardware counters cannot be read (%v), and Valgrind is not installed. "+
			"On Linux, install the package valgrind (apt install valgrind)", err)
	case w.subject.Long || w.pace.timeOf(short)+w.pace.timeOf(long) > longestSimulation:
		err = errors.New("simulating would take too long")
	default:
		w.simulation, err = perOperation(ctx, w, w.simulate)
	}
	switch {
	case err == nil:
		w.result.Totals, w.result.Simulated = cmp.Or(w.result.Totals, w.simulation.totals(Simulated)), true
	case w.result.Totals != nil:
		w.result.Warn(paired.Advice, "No simulation of %s: %v.", w.subject.Name, err)
	default:
		w.result.Warn(paired.Advice, "No totals for %s: %v.", w.subject.Name, err)
	}
}

func (w *watch) readCounters(ctx context.Context, one pass) (tally, error) {
	counts, err := countChild(cpuEvents, func() error {
		_, err := w.run(ctx, one, gobench.Options{Env: steadyEnvironment})
		return err
	})
	counted := tally{}
	for i, count := range counts {
		counted[eventAt{event(i), anywhere}] = Mean(count)
	}
	return counted, err
}
