package gobench

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A message is what the hook says about one benchmark.
type message struct {
	Event   event
	Name    string
	Text    string // the unit of a metric, or the last line of the log
	Value   string // of a metric, which may be one that JSON has no number for
	Figures figures
}

type event string

const (
	starts     event = "starts"
	hasMetric  event = "metric"
	hasFigures event = "figures"
	// One of these ends each call.
	ends  event = "ends"
	leads event = "leads" // it only starts sub-benchmarks
	fails event = "fails"
	skips event = "skips"
)

// A transcript is what a test binary has said.
type transcript struct {
	heard   atomic.Bool // set by each message
	calls   []*call
	running *call // the innermost that has not ended

	listed  []string // what -test.list printed
	said    string   // the last line that was printed
	crash   string   // a panic's message
	crashAt string   // the first line of its trace that is not Go's own

	failure *Problem // why the binary ended badly, if it did
	fatal   *call    // the call that it ended in, if any
}

// A call is a benchmark that has started.
type call struct {
	name    string
	parent  *call
	metrics map[string]float64 // those that it reports by itself
	sample  Sample
	problem *Problem
	// childFailed is set for a parent, which package testing fails with any of its sub-benchmarks.
	childFailed bool
}

func (c *call) chain() []string {
	if c == nil {
		return nil
	}
	return append(c.parent.chain(), c.name)
}

func (t *transcript) hear(m message) {
	t.heard.Store(true)
	c := t.running
	if c == nil && m.Event != starts {
		return
	}
	switch m.Event {
	case starts:
		t.running = &call{name: strings.TrimPrefix(m.Name, prefix), parent: c, metrics: map[string]float64{}}
		t.calls = append(t.calls, t.running)
		t.said, t.crash, t.crashAt = "", "", ""
	case hasMetric:
		c.metrics[m.Text], _ = strconv.ParseFloat(m.Value, 64) // the hook wrote it
	case hasFigures:
		c.sample = newSample(m.Figures, c.metrics)
	case ends, leads, fails, skips:
		c.end(m)
		t.running = c.parent
	}
}

func (c *call) end(m message) {
	switch {
	case m.Event == fails && !c.childFailed:
		c.problem = &Problem{c.name, because("fails", m.Text), Breaks}
	case m.Event == skips:
		c.problem = &Problem{c.name, because("skips", m.Text), Skips}
	case m.Event == ends && c.sample.Ops == 0:
		c.problem = &Problem{c.name, because("reports no time", m.Text), Untimed}
	}
	if m.Event == fails && c.parent != nil {
		c.parent.childFailed = true
	}
}

var (
	crashLine  = regexp.MustCompile(`(?:panic|fatal error): (.*)`) // it may follow the name that package testing has printed
	frameLine  = regexp.MustCompile(`^\t(.+\.go:\d+)`)
	listedLine = regexp.MustCompile(`^` + prefix + `(\S*)\s*$`)
)

// read takes a printed line. Prints only ever explain a failure: no result is read from them.
func (t *transcript) read(line string) {
	text := strings.TrimSpace(line)
	switch crash, frame := crashLine.FindStringSubmatch(text), frameLine.FindStringSubmatch(line); {
	case crash != nil:
		t.crash = cmp.Or(t.crash, crash[1])
	case frame != nil && t.crash != "" && t.crashAt == "":
		if folder := path.Base(path.Dir(frame[1])); folder != "runtime" && folder != "testing" {
			t.crashAt = path.Base(frame[1])
		}
	case t.calls == nil && listedLine.MatchString(line):
		t.listed = append(t.listed, strings.TrimPrefix(text, prefix))
	case text != "" && text != "PASS" && text != "FAIL":
		t.said = text
	}
}

// finish explains an end that was not the binary's plan.
func (t *transcript) finish(result child.Result, patience time.Duration) {
	for _, c := range t.calls {
		c.sample.process = result
	}
	t.fatal = t.running
	failure := &Problem{Benchmark: "the test binary"}
	switch {
	case result.Stopped:
		failure.Cause = Hangs
		failure.What = "hangs, or is very slow: it gave no result in " + spell.FlagDuration(patience.Round(time.Second))
	case result.Success() && t.fatal == nil:
		return
	case t.crashAt != "":
		failure.What = because("panics", t.crash) + ", at " + input.Printable(t.crashAt)
	default:
		failure.What = because("ends with "+result.String(), cmp.Or(t.crash, t.said))
	}
	t.failure = failure
	if t.fatal != nil {
		t.fatal.problem = &Problem{t.fatal.name, failure.What, failure.Cause}
	}
}

func because(what, reason string) string {
	const longest = 200
	if reason == "" {
		return what
	}
	if len(reason) > longest {
		reason = strings.ToValidUTF8(reason[:longest], "") + "..."
	}
	return what + ": " + input.Printable(strings.ReplaceAll(reason, "\t", " "))
}

// leaves returns the calls that have a time or a problem of their own.
func (t *transcript) leaves() []*call {
	return slices.DeleteFunc(slices.Clone(t.calls), func(c *call) bool { return c.problem == nil && c.sample.Ops == 0 })
}

// sampleOf returns the result of one benchmark, if the whole binary ended well.
func (t *transcript) sampleOf(name string) (Sample, error) {
	var sample Sample
	for _, c := range t.leaves() {
		if c.problem != nil && covers(c.name, name) {
			return Sample{}, c.problem
		}
		if c.name == name {
			sample = c.sample
		}
	}
	switch {
	case t.failure != nil:
		return Sample{}, &Problem{name, "is in a test binary that " + t.failure.What, t.failure.Cause}
	case sample.Ops == 0:
		return Sample{}, &Problem{name, "is not run again under that name", Untimed}
	}
	return sample, nil
}
