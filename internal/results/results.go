// Package results holds the timings of the ladder's benchmarks: their names, the
// Go benchmark format that stores them, and benchstat's statistics.
package results

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/aclements/go-moremath/mathx"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Kind is the first part of a benchmark's name.
type Kind string

// The kinds of benchmark.
const (
	Count   Kind = "Count"   // a rung, called in the measuring process
	Control Kind = "Control" // a rung measured a second time, which shows the noise
	Process Kind = "Process" // a rung or an outside program, as a whole process
	Spec    Kind = "Spec"    // one of the generator's 18 specs
)

// ControlSpec is the name under which an ablation measures the textbook spec a second time.
const ControlSpec = "textbook"

// A Key identifies a benchmark.
type Key struct {
	Kind Kind
	// Name is a variant's or a program's; for a Spec it is "state=…/control=…/symmetry=…".
	Name string
	N    int
}

// Path is the benchmark's name below its kind, such as "variant=bitmask/n=12".
func (k Key) Path() string {
	if k.Kind == Spec {
		return fmt.Sprintf("%s/n=%d", k.Name, k.N)
	}
	return fmt.Sprintf("variant=%s/n=%d", k.Name, k.N)
}

// ourNames matches a whole name. go test appends GOMAXPROCS, as in "-8", unless that is 1.
var ourNames = regexp.MustCompile(`^Benchmark(?:(Count|Control|Process)/variant=|Spec/)(.+)/n=(\d+)(?:-(\d+))?$`)

// parseName undoes Path.
func parseName(name string) (key Key, procs string, ours bool) {
	parts := ourNames.FindStringSubmatch(input.Printable(name))
	if parts == nil {
		return key, "", false
	}
	n, err := strconv.Atoi(parts[3])
	return Key{cmp.Or(Kind(parts[1]), Spec), parts[2], n}, cmp.Or(parts[4], "1"), err == nil && n > 0
}

// A Sample is one timing.
type Sample struct {
	Key
	Calls       int
	Nanoseconds float64 // for each call
}

// A Set is the samples of one run, in the order that they are written.
type Set struct {
	// Label tells a run from the others in its file, such as "GOMAXPROCS=2". It is empty if there are none.
	Label   string
	Machine []builds.Fact
	// Build has the commit and the build settings, such as {"commit", "1a2b3c4"} and {"GOAMD64", "v3"}.
	// Unlike Machine, it may differ between two files that benchstat is to pair.
	Build   []builds.Fact
	Samples []Sample
}

// CPU returns the name of the machine's processor, or "" if it is not recorded.
func (s *Set) CPU() string {
	for _, fact := range s.Machine {
		if fact.Key == "cpu" {
			return fact.Value
		}
	}
	return ""
}

// Keys returns the benchmarks of one kind, in the order of their first samples.
func (s *Set) Keys(kind Kind) []Key {
	var keys []Key
	seen := map[Key]bool{}
	for _, sample := range s.Samples {
		if sample.Kind == kind && !seen[sample.Key] {
			seen[sample.Key] = true
			keys = append(keys, sample.Key)
		}
	}
	return keys
}

// Sizes returns the board sizes that have a benchmark of one kind, in ascending order.
func (s *Set) Sizes(kind Kind) []int {
	var sizes []int
	for _, key := range s.Keys(kind) {
		sizes = append(sizes, key.N)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// Format returns the set in the Go benchmark format, which benchstat reads.
func (s *Set) Format() []byte {
	text := builds.Header(s.Machine, s.Build)
	for _, sample := range s.Samples {
		nanoseconds := strconv.FormatFloat(sample.Nanoseconds, 'f', -1, 64)
		text = fmt.Appendf(text, "Benchmark%s/%s\t%d\t%s ns/op\n", sample.Kind, sample.Path(), sample.Calls, nanoseconds)
	}
	return text
}

// confidence is benchstat's default level.
const confidence = 0.95

// A Timing is benchstat's summary of one benchmark, in seconds for each call.
type Timing struct {
	benchmath.Summary
	sample *benchmath.Sample
}

// Timings summarises every benchmark of the set.
func (s *Set) Timings() map[Key]*Timing {
	seconds := map[Key][]float64{}
	for _, sample := range s.Samples {
		value, _ := benchunit.Tidy(sample.Nanoseconds, "ns/op")
		seconds[sample.Key] = append(seconds[sample.Key], value)
	}
	timings := map[Key]*Timing{}
	for key, values := range seconds {
		sample := benchmath.NewSample(values, &benchmath.DefaultThresholds)
		timings[key] = &Timing{benchmath.AssumeNothing.Summary(sample, confidence), sample}
	}
	return timings
}

// Samples is the number of samples behind the timing.
func (t *Timing) Samples() int { return len(t.sample.Values) }

// HasInterval reports whether there are enough samples for a confidence interval.
func (t *Timing) HasInterval() bool { return !math.IsInf(t.Lo, 0) && !math.IsInf(t.Hi, 0) }

// Bounds returns the interval, which is only the median if the samples are too few.
func (t *Timing) Bounds() (low, high float64) {
	if !t.HasInterval() {
		return t.Center, t.Center
	}
	return t.Lo, t.Hi
}

// A Gain compares a timing with a base, by benchstat's Mann-Whitney U test.
type Gain struct {
	Ratio       float64 // the base's median over the timing's: above 1 is faster
	P           float64
	Significant bool
	TooFew      bool // with so few samples, no difference could be significant
}

// Over returns the gain over base, or nil if either timing is missing.
func (t *Timing) Over(base *Timing) *Gain {
	if t == nil || base == nil {
		return nil
	}
	c := benchmath.AssumeNothing.Compare(base.sample, t.sample)
	significant := c.P <= c.Alpha
	return &Gain{
		Ratio: base.Center / t.Center, P: c.P, Significant: significant,
		TooFew: !significant && leastP(base.Samples(), t.Samples()) > c.Alpha,
	}
}

// leastP is the U test's p for two samples that do not overlap at all: of all
// the ways to interleave them, two are that extreme.
func leastP(n, m int) float64 { return 2 / mathx.Choose(n+m, n) }
