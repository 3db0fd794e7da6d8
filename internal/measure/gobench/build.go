package gobench

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// profileTime gives the profiler, which samples 100 times a second, enough to find the hot calls.
const profileTime = 1500 * time.Millisecond

// An entrant is a contender, with its build and the benchmarks that its name covers.
type entrant struct {
	builds.Contender
	build   *builds.Build // contenders with the same settings share one
	program string
	found   []Found
	summary string // of the build, which outlasts its files
}

// enter checks all contenders before it builds any, so that a mistake in the last is refused at once.
func (r Request) enter(ctx context.Context, folder *builds.Folder, contenders []builds.Contender) ([]*entrant, error) {
	var entrants []*entrant
	for _, c := range contenders {
		e := &entrant{Contender: c}
		if at := slices.IndexFunc(entrants, e.hasSettingsOf); at >= 0 {
			e.build = entrants[at].build
		} else {
			var err error
			if e.build, err = folder.Find(ctx, c); err != nil {
				return nil, exit.Usage(err)
			}
		}
		entrants = append(entrants, e)
	}
	for i, e := range entrants {
		if at := slices.IndexFunc(entrants[:i], e.hasSettingsOf); at >= 0 {
			e.program = entrants[at].program
		}
		if err := r.prepare(ctx, e); err != nil {
			return nil, err
		}
	}
	return entrants, nil
}

// hasSettingsOf reports whether one build serves both. A profile is of one contender's benchmarks.
func (e *entrant) hasSettingsOf(other *entrant) bool {
	a, b := e.Contender, other.Contender
	a.Name, a.Subject = b.Name, b.Subject
	return reflect.DeepEqual(a, b) && a.PGO != "on"
}

// prepare builds the entrant, unless it has a program, and finds its benchmarks.
func (r Request) prepare(ctx context.Context, e *entrant) (err error) {
	if e.program == "" {
		r.Note(fmt.Sprintf("Building %s for timing.", e.Name))
		if err := e.compile(ctx); err != nil {
			return err
		}
	}
	all := Benchmark{Program: e.program, Dir: e.build.Package.Dir, Name: e.Subject, Patience: max(2*r.Budget, 10*time.Second)}
	e.found, e.Subject, err = all.Find(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", e.Name, err)
	}
	if e.PGO != "on" {
		return nil
	}
	if err := e.takeProfile(ctx); err != nil {
		return err
	}
	return e.compile(ctx)
}

func (e *entrant) compile(ctx context.Context) (err error) {
	e.program, err = e.build.TestBinary(ctx, "-ldflags=-s -w")
	e.build.Layouts = []string{e.program}
	return err
}

// takeProfile profiles the benchmarks that will be timed, for the next compilation.
func (e *entrant) takeProfile(ctx context.Context) error {
	var patterns []string
	for _, f := range e.found {
		if f.Problem == nil {
			patterns = append(patterns, Pattern(f.Name))
		}
	}
	if patterns == nil {
		return nil
	}
	profile, err := e.build.NewPath("cpu.pprof")
	if err != nil {
		return err
	}
	each := max(profileTime/time.Duration(len(patterns)), 5*shortestSample)
	t, err := e.found[0].start(ctx, Options{Flags: []string{
		"-test.bench=" + strings.Join(patterns, "|"), "-test.benchtime=" + each.String(), "-test.cpuprofile=" + profile,
	}})
	if err != nil {
		return err
	}
	if t.failure != "" {
		return fmt.Errorf("%s: cannot take a profile, because the test binary %s", e.Name, t.failure)
	}
	e.build.Profile = profile
	return nil
}

// link makes each build in several layouts.
func (r Request) link(ctx context.Context, entrants []*entrant, layouts int) error {
	for i, e := range entrants {
		if slices.ContainsFunc(entrants[:i], e.hasSettingsOf) {
			continue
		}
		r.Note(fmt.Sprintf("Linking %s in %d layouts.", e.Name, layouts))
		done := 0
		linked := func() {
			done++
			r.Progress("link "+e.Name, done, layouts)
		}
		if err := e.build.Link(ctx, e.build.TestBinary, layouts, linked); err != nil {
			return err
		}
	}
	return nil
}
