package builds

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// A Suite is the benchmarks of one package.
type Suite struct {
	ImportPath string
	// Programs has one for each contender. It is nil where that one lacks the package, or has no
	// benchmarks in the tests that it must use. Contenders with the same build settings share one, unless they use PGO.
	Programs []*TestProgram
}

// A TestProgram is a package's test binary. Two with the same Hash and Dir are the same.
type TestProgram struct {
	Program
	// Dir is where to run it: the package's folder in the work tree or, if it needs other testdata than that has, a stand-in.
	Dir   string
	Tests Tests
	// Deleted names the Benchmark functions that the contender's own tests have, and the last contender's lack.
	Deleted []string
	// Added names those that only the last contender's have.
	Added []string
	// Renamed maps those of them that the last contender has under a new name, and otherwise the same, to that name.
	Renamed map[string]string

	own, last *testSource // nil if it runs the last contender's tests
	otherData bool        // whether its testdata is not the last contender's
}

// Tests says whose test files and testdata a program has.
type Tests int

const (
	// SharedTests are the last contender's, so that only the code under test differs.
	SharedTests Tests = iota
	// OwnTestsAsked follows the setting tests=own.
	OwnTestsAsked
	// OwnTestsOnlyChange is chosen where nothing but the tests or the testdata differs.
	OwnTestsOnlyChange
	// OwnTestsNeeded is chosen where the last contender's do not compile, or it has no benchmarks in the package.
	OwnTestsNeeded
)

// SourceDiffers reports whether a function such as BenchmarkDecode may do other work in this program than in the
// last contender's: whether it differs, or anything in the test files that it reaches, or their set-up, or the testdata.
func (p *TestProgram) SourceDiffers(function string) bool {
	if p.own == nil {
		return false
	}
	return p.otherData || !slices.Equal(p.own.reachedFrom(function), p.last.reachedFrom(cmp.Or(p.Renamed[function], function)))
}

// A side is a build that one or more contenders use, with the packages that it has.
type side struct {
	*Build
	packages []Package
	// differences holds the paths of the files that are not as the last contender has them.
	differences []string
}

// Suites builds the test binaries of the folder's packages that have benchmarks, in the order of their
// import paths. It checks all contenders before it builds any. note is given a sentence before the long part.
func (f *Folder) Suites(ctx context.Context, contenders []Contender, note func(string)) ([]*Suite, error) {
	sides, sideOf, err := f.findSides(ctx, contenders)
	if err != nil {
		return nil, exit.Usage(err)
	}
	plans, err := planSuites(sides)
	if err != nil || len(plans) == 0 {
		return nil, exit.Usage(err)
	}
	if len(plans) == 1 {
		note(fmt.Sprintf("Building %s.", plans[0].importPath))
	} else {
		note(fmt.Sprintf("Building %d packages that have benchmarks.", len(plans)))
	}
	// The first fills the go command's cache with what all need, which they would otherwise each compile.
	if err := plans[0].build(ctx); err != nil {
		return nil, err
	}
	if err := inParallel(ctx, len(plans)-1, func(ctx context.Context, i int) error { return plans[1+i].build(ctx) }); err != nil {
		return nil, err
	}
	var suites []*Suite
	for _, p := range plans {
		suite := &Suite{ImportPath: p.importPath}
		for _, s := range sideOf {
			suite.Programs = append(suite.Programs, p.parts[s].program)
		}
		suites = append(suites, suite)
	}
	return suites, nil
}

// findSides returns the different builds, with the last contender's first, and the index of each contender's.
func (f *Folder) findSides(ctx context.Context, contenders []Contender) (sides []*side, sideOf []int, err error) {
	sideOf = make([]int, len(contenders))
	var lender tree
	for i, c := range slices.Backward(contenders) {
		sideOf[i] = slices.IndexFunc(sides, func(s *side) bool { return s.sharesBuild(c) })
		if sideOf[i] >= 0 {
			continue
		}
		s, err := f.findSide(ctx, c, lender)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		sideOf[i], sides = len(sides), append(sides, s)
		lender = sides[0].files
		s.differences = s.files.differences(lender)
	}
	return sides, sideOf, nil
}

// find returns the side's form of a package. Between revisions, a module may change its path or its folder.
func (s *side) find(p Package) (Package, bool) {
	at := slices.IndexFunc(s.packages, func(own Package) bool { return own.exists() && own.Dir == p.Dir })
	if at < 0 {
		at = slices.IndexFunc(s.packages, func(own Package) bool { return own.exists() && own.ImportPath == p.ImportPath })
	}
	if at < 0 {
		return Package{}, false
	}
	return s.packages[at], true
}

// planSuites returns a plan for each package in which some side has a benchmark.
func planSuites(sides []*side) ([]*plan, error) {
	var plans []*plan
	for i, s := range sides {
		for _, p := range s.packages {
			has := func(other *side) bool {
				_, found := other.find(p)
				return found
			}
			// What a pattern names must be somewhere. Only the last contender's complaint is given, since all have one.
			if i == 0 && !p.exists() && p.Error != nil && !slices.ContainsFunc(sides, has) && !strings.Contains(p.ImportPath, "...") {
				return nil, p.problem()
			}
			if !p.exists() || slices.ContainsFunc(sides[:i], has) {
				continue
			}
			if plan := newPlan(sides, p); plan.hasBenchmarks() {
				plans = append(plans, plan)
			}
		}
	}
	slices.SortFunc(plans, func(a, b *plan) int { return strings.Compare(a.importPath, b.importPath) })
	return plans, nil
}

func inParallel(ctx context.Context, count int, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}
