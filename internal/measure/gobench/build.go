package gobench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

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
