package paired

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// A Request says what to compare. Each way of timing adds what is particular to it.
type Request struct {
	Contenders []string // as the user typed them, the base first
	Terms
	Layouts bool // leave the functions' alignment to luck, and link each round anew
	// Note is given a sentence on each step that takes time.
	Note func(string)
	// Progress is told how far a stage has got.
	Progress func(stage string, done, total int)
}

// A Comparison is what a command found. Whatever was timed, and however, it is printed and gated from here.
type Comparison struct {
	Terms
	Base      string // the first contender's name
	Heading   string // a sentence above the table, if any
	Operation string // what a time is for, such as "a count"
	Layouts   int    // the most link layouts that a result was measured in, or 0
	Results   []Result
	Notes     []string // sentences on how it was measured
	Warnings  []Warning
	Samples   []byte // in the Go benchmark format; nil if nothing was timed
	// Unfinished says that an interrupt cut it short.
	Unfinished bool
}

// A Method is how contenders were timed. Each way of timing names its own.
type Method string

// Identical is the method for two builds that are the same program, and so need no timing.
const Identical Method = "identical"

// A Result is how one contender compares with the base, on one benchmark.
type Result struct {
	Package     string // of the benchmark, if it has one
	Label       string // names the result in a message, or in a table of several benchmarks
	Base, Other Side
	Method      Method
	Finding
}

// A Side is what one operation costs a contender. The cost is zero if it was not timed.
type Side struct {
	Contender, Benchmark string
	Cost                 Cost
	Metrics              map[string]float64 // any further figures, by their units
}

// Results compares each side but the first with the first. The intervals are widened
// for the number of results in the whole comparison, or one in twenty would mislead.
func (m *Measurement) Results(sides []Side, method Method, precision float64, inAll int) []Result {
	base := sides[0]
	base.Cost = m.shownCost(0)
	var results []Result
	for i := 1; i < len(sides); i++ {
		other := sides[i]
		other.Cost = m.shownCost(i)
		results = append(results, Result{Label: other.Contender, Base: base, Other: other, Method: method, Finding: m.Judge(inAll, i, precision)})
	}
	return results
}

// shownCost is a contender's cost for one operation, without the few allocations that the runtime makes for itself during a million.
func (m *Measurement) shownCost(contender int) Cost {
	c := m.Mean(contender)
	if m.Longest != nil {
		long := m.Longest[contender]
		c.Allocs, c.Bytes = long.Allocs/long.Ops, long.Bytes/long.Ops
	}
	c.Allocs, c.Bytes = math.Round(1000*c.Allocs)/1000, math.Round(10*c.Bytes)/10
	return c
}

// Check returns the error that the command ends with, if any. A gate passes
// only if everything that it should judge was judged, and is shown to pass.
func (c *Comparison) Check() error {
	const few = 10
	var slower, allocating, open []string
	broken, unjudged := namesIn(c.Warnings, Broken), namesIn(c.Warnings, Unjudged)
	for _, r := range c.Results {
		if slices.Contains(unjudged, r.Label) {
			continue
		}
		if c.Gate.judgeTime(r.Finding) == Fails {
			slower = append(slower, r.Label)
		}
		if c.Gate.judgeAllocations(r.Finding) == Fails {
			allocating = append(allocating, r.Label)
		}
		if c.Gate.Judge(r.Finding) == Open {
			open = append(open, r.Label)
		}
	}

	var failures []string
	if slower != nil {
		failures = append(failures, fmt.Sprintf("over %s more time than the base is taken by %s", percentText(c.Gate.Allowed), someOf(slower, few)))
	}
	if allocating != nil {
		failures = append(failures, "more allocations than the base's are made by "+someOf(allocating, few))
	}
	if broken != nil {
		failures = append(failures, fmt.Sprintf("no ratio for %s: see the warnings", someOf(broken, few)))
	}
	switch {
	case failures != nil:
		return exit.Failure(errors.New(strings.Join(failures, "; ")))
	case c.Gate.isSet() && unjudged != nil:
		return exit.With(exit.StatusUndecided, fmt.Errorf("the gate could not judge %s: see the warnings", someOf(unjudged, few)))
	case open != nil:
		return exit.With(exit.StatusUndecided, fmt.Errorf("it is open whether the gate is passed by %s: give a longer --budget", someOf(open, few)))
	case c.Results == nil && (unjudged != nil || c.Warnings != nil && !c.Gate.isSet()):
		return exit.Failure(errors.New("nothing was compared: see the warnings"))
	}
	return nil
}
