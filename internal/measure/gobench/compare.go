package gobench

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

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

// A Labelled benchmark is built already, and has no sub-benchmarks.
type Labelled struct {
	Benchmark
	Label string // names it in a warning
}

// Pair compares two benchmarks.
func Pair(ctx context.Context, base, other Labelled, terms paired.Terms) (f paired.Finding, warnings []paired.Warning, err error) {
	m := &match{method: firstMethod(false), benchtime: DefaultBenchtime, progress: func() {}}
	for i, e := range []Labelled{base, other} {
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
	return m.measurement.Judge(1, 1, terms.Precision), slices.Concat(m.warnings, m.doubts()), nil
}

// profileTime gives the profiler, which samples 100 times a second, enough to find the hot calls.
const profileTime = 1500 * time.Millisecond

// optimise builds each contender with pgo=on again, with a profile of the benchmarks that will be timed.
func (r Request) optimise(ctx context.Context, folder *builds.Folder, p *pairing) error {
	for _, l := range p.listings {
		var patterns []string
		for _, f := range l.found {
			if f.Problem == nil {
				patterns = append(patterns, Pattern(f.Name))
			}
		}
		if l.PGO != "on" || patterns == nil {
			continue
		}
		profile, err := folder.NewPath("cpu.pprof")
		if err != nil {
			return err
		}
		each := max(profileTime/time.Duration(len(patterns)), 2*shortestSample)
		t, err := r.benchmarkOf(l).start(ctx, Options{Flags: []string{
			"-test.bench=" + strings.Join(patterns, "|"), "-test.benchtime=" + each.String(), "-test.cpuprofile=" + profile,
		}})
		if err != nil {
			return err
		}
		if t.failure != nil {
			return fmt.Errorf("%s: cannot take a profile, because %w", l.Name, t.failure)
		}
		if err := l.program.Optimise(ctx, profile); err != nil {
			return err
		}
	}
	return nil
}

// link gives the sides of a package's matches their layouts, and returns how many each has.
//
// Where the linker puts a function can be worth more than a real gain, so the rounds go through several
// random orders. By default each function starts on a cache line, which makes two copies of it alike, and the
// linking stops at a third of the budget. With Layouts the alignment is left to luck too, and each round has its own.
func (r Request) link(ctx context.Context, p *pairing, budget time.Duration) (int, error) {
	const mostByDefault = 20
	wanted, alignment, end := mostByDefault, builds.CacheLines, time.Now().Add(budget/3)
	if r.Layouts {
		wanted, alignment = paired.Rounds(budget/time.Duration(len(p.matches))), builds.Natural
	}
	var programs []*builds.TestProgram
	for _, l := range p.listings {
		if l.program != nil && !slices.Contains(programs, l.program) {
			programs = append(programs, l.program)
		}
	}

	links, ctx := errgroup.WithContext(ctx)
	links.SetLimit(runtime.GOMAXPROCS(0))
	paths := map[*builds.TestProgram][]string{}
	for _, program := range programs {
		paths[program] = make([]string, wanted)
	}
	made := 0
	for ; made < wanted && (made == 0 || r.Layouts || time.Now().Before(end)); made++ {
		r.Progress("link "+p.pkg, made, wanted)
		layout := made
		for _, program := range programs {
			links.Go(func() (err error) {
				paths[program][layout], err = program.Link(ctx, layout, alignment)
				return err
			})
		}
	}
	if err := links.Wait(); err != nil {
		return 0, err
	}
	for _, m := range p.matches {
		for _, s := range m.sides {
			s.layouts = paths[p.listings[s.contender].program][:made]
		}
	}
	return made, nil
}
