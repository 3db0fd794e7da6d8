package inspection

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"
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

func (e events) totals(source Source) *Totals {
	// A smaller fraction is the noise between two runs.
	hundredths := func(m Mean) Mean { return Mean(math.Round(100*float64(m)) / 100) }
	t := &Totals{Instructions: hundredths(e.instructions), Mispredicts: hundredths(e.mispredicts), Source: source}
	if e.branches > 0 {
		t.Branches = new(hundredths(e.branches))
	}
	return t
}

// A measurement is one subject's totals, or a note that says why there are none.
type measurement struct {
	totals     *Totals
	note       string
	simulation map[uint64]events // by address; nil if it was not simulated
}

// longestSimulation is the CPU time of the runs that Valgrind is given. It takes about fifty times as long.
const longestSimulation = 2 * time.Second

// steadyEnvironment turns the garbage collector off, whose timing would make the figures vary, until memory gets short.
var steadyEnvironment = []string{"GOGC=off", "GOMEMLIMIT=2GiB"}

// Totals measures only the totals of a benchmark. If there are none, the note says why.
func (p *Program) Totals(ctx context.Context, subject Subject) (totals *Totals, note string, err error) {
	pace, err := p.pace(ctx, subject)
	if err != nil {
		return nil, "", err
	}
	m, err := p.measure(ctx, subject, pace, false)
	return m.totals, m.note, err
}

// measure reads the hardware's counters, or else simulates. With alwaysSimulate it
// does both, for the run counts of assembly. The rest is worth showing if neither works.
func (p *Program) measure(ctx context.Context, subject Subject, pace pace, alwaysSimulate bool) (m measurement, err error) {
	operations := pace.operationsIn(passTime)
	short, long := subject.passes(operations)
	counted, countersErr := p.readCounters(ctx, short, long, operations)
	if countersErr == nil {
		m.totals = counted.totals(Hardware)
	}
	switch {
	case m.totals != nil && (!alwaysSimulate || p.valgrind == ""):
		return m, ctx.Err()
	case p.valgrind == "":
		m.note = fmt.Sprintf("No instructions or mispredictions: the hardware counters cannot be read (%v), and Valgrind is not installed. "+
			"On Linux, install the package valgrind (apt install valgrind).", countersErr)
		return m, ctx.Err()
	case subject.Long || pace.timeOf(short)+pace.timeOf(long) > longestSimulation:
		err = errors.New("simulating would take too long")
	default:
		var total events
		total, m.simulation, err = p.simulate(ctx, short, long, operations)
		if err == nil && m.totals == nil {
			m.totals = total.totals(Simulated)
		}
	}
	switch {
	case err != nil && m.totals != nil:
		m.note = fmt.Sprintf("No simulation of %s: %v.", subject.Name, err)
	case err != nil:
		m.note = fmt.Sprintf("No totals for %s: %v.", subject.Name, err)
	}
	return m, ctx.Err()
}

func (p *Program) readCounters(ctx context.Context, short, long pass, operations int) (events, error) {
	var counted [2]events
	for i, one := range []pass{short, long} {
		counts, err := countChild(cpuEvents, func() error {
			_, err := p.run(ctx, launch{env: steadyEnvironment}, one)
			return err
		})
		if err != nil {
			return events{}, err
		}
		counted[i] = events{Mean(counts[0]), Mean(counts[1]), Mean(counts[2])}
	}
	return counted[1].beyond(counted[0], operations), nil
}

// simulate returns what one operation does under Valgrind: in all, and at each address.
func (p *Program) simulate(ctx context.Context, short, long pass, operations int) (total events, at map[uint64]events, err error) {
	var runs [2]simulation
	for i, one := range []pass{short, long} {
		file, err := p.build.NewPath("callgrind")
		if err != nil {
			return total, nil, err
		}
		how := launch{
			under: append([]string{p.valgrind}, callgrindFlags(file)...),
			// Go preempts with signals, which callgrind cannot follow.
			env: append([]string{"GODEBUG=" + os.Getenv("GODEBUG") + ",asyncpreemptoff=1"}, steadyEnvironment...),
		}
		if _, err := p.run(ctx, how, one); err != nil {
			return total, nil, fmt.Errorf("on Valgrind's simulated CPU, %w", err)
		}
		text, err := os.ReadFile(file)
		if err != nil {
			return total, nil, fmt.Errorf("no figures came from Valgrind: %w", err)
		}
		runs[i], err = parseCallgrind(string(text), p.Path)
		if err != nil {
			return total, nil, err
		}
	}
	at = map[uint64]events{}
	for address, counted := range runs[1].at {
		at[address] = counted.beyond(runs[0].at[address], operations)
	}
	return runs[1].total.beyond(runs[0].total, operations), at, nil
}
