package gobench

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// A transcript is what a test binary has said so far, with -test.v=test2json.
type transcript struct {
	cpuTime func() time.Duration // of the binary; zero once it has gone

	mu      sync.Mutex    // guards the rest while the binary runs
	partial []byte        // a line that has not ended
	silence time.Duration // since a benchmark last started or ended
	idle    time.Duration // in which no thread was busy
	entries []*entry
	listed  []string // what -test.list printed
	said    string   // the last line that package testing did not print
	crash   string   // a panic's message
	crashAt string   // the first line of its trace that is not Go's own
	done    bool     // package testing has said PASS or FAIL

	hung    bool   // it was ended for giving no result
	failure string // why the binary ended badly, if it did
	fatal   *entry // the benchmark that it ended in, if any
}

// An entry is a benchmark that has started.
type entry struct {
	name     string
	start    time.Time
	startCPU time.Duration
	log      string // the last that it logged
	sample   Sample
	ended    bool
	problem  *Problem
}

// A benchmark may print without a newline, so what package testing says need not start a line.
var (
	startLine   = regexp.MustCompile(`=== RUN   Benchmark(\S*)$`)
	problemLine = regexp.MustCompile(`--- (FAIL|SKIP): Benchmark`)
	logLine     = regexp.MustCompile(`^ +\S+\.go:\d+: `)
	frameLine   = regexp.MustCompile(`^\t(.+\.go:\d+)`)
	threads     = regexp.MustCompile(`^-\d+`)
)

// Write takes the binary's output. Of a very long line it keeps the end.
func (t *transcript) Write(data []byte) (int, error) {
	const longest = 1 << 16
	t.mu.Lock()
	defer t.mu.Unlock()
	for piece := range bytes.Lines(data) {
		t.partial = append(t.partial[max(len(t.partial)-longest, 0):], piece...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			t.read(strings.Map(withoutMarks, string(t.partial)))
			t.partial = t.partial[:0]
		}
	}
	return len(data), nil
}

// withoutMarks drops line ends, and the control characters that are meant for test2json.
func withoutMarks(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return -1
	}
	return r
}

func (t *transcript) read(line string) {
	if match := startLine.FindStringSubmatch(line); match != nil {
		t.entries = append(t.entries, &entry{name: match[1], start: time.Now(), startCPU: t.cpuTime()})
		t.silence, t.said, t.crash, t.crashAt, t.done = 0, "", "", "", false
		return
	}
	e := t.running()
	switch {
	case e != nil && t.readResult(e, line):
		t.silence = 0
	case e != nil && problemLine.MatchString(line):
		skips := strings.Contains(line, "--- SKIP")
		what := "fails"
		if skips {
			what = "skips"
		}
		e.ended, e.problem = true, &Problem{e.name, because(what, e.log), skips}
	case e != nil && logLine.MatchString(line):
		e.log = strings.TrimSpace(line)
	case strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: "):
		t.crash = cmp.Or(t.crash, strings.TrimPrefix(line, "panic: "))
	case t.crash != "" && t.crashAt == "" && frameLine.MatchString(line):
		if !strings.Contains(line, "/runtime/") && !strings.Contains(line, "/src/testing/") {
			t.crashAt = path.Base(frameLine.FindStringSubmatch(line)[1])
		}
	case line == "PASS" || line == "FAIL":
		t.done = true
	case strings.HasPrefix(line, "Benchmark"):
		if len(t.entries) == 0 {
			t.listed = append(t.listed, strings.TrimPrefix(line, "Benchmark"))
		}
	case strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "=== ") && !strings.HasPrefix(line, "cpu: "):
		t.said = strings.TrimSpace(line)
	}
}

// running returns the benchmark that has started and not ended, or nil.
func (t *transcript) running() *entry {
	if len(t.entries) == 0 || t.entries[len(t.entries)-1].ended {
		return nil
	}
	return t.entries[len(t.entries)-1]
}

func (t *transcript) readResult(e *entry, line string) bool {
	_, rest, named := strings.Cut(line, "Benchmark"+e.name)
	if !named {
		return false
	}
	sample, ok := parseSample(threads.ReplaceAllString(rest, ""))
	if !ok {
		return false
	}
	sample.end, sample.looks = time.Now(), e.sample.looks
	sample.wall = sample.end.Sub(e.start)
	sample.cpu = max(t.cpuTime()-e.startCPU, 0)
	e.sample, e.ended = sample, true
	return true
}

// finish explains an end that was not the binary's plan. The exit is how it ended, or "" for well.
func (t *transcript) finish(exit string) {
	switch {
	case t.hung:
		t.failure = exit
	case exit != "" && t.crash != "":
		t.failure = because("panics", t.crash)
		if t.crashAt != "" {
			t.failure += ", at " + input.Printable(t.crashAt)
		}
	case exit != "":
		t.failure = because("ends with "+exit, t.said)
	}
	if e := t.running(); e != nil && t.failure != "" && !t.done {
		t.fatal = e
		e.problem = &Problem{Benchmark: e.name, What: t.failure}
	} else if len(t.entries) > 0 && t.failure != "" && !t.done {
		t.fatal = t.entries[len(t.entries)-1] // it broke in the clean-up of that one, or in its parent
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

// leaves returns the benchmarks that started no sub-benchmark.
func (t *transcript) leaves() []*entry {
	var leaves []*entry
	for i, e := range t.entries {
		if isParent := !e.ended && i+1 < len(t.entries) && covers(e.name, t.entries[i+1].name); !isParent {
			leaves = append(leaves, e)
		}
	}
	return leaves
}

// verdict returns why the entry has no time, or nil.
func (e *entry) verdict() *Problem {
	if e.problem != nil {
		return e.problem
	}
	// A benchmark that skips at a larger b.N leaves a line with no operations.
	if nanoseconds, has := e.sample.Metrics["ns/op"]; !e.ended || e.sample.Ops == 0 || has && !(nanoseconds >= 0 && nanoseconds < math.Inf(1)) {
		return &Problem{Benchmark: e.name, What: because("reports no time", e.log)}
	}
	return nil
}

// sampleOf returns the result of one benchmark, if the whole binary ended well.
func (t *transcript) sampleOf(name string) (Sample, error) {
	for _, e := range t.entries {
		if e.problem != nil && covers(e.name, name) {
			return Sample{}, e.problem
		}
	}
	if t.failure != "" {
		return Sample{}, &Problem{Benchmark: name, What: "is in a test binary that " + t.failure}
	}
	for _, e := range t.entries {
		if e.name != name {
			continue
		}
		if problem := e.verdict(); problem != nil {
			return Sample{}, problem
		}
		return e.sample, nil
	}
	return Sample{}, &Problem{Benchmark: name, What: "is not run again under that name"}
}
