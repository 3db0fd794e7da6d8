package gobench

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// namingTime is all that the packages which need no timing may spend on naming their sub-benchmarks.
const namingTime = 2 * time.Second

// survey finds each contender's benchmarks in every package, and pairs them.
func (r Request) survey(ctx context.Context, contenders []builds.Contender, suites []*builds.Suite) ([]*pairing, error) {
	var pairings []*pairing
	for i, suite := range suites {
		p := &pairing{pkg: suite.ImportPath}
		if len(suites) > 1 {
			p.prefix = shortName(suite, suites) + "."
		}
		for i, c := range contenders {
			p.listings = append(p.listings, &listing{Contender: c, program: suite.Programs[i]})
		}
		if err := r.surveyPackage(ctx, p, namingTime/time.Duration(max(len(suites), 2))); err != nil {
			return nil, err
		}
		pairings = append(pairings, p)
		r.Progress("find the benchmarks", i+1, len(suites))
	}
	return pairings, r.checkNames(ctx, pairings)
}

// shortName returns a package's path without the folders that all the packages share.
func shortName(suite *builds.Suite, all []*builds.Suite) string {
	name, shared := suite.ImportPath, ""
	for {
		folder, rest, _ := strings.Cut(name, "/")
		shared += folder + "/"
		if rest == "" || slices.ContainsFunc(all, func(s *builds.Suite) bool { return !strings.HasPrefix(s.ImportPath+"/", shared) }) {
			return name
		}
		name = rest
	}
}

func (r Request) surveyPackage(ctx context.Context, p *pairing, forNames time.Duration) error {
	if p.areIdentical() {
		err := r.findNames(ctx, p.listings[0], forNames)
		for _, f := range p.listings[0].found {
			switch {
			case f.Problem == nil:
				p.passIdentical(f.Name)
			case f.Problem.Cause == Skips:
				p.warn(paired.Advice, p.prefix+f.Name, f.Problem.What)
			default:
				p.warnings = append(p.warnings, f.Problem.warning(p.prefix+f.Name))
			}
		}
		r.listDeleted(p)
		return err
	}
	for i, l := range p.listings {
		if l.program == nil {
			continue
		}
		found, subject, err := r.benchmarkOf(l).findAmong(ctx, r.Bench)
		if problem, own := errors.AsType[*Problem](err); own {
			p.warn(paired.Broken, p.label(i, "")+p.pkg, problem.Error())
			return nil
		} else if err != nil {
			return err
		}
		if found != nil {
			l.found, l.Subject = found, subject
		}
	}
	p.pair()
	r.listDeleted(p)
	return nil
}

func (r Request) benchmarkOf(l *listing) Benchmark {
	patience := max(2*r.Budget, 10*time.Second)
	if r.Budget == 0 {
		patience = time.Minute
	}
	return Benchmark{Program: l.program.Path, Dir: l.program.Dir, Name: l.Subject, Env: l.environment(), Patience: patience}
}

// environment returns the variables that a contender's settings ask for.
func (l *listing) environment() []string {
	if l.CPU == 0 {
		return l.Env
	}
	return append([]string{fmt.Sprint("GOMAXPROCS=", l.CPU)}, l.Env...)
}

// findNames finds the benchmarks of a program that needs no timing. Only running them
// reveals their sub-benchmarks. If that is slow or fails, the functions stand for them.
func (r Request) findNames(ctx context.Context, l *listing, limit time.Duration) (err error) {
	quick, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	b := r.benchmarkOf(l)
	if l.found, _, err = b.findAmong(quick, r.Bench); err == nil {
		return nil
	}
	functions, err := b.functions(ctx, "^"+prefix)
	for _, name := range functions {
		if r.selects(l, name) {
			l.found = append(l.found, Found{Benchmark: Benchmark{Name: name}})
		}
	}
	return err
}

// selects reports whether a contender's name and --bench reach into a function.
func (r Request) selects(l *listing, function string) bool {
	firstLevel, _, _ := strings.Cut(r.Bench, "/")
	matches, _ := regexp.MatchString(firstLevel, prefix+function)
	return matches && (l.Subject == All || strings.TrimPrefix(functionOf(l.Subject), prefix) == function)
}

// listDeleted names the functions that the base lost when it was given the last contender's tests.
func (r Request) listDeleted(p *pairing) {
	base := p.listings[0]
	if base.tests() != builds.SharedTests {
		return
	}
	for _, function := range base.program.Deleted {
		if name := strings.TrimPrefix(function, prefix); r.selects(base, name) {
			p.warn(paired.Advice, p.prefix+name, deleted)
		}
	}
}

// checkNames refuses a request in which a name selects nothing, or nothing is paired.
func (r Request) checkNames(ctx context.Context, pairings []*pairing) error {
	if pairings == nil {
		return exit.Usage(errNoBenchmarks)
	}
	if slices.ContainsFunc(pairings, (*pairing).hasAnswer) {
		return nil
	}
	var firsts []string
	for i := range r.Contenders {
		var sought []Benchmark
		for _, p := range pairings {
			if l := p.listings[i]; l.found != nil && len(firsts) == i {
				firsts = append(firsts, l.found[0].Name)
			} else if l.program != nil {
				sought = append(sought, r.benchmarkOf(l))
			}
		}
		switch {
		case len(firsts) > i:
		case r.Bench != "":
			return exit.Usage(fmt.Errorf("--bench %s selects no benchmark of %s", r.Bench, r.Contenders[i]))
		default:
			return fmt.Errorf("%s: %w", r.Contenders[i], unknown(ctx, sought))
		}
	}
	if slices.ContainsFunc(pairings, (*pairing).hasProblem) {
		return nil
	}
	return exit.Usage(fmt.Errorf("the contenders' benchmarks go on with different names, so none are paired: name one of each, such as %s", strings.Join(firsts, " and ")))
}

// hasAnswer reports whether the package has something to time or to tell, and so shows that all the names were meant.
func (p *pairing) hasAnswer() bool {
	isBroken := func(w paired.Warning) bool { return w.Kind == paired.Broken }
	allFound := !slices.ContainsFunc(p.listings, func(l *listing) bool { return l.found == nil })
	return p.untimed != nil || p.areIdentical() && p.listings[0].found != nil || p.matches != nil && allFound || slices.ContainsFunc(p.warnings, isBroken)
}

func (p *pairing) hasProblem() bool {
	return slices.ContainsFunc(p.listings, func(l *listing) bool {
		return slices.ContainsFunc(l.found, func(f Found) bool { return f.Problem != nil })
	})
}
