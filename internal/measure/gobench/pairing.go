package gobench

import (
	"maps"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// A listing is what one contender has in one package.
type listing struct {
	builds.Contender                     // with the Subject in its usual form
	program          *builds.TestProgram // nil if it lacks the package
	found            []Found
}

// key is what follows the contender's name in one of its benchmarks. Those with the same key are paired.
func (l *listing) key(f Found) string {
	if l.Subject == All {
		return "/" + f.Name
	}
	return strings.TrimPrefix(f.Name, l.Subject)
}

func (l *listing) tests() builds.Tests {
	if l.program == nil {
		return builds.OwnTestsNeeded
	}
	return l.program.Tests
}

// runsWithin reports whether the contender times something at or below a key.
func (l *listing) runsWithin(key string) bool {
	return slices.ContainsFunc(l.found, func(f Found) bool { return f.Problem == nil && strings.HasPrefix(l.key(f)+"/", key+"/") })
}

// A pairing sorts the benchmarks of one package into matches, and accounts for all the others.
type pairing struct {
	pkg      string
	prefix   string // for names in messages, where there are several packages
	listings []*listing

	matches  []*match
	untimed  []paired.Result // whose verdict needs no timing
	warnings []paired.Warning
}

func (p *pairing) warn(kind paired.Kind, name, text string) {
	p.warnings = append(p.warnings, paired.Warning{Kind: kind, Name: name, Text: text})
}

// label names a contender's benchmark. The contender is named too, unless it is plainly the last of two.
func (p *pairing) label(contender int, name string) string {
	l := p.listings[contender]
	if l.HasSettings() && (contender == 0 || len(p.listings) > 2) {
		return p.prefix + name + " (" + l.Name + ")"
	}
	return p.prefix + name
}

func (p *pairing) pair() {
	var keys []string
	sidesOf := map[string][]*side{} // for each contender, or nil
	for i, l := range p.listings {
		for _, f := range l.found {
			key := p.keyOf(l, f)
			if sidesOf[key] == nil {
				keys = append(keys, key)
				sidesOf[key] = make([]*side, len(p.listings))
			}
			sidesOf[key][i] = newSide(f, i, p.label(i, f.Name))
		}
	}
	for _, key := range keys {
		p.pairSides(key, sidesOf[key])
	}
	p.warnOfTests()
}

// keyOf gives a function that was only renamed the key that it has in the last contender.
func (p *pairing) keyOf(l *listing, f Found) string {
	if renamed, was := l.program.Renamed[prefix+functionOf(f.Name)]; was && l.Subject == All && l.tests() != builds.SharedTests {
		f.Name = strings.TrimPrefix(renamed, prefix) + strings.TrimPrefix(f.Name, functionOf(f.Name))
	}
	return l.key(f)
}

func (p *pairing) pairSides(key string, sides []*side) {
	if base := sides[0]; base != nil && base.Problem != nil && p.listings[0].gains(base.Name) {
		sides[0] = nil // it is new, and needs the change to run
	}
	base := sides[0]
	var sound []*side
	for i, s := range sides {
		switch {
		case s == nil && base != nil && base.Problem == nil:
			p.lacks(i, base)
		case s == nil:
		case s.Problem != nil && s.Problem.Cause == Skips && !slices.ContainsFunc(p.listings, func(l *listing) bool { return l.runsWithin(key) }):
			p.warn(paired.Advice, p.prefix+s.Name, s.Problem.What) // go test times it nowhere
		case s.Problem != nil:
			p.warnings = append(p.warnings, s.Problem.warning(s.label))
		case base == nil:
			p.lacks(0, s)
		default:
			sound = append(sound, s)
		}
	}
	if len(sound) < 2 || sound[0] != base {
		return
	}
	if p.isUntouched(sound) {
		p.passIdentical(sound[len(sound)-1].Name)
		return
	}
	p.matches = append(p.matches, &match{pkg: p.pkg, sides: sound})
	for _, s := range sound {
		if l := p.listings[s.contender]; l.tests() == builds.OwnTestsNeeded && l.program.SourceDiffers(prefix+functionOf(s.Name)) {
			p.warn(paired.Unjudged, sound[max(slices.Index(sound, s), 1)].label, "has another source on each side, so its ratio may not be that of the code under test.")
		}
	}
}

// lacks accounts for a benchmark that one side has, and a contender does not.
func (p *pairing) lacks(contender int, s *side) {
	lacking, having := p.listings[contender], p.listings[s.contender]
	// With one source for the tests, only the code under test can add or delete a benchmark, and only inside a function.
	sameSource := lacking.tests() == builds.SharedTests && having.tests() == builds.SharedTests
	isChange := lacking.Rev != having.Rev && lacking.Subject == having.Subject && (!sameSource || lacking.hasFunctionOf(s.Name))
	switch {
	case !isChange:
		p.warn(paired.Unjudged, s.label, "not compared, because "+lacking.Name+" has no such benchmark.")
	case contender > 0:
		p.warn(paired.Advice, p.prefix+s.Name, deleted)
	default:
		other := paired.Side{Contender: having.Name, Benchmark: s.Name}
		p.untimed = append(p.untimed, paired.Result{Package: p.pkg, Label: s.label, Other: other, Finding: paired.Finding{Verdict: paired.New}})
	}
}

const deleted = "deleted or renamed by the change."

// gains reports whether a benchmark's function is a new one of the last contender's, and not an old one renamed.
func (l *listing) gains(name string) bool {
	function := prefix + functionOf(name)
	return slices.Contains(l.program.Added, function) && !slices.Contains(slices.Collect(maps.Values(l.program.Renamed)), function)
}

func (l *listing) hasFunctionOf(name string) bool {
	return slices.ContainsFunc(l.found, func(f Found) bool { return functionOf(f.Name) == functionOf(name) })
}

// warnOfTests says where a revision kept its own tests unasked.
func (p *pairing) warnOfTests() {
	for _, l := range p.listings {
		switch {
		case l.found == nil:
		case l.tests() == builds.OwnTestsOnlyChange:
			p.warn(paired.Advice, p.pkg, "only the tests differ, so "+l.Name+" kept its own, as with tests=own.")
		case l.tests() == builds.OwnTestsNeeded:
			p.warn(paired.Advice, p.pkg, "the last contender's tests do not compile with "+l.Name+", so that kept its own, as with tests=own.")
		}
	}
}

// runsLike reports whether two contenders differ in nothing but their builds.
func (l *listing) runsLike(other *listing) bool {
	return l.Subject == other.Subject && slices.Equal(l.environment(), other.environment()) && l.PGO != "on" && other.PGO != "on"
}

// areIdentical reports whether separate builds turned out to be one program, which all would run in one way.
func (p *pairing) areIdentical() bool {
	base := p.listings[0]
	return base.program != nil && !slices.ContainsFunc(p.listings[1:], func(l *listing) bool {
		return l.program == nil || l.program == base.program || l.program.Hash != base.program.Hash || l.program.Dir != base.program.Dir || !l.runsLike(base)
	})
}

// isUntouched reports whether the change is to other tests than this benchmark, and to nothing else.
func (p *pairing) isUntouched(sides []*side) bool {
	base, last := p.listings[0], p.listings[len(p.listings)-1]
	return len(p.listings) == 2 && base.tests() == builds.OwnTestsOnlyChange && base.runsLike(last) &&
		!base.program.SourceDiffers(prefix+functionOf(sides[0].Name))
}

// passIdentical gives a benchmark whose sides are the same code its verdict.
func (p *pairing) passIdentical(name string) {
	for i, l := range p.listings[1:] {
		p.untimed = append(p.untimed, paired.Result{
			Package: p.pkg, Label: p.label(i+1, name), Method: paired.Identical,
			Base:    paired.Side{Contender: p.listings[0].Name, Benchmark: name},
			Other:   paired.Side{Contender: l.Name, Benchmark: name},
			Finding: paired.Judge(paired.Interval{Ratio: 1, Low: 1, High: 1}, 0, 0),
		})
	}
}
