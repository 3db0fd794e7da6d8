package gobench

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// DefaultBenchtime is that of go test.
const DefaultBenchtime = time.Second

// A Request says what to compare.
type Request struct {
	paired.Request
	Packages   []string      // folders, import paths or patterns
	Bench      string        // selects as go test -bench does; empty for all
	Benchtime  time.Duration // the least length of a long sample
	MayBeEmpty bool          // packages without benchmarks are no mistake
	Alternate  bool          // never share a CPU
}

// Run builds and compares the contenders. After an interrupt it returns the results so far, beside the error.
func (r Request) Run(ctx context.Context) (*paired.Comparison, error) {
	contenders, err := builds.ParseAll(r.Contenders, "benchpair compare Decode,rev=HEAD Decode")
	if err != nil {
		return nil, exit.Usage(err)
	}
	if _, err := regexp.Compile(r.Bench); err != nil {
		return nil, exit.Usage(fmt.Errorf("--bench: %w", err))
	}
	folder, err := builds.OpenPackages(ctx, r.Packages)
	if err != nil {
		return nil, exit.Usage(err)
	}
	defer folder.Close()
	folder.Patch = Hook
	suites, err := folder.Suites(ctx, contenders, r.Note)
	if err != nil {
		return nil, err
	}
	c := &paired.Comparison{Terms: r.Terms, Base: contenders[0].Name, Operation: "an operation"}
	if suites == nil && r.MayBeEmpty {
		c.Notes = []string{"These packages have no benchmarks, so there is nothing to compare."}
		return c, nil
	}
	pairings, err := r.survey(ctx, contenders, suites)
	if err != nil {
		return nil, err
	}

	s := &schedule{Terms: r.Terms, benchtime: r.Benchtime, note: r.Note, progress: r.Progress}
	for _, p := range pairings {
		s.matches = append(s.matches, p.matches...)
	}
	s.Budget = cmp.Or(s.Budget, defaultBudget(s.matches, r.Benchtime))
	for _, p := range pairings {
		if p.matches == nil {
			continue
		}
		if err := r.optimise(ctx, folder, p); err != nil {
			return nil, err
		}
		layouts, err := r.link(ctx, p, s.Budget/time.Duration(len(s.matches))*time.Duration(len(p.matches)))
		if err != nil {
			return nil, err
		}
		c.Layouts = max(c.Layouts, layouts)
	}
	for _, m := range s.matches {
		m.method = firstMethod(r.Alternate)
	}
	if s.matches != nil {
		err = s.run(ctx)
	}
	s.report(c, pairings)
	return c, err
}

// firstMethod returns the method that a match tries first. Only Linux lets the hook hold a process to one CPU.
func firstMethod(alternate bool) method {
	if alternate || runtime.GOOS != "linux" {
		return alternating
	}
	return together
}

// An Entry is a benchmark that is built already, and has no sub-benchmarks.
type Entry struct {
	Benchmark
	Label string // names it in a warning
}

// Pair compares two entries.
func Pair(ctx context.Context, base, other Entry, terms paired.Terms) (f paired.Finding, warnings []paired.Warning, err error) {
	m := &match{method: firstMethod(false), benchtime: DefaultBenchtime, progress: func() {}}
	for i, e := range []Entry{base, other} {
		once, err := e.Run(ctx, Options{})
		if err != nil {
			return f, nil, err
		}
		m.sides = append(m.sides, newSide(Found{Benchmark: e.Benchmark, Sample: once}, i, e.Label))
	}
	if err := m.play(ctx, terms.Budget); err != nil {
		return f, nil, err
	}
	if m.measurement == nil {
		return f, nil, fmt.Errorf("%s", m.warnings[len(m.warnings)-1])
	}
	return m.measurement.Judge(1, terms.Precision), slices.Concat(m.warnings, m.doubts()), nil
}
