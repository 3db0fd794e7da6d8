package builds

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A plan decides whose tests each side runs in one package, and builds them.
type plan struct {
	importPath string
	parts      []*part // one for each side, so the last contender's is first
}

// A part is one side's share of a plan.
type part struct {
	side  *side
	pkg   Package // empty if the side lacks it
	tests *testSource
	// otherTests holds the paths of the test files and the testdata that are not as the last contender has them.
	otherTests []string
	standIn    string // made once, so that programs with the same testdata run in the same place
	program    *TestProgram
}

func newPlan(sides []*side, pkg Package) *plan {
	p := &plan{importPath: pkg.ImportPath}
	for _, s := range sides {
		own, found := s.find(pkg)
		// A package of tests alone needs nothing of its own from a side, so it runs on all.
		if !found && len(pkg.inputs()) == 0 && len(p.parts) > 0 && p.last().pkg.exists() {
			own = Package{ImportPath: pkg.ImportPath, Dir: pkg.Dir, Module: pkg.Module}
		}
		p.parts = append(p.parts, &part{side: s, pkg: own, tests: readTests(s.Build, own)})
	}
	if !p.hasBenchmarks() {
		return p
	}
	for _, part := range p.parts[1:] {
		part.otherTests = slices.DeleteFunc(slices.Clone(part.side.differences), func(file string) bool {
			return !part.isOfTests(file) && !p.last().isOfTests(file)
		})
	}
	return p
}

func (p *plan) last() *part { return p.parts[0] }

func (p *plan) hasBenchmarks() bool {
	return slices.ContainsFunc(p.parts, func(part *part) bool { return part.tests.hasBenchmarks() })
}

// isOfTests reports whether a file serves only the package's tests.
func (p *part) isOfTests(file string) bool {
	if p.pkg.Dir == "" || p.embeds(p.pkg.EmbedPatterns, file) {
		return false
	}
	return filepath.Dir(file) == p.pkg.Dir && strings.HasSuffix(file, "_test.go") || p.testdataOf(file) != "" ||
		p.embeds(slices.Concat(p.pkg.TestEmbedPatterns, p.pkg.XTestEmbedPatterns), file)
}

// testdataOf returns the testdata folder that holds a file, or "" if the package's tests do not read it.
func (p *part) testdataOf(file string) string {
	if own := filepath.Join(p.pkg.Dir, "testdata"); within(file, own) {
		return own
	}
	folder := string(filepath.Separator) + "testdata"
	before, _, found := strings.Cut(file, folder+string(filepath.Separator))
	if !found || !p.tests.looksOutside || within(p.pkg.Dir, before+folder) {
		return ""
	}
	return before + folder
}

// embeds reports whether one of the patterns of go:embed matches the file, or a folder above it.
func (p *part) embeds(patterns []string, file string) bool {
	for ; within(file, p.pkg.Dir) && file != p.pkg.Dir; file = filepath.Dir(file) {
		name := filepath.ToSlash(file[len(p.pkg.Dir)+1:])
		for _, pattern := range patterns {
			if matched, _ := path.Match(strings.TrimPrefix(pattern, "all:"), name); matched {
				return true
			}
		}
	}
	return false
}

func (p *plan) build(ctx context.Context) (err error) {
	for _, part := range p.parts {
		if part.pkg.Dir == "" {
			continue
		}
		if part.program, err = p.choose(ctx, part); err != nil {
			return err
		}
		if part.program != nil {
			part.program.Deleted = part.tests.benchmarksNotIn(p.last().tests)
			part.program.Added = p.last().tests.benchmarksNotIn(part.tests)
			part.program.Renamed = part.tests.renamedIn(p.last().tests)
		}
	}
	return nil
}

// choose builds the program that a part is to run, or returns nil if it has none.
func (p *plan) choose(ctx context.Context, part *part) (*TestProgram, error) {
	last := p.last()
	switch {
	case part == last || part.pkg.Dir == last.pkg.Dir && len(part.otherTests) == 0:
		return p.withOwnTests(ctx, part, SharedTests)
	case part.side.OwnTests:
		return p.withOwnTests(ctx, part, OwnTestsAsked)
	case !last.tests.hasBenchmarks() || part.pkg.Dir != last.pkg.Dir: // so it has none to lay over the part's
		return p.withOwnTests(ctx, part, OwnTestsNeeded)
	}
	shared, err := p.compile(ctx, part, SharedTests)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil && shared.Hash != last.program.Hash:
		return shared, nil
	case err == nil:
		if own, err := p.withOwnTests(ctx, part, OwnTestsOnlyChange); err == nil {
			return own, nil
		}
		return shared, ctx.Err() // its own tests are broken, and the change mends them
	case !part.tests.hasBenchmarks() && len(part.pkg.inputs()) > 0:
		// The benchmarks are new only if the revision is not refused, and its code is sound without them.
		b := p.buildOf(part, SharedTests)
		if err := b.completeTests(ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name, err)
		}
		_, _, err := b.Go(ctx, "list", "-export", part.pkg.ImportPath)
		return nil, err
	}
	return p.withOwnTests(ctx, part, OwnTestsNeeded)
}

func (p *plan) withOwnTests(ctx context.Context, part *part, why Tests) (*TestProgram, error) {
	if !part.tests.hasBenchmarks() {
		return nil, nil
	}
	return p.compile(ctx, part, why)
}

// buildOf returns the side's build, for this package and with the given tests.
func (p *plan) buildOf(part *part, tests Tests) *Build {
	b := *part.side.Build
	b.Package, b.files = part.pkg, maps.Clone(b.files)
	if tests == SharedTests {
		for _, file := range part.otherTests {
			b.files.take(p.last().side.files, file)
		}
	}
	return &b
}

func (p *plan) compile(ctx context.Context, part *part, tests Tests) (program *TestProgram, err error) {
	program = &TestProgram{Tests: tests}
	program.Build = p.buildOf(part, tests)
	owner := p.last()
	if tests != SharedTests {
		owner = part
		program.own, program.last = part.tests, p.last().tests
		program.otherData = part.pkg.Dir != p.last().pkg.Dir ||
			slices.ContainsFunc(part.otherTests, func(file string) bool { return !strings.HasSuffix(file, "_test.go") })
	}
	if err := program.Build.completeTests(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w", part.side.Name, err)
	}
	if err := program.compile(ctx); err != nil {
		return nil, err
	}
	program.Dir, err = owner.runningPlace()
	return program, err
}
