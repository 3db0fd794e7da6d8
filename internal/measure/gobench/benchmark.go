// Package gobench runs the benchmarks of a Go test binary, unchanged, and compares them.
// It speaks to the binary only through the flags and the output of package testing.
package gobench

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// All is the name that covers every benchmark.
const All = "."

// A Benchmark is a name in a test binary.
type Benchmark struct {
	Program string // the test binary
	Dir     string // the package's folder, where it runs
	Name    string // without "Benchmark", such as "Decode/small"
	// Patience is how long it may take before it counts as hung. Zero is no limit.
	Patience time.Duration
}

// Options say how to run a benchmark.
type Options struct {
	Ops    int      // b.N; at least 1 is run
	Flags  []string // further flags of the test binary, which win
	Env    []string // added to this process's environment
	Prefix []string // a command that runs the binary, such as valgrind

	look time.Duration // how often to look at its threads; zero for never
}

// A Problem is why a benchmark gives no time.
type Problem struct {
	Benchmark string
	What      string // such as "fails: x_test.go:9: wrong sum"
	Skips     bool   // which is no fault
}

func (p *Problem) Error() string { return p.Benchmark + " " + p.What }

// Pattern returns the value of -test.bench that runs a name and all below it, and no other.
func Pattern(name string) string {
	if name == All {
		return "."
	}
	return "^" + strings.ReplaceAll(regexp.QuoteMeta("Benchmark"+name), "/", "$/^") + "$"
}

// Run runs the benchmark once, in a process of its own. If it gives no time, the error is a [*Problem].
func (b Benchmark) Run(ctx context.Context, options Options) (Sample, error) {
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
	given := strings.TrimSuffix(strings.ReplaceAll(b.Name, " ", "_"), "/")
	for _, b.Name = range slices.Compact([]string{given, strings.TrimPrefix(given, "Benchmark")}) {
		found, err = b.covered(ctx)
		if len(found) > 0 || err != nil {
			return found, b.Name, err
		}
	}
	return nil, "", b.unknown(ctx)
}

// covered starts the binary again after each benchmark that ends it, so that one does not hide the rest.
func (b Benchmark) covered(ctx context.Context) ([]Found, error) {
	var found []Found
	var fatal []string // the patterns of those that ended the binary
	for {
		t, err := b.survey(ctx, fatal)
		if err != nil {
			return nil, err
		}
		for _, e := range t.leaves() {
			// A benchmark that breaks before it starts its sub-benchmarks may have the one that is wanted.
			wanted := covers(b.Name, e.name) || covers(e.name, b.Name) && e.problem != nil
			if !wanted || slices.ContainsFunc(found, func(f Found) bool { return covers(e.name, f.Name) }) {
				continue
			}
			f := Found{Benchmark: b, Sample: e.sample, Problem: e.verdict()}
			f.Name = e.name
			found = append(found, f)
		}
		if t.failure != "" && len(t.entries) == 0 {
			return nil, fmt.Errorf("the test binary %s", t.failure)
		}
		if t.fatal == nil || slices.Contains(fatal, Pattern(t.fatal.name)) {
			return found, nil
		}
		fatal = append(fatal, Pattern(t.fatal.name))
	}
}

// survey runs one operation of each benchmark that b's name covers, except those of the skipped patterns.
//
// Package testing starts the next benchmark while a panic is still on its way up the stack. So with
// several threads the binary may end in an innocent benchmark. With one thread the panic finishes first.
func (b Benchmark) survey(ctx context.Context, skipped []string) (*transcript, error) {
	options := Options{Flags: []string{"-test.skip=" + strings.Join(skipped, "|")}}
	t, err := b.start(ctx, options)
	if err != nil || t.fatal == nil || t.hung {
		return t, err
	}
	options.Env = oneThread
	again, err := b.start(ctx, options)
	if err != nil {
		return nil, err
	}
	if again.fatal != nil && !again.hung && len(again.entries) <= len(t.entries) {
		return again, nil
	}
	return t, nil
}

// covers reports whether name is the benchmark, or lies above it.
func covers(name, benchmark string) bool {
	return name == All || strings.HasPrefix(benchmark+"/", name+"/")
}

// unknown returns the error for a name that covers nothing.
func (b Benchmark) unknown(ctx context.Context) error {
	t, err := b.start(ctx, Options{Flags: []string{"-test.list=^Benchmark"}})
	if err != nil {
		return err
	}
	names := t.listed
	if len(names) == 0 {
		return exit.Usage(errors.New("the package has no benchmarks: give another with --pkg"))
	}
	wanted := b.Name
	if function, _, _ := strings.Cut(wanted, "/"); slices.Contains(names, function) {
		b.Name = function
		found, err := b.covered(ctx)
		if err != nil {
			return err
		}
		names = nil
		for _, f := range found {
			names = append(names, f.Name)
		}
	}
	return exit.Usage(fmt.Errorf("no benchmark is named %s: the nearest are %s", input.Quote(wanted, 60), strings.Join(nearest(wanted, names), ", ")))
}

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
