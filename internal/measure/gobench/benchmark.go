// Package gobench times the benchmarks of a Go package, unchanged, and gives the answer
// that go test -bench would give, only more precisely.
//
//   - process.go and transcript.go run one benchmark in a test binary, and hear how it went.
//   - pairing.go decides which benchmarks are compared. Each such group is a match.
//   - pilot.go, match.go, sharing.go and long.go measure one match.
//   - compare.go and schedule.go take a request from the builds to the comparison.
package gobench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// All is the name that covers every benchmark.
const All = "."

// prefix starts a benchmark's name in package testing.
const prefix = "Benchmark"

// A Benchmark is a name in a test binary that was built with [Hook].
type Benchmark struct {
	Program string   // the test binary
	Dir     string   // the package's folder, where it runs
	Name    string   // without "Benchmark", such as "Decode/small"
	Env     []string // added to this process's environment
	// Patience is how long it may take before it counts as hung. Zero is no limit.
	Patience time.Duration

	// chain names its parents and itself, if Find found it. A pattern cannot tell "a" from "a/b".
	chain []string
	// leadIn runs it after one operation of each benchmark that came before it when it was found.
	leadIn Options
}

// Options say how to run a benchmark.
type Options struct {
	Ops   int      // b.N; at least 1 is run
	Flags []string // further flags of the test binary, which win
	Env   []string // added to the environment
	// Adjust, if set, may change the command just before it starts, as to put valgrind before it.
	Adjust func(*child.Command)

	orders []string // for the hook
}

// A Problem is why a benchmark gives no time.
type Problem struct {
	Benchmark string
	What      string // such as "fails: x_test.go:9: wrong sum"
	Cause     Cause
}

// A Cause is the kind of a Problem.
type Cause int

// The causes.
const (
	Breaks  Cause = iota // it fails, panics or ends the binary
	Hangs                // it gave no result in time
	Skips                // which is no fault
	Untimed              // it runs, but an operation has no time of its own
)

func (p *Problem) Error() string { return p.Benchmark + " " + p.What }

// secondOfName matches the number that the hook gives to a second function of one name.
var secondOfName = regexp.MustCompile(`#\d+$`)

// functionOf returns the name of the function that a benchmark is in, without "Benchmark".
func functionOf(name string) string {
	function, _, _ := strings.Cut(name, "/")
	return secondOfName.ReplaceAllString(function, "")
}

// Pattern returns the value of -test.bench that runs a name and all below it.
func Pattern(name string) string {
	if name == All {
		return "."
	}
	pattern := "^" + prefix + regexp.QuoteMeta(functionOf(name)) + `(#\d+)?$`
	for _, level := range strings.Split(name, "/")[1:] {
		pattern += "/^" + regexp.QuoteMeta(level) + "$"
	}
	return pattern
}

// covers reports whether name is the benchmark, or lies above it.
func covers(name, benchmark string) bool {
	return name == All || name == functionOf(benchmark) || strings.HasPrefix(benchmark+"/", name+"/")
}

// Run runs the benchmark once, in a process of its own. If it gives no time, the error is a [*Problem].
func (b Benchmark) Run(ctx context.Context, options Options) (Sample, error) {
	for _, name := range b.chain {
		options.orders = append(options.orders, "only", prefix+name)
	}
	t, err := b.start(ctx, options)
	if err != nil {
		return Sample{}, err
	}
	return t.sampleOf(b.Name)
}

// A Found is a benchmark that has no sub-benchmarks, and how one operation of it went.
type Found struct {
	Benchmark
	Sample  Sample
	Problem *Problem
}

// Find returns the benchmarks that b's name covers. It runs one operation of
// each, because only that reveals sub-benchmarks. The name may be written as
// in the source, with "Benchmark" or with spaces. The second result is its usual form.
// If it covers none, the error lists the near names.
func (b Benchmark) Find(ctx context.Context) (found []Found, name string, err error) {
	found, name, err = b.findAmong(ctx, "")
	if found == nil && err == nil {
		err = unknown(ctx, []Benchmark{b})
	}
	return found, name, err
}

