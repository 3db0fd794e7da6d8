// Package results holds the timings of the ladder's benchmarks: their names, the
// Go benchmark format that stores them, and benchstat's statistics.
package results

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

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
