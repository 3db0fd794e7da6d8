package gobench

import (
	"strconv"
	"strings"
	"time"
)

// A Sample is one line of a benchmark's results, and what was seen while it ran.
type Sample struct {
	Ops int
	// Metrics holds the line's figures by their units: ns/op, B/op, allocs/op, and any others.
	Metrics map[string]float64

	// These cover the whole call of the benchmark, its set-up included.
	wall, cpu time.Duration
	looks     []look // in order
	end       time.Time
}

// A look is how many of a process's threads had work to do at one moment, on a CPU or waiting for one.
type look struct {
	at   time.Time
	busy int
}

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

// timed is how long the benchmark's timer ran. A benchmark may report any ns/op, so it is bounded.
func (s Sample) timed() time.Duration {
	return time.Duration(min(s.Metrics["ns/op"]*float64(s.Ops), float64(s.wall)))
}

// idle returns the looks at which no thread had work, and the time that they stand for.
func (s Sample) idle() (looks int, spent time.Duration) {
	for _, l := range s.looks {
		if l.busy == 0 {
			looks++
		}
	}
	return looks, s.wall / time.Duration(max(len(s.looks), 1)) * time.Duration(looks)
}

// cost is about how long the call would take on a quiet machine.
func (s Sample) cost() time.Duration {
	if !canLook {
		return s.wall
	}
	_, idle := s.idle()
	return min(s.wall, s.cpu+idle)
}

// isParallel reports whether several threads had work while the timer ran, which is at the end.
func (s Sample) isParallel() bool {
	const fewest = 4
	looks, several := 0, 0
	for _, l := range s.looks {
		if s.end.Sub(l.at) > s.timed() {
			continue
		}
		looks++
		if l.busy > 1 {
			several++
		}
	}
	return several >= fewest && several*4 > looks
}

// inCPUTime takes out of the figures the time in which others had the CPU.
func (s Sample) inCPUTime() {
	share := min(s.cpu.Seconds()/s.wall.Seconds(), 1)
	s.Metrics["ns/op"] *= share
	if _, has := s.Metrics["MB/s"]; has {
		s.Metrics["MB/s"] /= share
	}
}