// findAmong is Find among those that a value of -test.bench selects, if one is given. To find none is no error.
func (b Benchmark) findAmong(ctx context.Context, selection string) (found []Found, name string, err error) {
	given := strings.TrimSuffix(strings.ReplaceAll(b.Name, " ", "_"), "/")
	for _, b.Name = range slices.Compact([]string{given, strings.TrimPrefix(given, prefix)}) {
		found, err = b.covered(ctx, selection)
		if found != nil || err != nil {
			break
		}
	}
	return found, b.Name, err
}

// covered starts the binary again after each benchmark that ends it, so that one does not hide the rest.
func (b Benchmark) covered(ctx context.Context, selection string) ([]Found, error) {
	var options Options
	if selection != "" {
		options.Flags = []string{"-test.bench=" + selection}
	}
	var found []Found
	seen, deaths := map[string]bool{}, map[string]int{}
	leadIn := Options{Flags: []string{"-test.bench=" + cmp.Or(selection, Pattern(b.Name))}, orders: []string{"lead", "in"}}
	for {
		t, err := b.start(ctx, options)
		if err != nil {
			return nil, err
		}
		for _, c := range t.leaves() {
			// A benchmark that breaks before it starts its sub-benchmarks may have the one that is wanted.
			wanted := covers(b.Name, c.name) || covers(c.name, b.Name) && c.problem != nil
			if wanted && !seen[c.name] {
				seen[c.name] = true
				f := Found{Benchmark: b, Sample: c.sample, Problem: c.problem}
				f.Name, f.chain, f.leadIn = c.name, c.chain(), leadIn
				found = append(found, f)
			}
			if c.problem != nil {
				leadIn.orders = append(slices.Clip(leadIn.orders), "omit", prefix+c.name)
			}
		}
		if t.failure != nil && t.calls == nil {
			return nil, t.failure
		}
		if t.fatal == nil {
			return found, nil
		}
		// A name may change from run to run, so after a few tries its whole function is left out.
		const mostDeaths = 5
		omitted, function := t.fatal.name, t.fatal.chain()[0]
		if deaths[function]++; deaths[function] >= mostDeaths {
			omitted = function
		}
		options.orders = append(options.orders, "omit", prefix+omitted)
	}
}

// functions returns the names of the binary's benchmark functions that a pattern matches. It runs none of them.
func (b Benchmark) functions(ctx context.Context, pattern string) ([]string, error) {
	t, err := b.start(ctx, Options{Flags: []string{"-test.list=" + pattern}})
	if err != nil {
		return nil, err
	}
	return t.listed, nil
}

// unknown returns the error for a name that covers nothing in any of the binaries that it was looked for in.
func unknown(ctx context.Context, sought []Benchmark) error {
	var names []string
	for _, b := range sought {
		functions, err := b.functions(ctx, "^"+prefix)
		if err != nil {
			return err
		}
		names = append(names, functions...)
		if b.Name = functionOf(b.Name); slices.Contains(functions, b.Name) {
			below, _ := b.covered(ctx, "") // they are only for advice
			for _, f := range below {
				names = append(names, f.Name)
			}
		}
	}
	if names == nil {
		return exit.Usage(errNoBenchmarks)
	}
	wanted := sought[0].Name
	return exit.Usage(fmt.Errorf("no benchmark is named %s: the nearest are %s", input.Quote(wanted, 60), strings.Join(nearest(wanted, names), ", ")))
}

var errNoBenchmarks = errors.New("the package has no benchmarks: name one that has")

// nearest returns the few names that have the largest share of pairs of letters in common with wanted.
func nearest(wanted string, names []string) []string {
	const few = 5
	wanted = "^" + strings.ToLower(wanted) + "$"
	likeness := func(name string) int {
		name = "^" + strings.ToLower(name) + "$"
		shared := 0
		for at := range len(wanted) - 1 {
			if strings.Contains(name, wanted[at:at+2]) {
				shared++
			}
		}
		return 1000 * shared / (len(wanted) + len(name))
	}
	slices.SortStableFunc(names, func(a, b string) int { return likeness(b) - likeness(a) })
	return names[:min(len(names), few)]
}
