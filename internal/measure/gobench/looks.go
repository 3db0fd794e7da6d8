package gobench

import (
	"slices"
	"time"
)

// This file tells from a process's threads whether its benchmark sleeps, or is parallel.
// CPU time alone cannot: on a busy machine every process gets little of it.

// A look shows the threads of a process that were busy at one moment: on a CPU, or waiting for one.
type look struct {
	at   time.Time
	cpu  time.Duration            // of the process, so far
	busy map[string]time.Duration // the same for each busy thread, by its id
}

// fewestLooks must agree before they count. A single one can fall between two threads that hand work over.
const fewestLooks = 4

// idle returns the looks at which no thread was busy, and the time that they stand for.
func (s Sample) idle() (looks int, spent time.Duration) {
	for _, l := range s.looks {
		if len(l.busy) == 0 {
			looks++
		}
	}
	return looks, s.wall / time.Duration(max(len(s.looks), 1)) * time.Duration(looks)
}

// waits reports whether samples were idle for more than a share of their CPU time.
func waits(samples []Sample, share float64) bool {
	var looks int
	var idle, cpu time.Duration
	for _, sample := range samples {
		count, spent := sample.idle()
		looks += count
		idle += spent
		cpu += sample.cpu
	}
	return looks >= fewestLooks && idle.Seconds() > share*cpu.Seconds()
}

// isParallel reports whether several threads worked at once while the timer ran, which is at the end.
func (s Sample) isParallel() bool {
	looks := slices.DeleteFunc(slices.Clone(s.looks), func(l look) bool { return s.end.Sub(l.at) > s.timed() })
	if len(looks) < fewestLooks {
		return false
	}
	first, last := looks[0], looks[len(looks)-1]
	if last.cpu-first.cpu > last.at.Sub(first.at)*5/4 {
		return true
	}
	return crowded(looks) >= max(fewestLooks, len(looks)/4)
}

// crowded counts the looks at which three or more working threads were busy.
// Two prove nothing: the runtime keeps waking a spare thread, and moves goroutines to it.
func crowded(looks []look) int {
	before, worked := map[string]time.Duration{}, map[string]time.Duration{}
	var most time.Duration
	for _, l := range looks {
		for id, cpu := range l.busy {
			if _, seen := before[id]; !seen {
				before[id] = cpu
			}
			worked[id] = cpu - before[id]
			most = max(most, worked[id])
		}
	}
	count := 0
	for _, l := range looks {
		working := 0
		for id := range l.busy {
			// A thread can wait long for a CPU, only to go back to sleep.
			if worked[id] >= most/5 {
				working++
			}
		}
		if working >= 3 {
			count++
		}
	}
	return count
}
