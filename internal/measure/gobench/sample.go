package gobench

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Sample is one line of a benchmark's results, and what was seen while it ran.
type Sample struct {
	Ops int
	// Metrics holds the line's figures by their units: ns/op, B/op, allocs/op, and any others.
	Metrics map[string]float64

	// processCost is about how long the whole process would take on a quiet machine.
	processCost time.Duration

	// These cover the whole call of the benchmark, its set-up included.
	wall, cpu time.Duration
	looks     []look // in order
	end       time.Time
}

// usualUnits are those of package testing, in its order.
var usualUnits = []string{"ns/op", "MB/s", "B/op", "allocs/op"}

// parseSample reads what follows the name in a line of results.
func parseSample(text string) (Sample, bool) {
	fields := strings.Fields(text)
	if len(fields)%2 == 0 {
		return Sample{}, false
	}
	ops, err := strconv.Atoi(fields[0])
	s := Sample{Ops: ops, Metrics: map[string]float64{}}
	for at := 1; at < len(fields) && err == nil; at += 2 {
		s.Metrics[fields[at+1]], err = strconv.ParseFloat(fields[at], 64)
	}
	return s, err == nil
}

// CPU is the CPU time of the benchmark's whole call, its set-up included.
func (s Sample) CPU() time.Duration { return s.cpu }

// timed is how long the benchmark's timer ran. A benchmark may report any ns/op, so it is bounded.
func (s Sample) timed() time.Duration {
	return time.Duration(min(s.Metrics["ns/op"]*float64(s.Ops), float64(s.wall)))
}

// cost is about how long the call would take on a quiet machine.
func (s Sample) cost() time.Duration {
	if !canLook {
		return s.wall
	}
	_, idle := s.idle()
	return min(s.wall, s.cpu+idle)
}

// timedCost is the part of the cost that is inside the timer.
func (s Sample) timedCost() time.Duration {
	return time.Duration(float64(s.timed()) * float64(s.cost()) / float64(max(s.wall, 1)))
}

// customUnits returns the units of the metrics that the benchmark reports by itself, in order.
func (s Sample) customUnits() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Metrics)), func(unit string) bool { return slices.Contains(usualUnits, unit) })
}

// inCPUTime takes out of the figures the time in which others had the CPU.
func (s Sample) inCPUTime() {
	share := min(s.cpu.Seconds()/s.wall.Seconds(), 1)
	s.Metrics["ns/op"] *= share
	if _, has := s.Metrics["MB/s"]; has {
		s.Metrics["MB/s"] /= share
	}
}
