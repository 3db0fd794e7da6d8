// Package report turns benchmark results into tables, charts and one HTML page.
package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
)

// A ladder is the contenders that one run measured in one way at one size.
type ladder struct {
	Run    string // the run's name, if the document has several
	Kind   results.Kind
	N      int
	Steps  []step
	Base   string // the step that all the others are set against
	Noise  *noise
	Before *ladder // the same ladder in the first file, if there is one

	timings map[string]*results.Timing // of the steps, by name
}

// A step is one contender on a ladder: a rung, a rung with build settings
// such as "bitmask,goamd64=v3", or something from outside the catalogue.
type step struct {
	Name    string
	Outside bool
	Timing  *results.Timing
	// Parent is a rung's parent, measured or not. With build settings it is the plain rung, and if the base is
	// a build of the same rung, that build. For an outsider it is the next rung to catch: the slowest that
	// beats it, or else the fastest.
	Parent string
	// Against is the parent if that was measured, and else the step that stands in for it.
	// Gain is the gain over that step. The foot of a ladder has neither.
	Against string
	Gain    *results.Gain
	// OverBase is the gain over the ladder's base, and nil for the base itself.
	OverBase *results.Gain
}

// noise is the apparent gain of one rung over itself.
type noise struct {
	Name string
	*results.Gain
}

// ladders arranges a set by kind and size, with the rungs in ladder order and outsiders last.
func ladders(set *results.Set, base string) []ladder {
	timings := set.Timings()
	var all []ladder
	for _, kind := range []results.Kind{results.Count, results.Process} {
		bySize := map[int][]step{}
		for _, key := range set.Keys(kind) {
			bySize[key.N] = append(bySize[key.N], step{Name: key.Name, Outside: rungOf(key.Name) == nil, Timing: timings[key]})
		}
		for _, n := range set.Sizes(kind) {
			l := ladder{Kind: kind, N: n, Steps: bySize[n], timings: map[string]*results.Timing{}}
			for _, s := range l.Steps {
				l.timings[s.Name] = s.Timing
			}
			l.chooseBase(base)
			slices.SortStableFunc(l.Steps, func(a, b step) int { return cmp.Compare(rank(a.Name), rank(b.Name)) })
			for i := range l.Steps {
				l.compare(&l.Steps[i])
			}
			l.findNoise(timings)
			all = append(all, l)
		}
	}
	return all
}

// plainName is a contender's name without its build settings.
func plainName(name string) string {
	plain, _, _ := strings.Cut(name, ",")
	return plain
}

// rungOf returns the rung that a contender is a build of, or nil.
func rungOf(name string) *catalogue.Rung {
	rung, _ := catalogue.Lookup(plainName(name))
	return rung
}

// lineage returns the named rung and its ancestors, the nearest first.
func lineage(name string) (rungs []*catalogue.Rung) {
	for rung := rungOf(name); rung != nil; rung = rungOf(rung.Parent) {
		rungs = append(rungs, rung)
	}
	return rungs
}

// rank is a rung's place on the ladder. Other names come after every rung.
func rank(name string) int {
	rungs := catalogue.All()
	if at := slices.Index(rungs, rungOf(name)); at >= 0 {
		return at
	}
	return len(rungs)
}

// timing returns the timing of the named step, or nil.
func (l ladder) timing(name string) *results.Timing { return l.timings[name] }

// isLike reports whether two ladders were measured in the same way at the same size.
func (l ladder) isLike(other ladder) bool { return l.Kind == other.Kind && l.N == other.N }

// chooseBase needs the steps in the order that they were named.
func (l *ladder) chooseBase(wanted string) {
	firstRung := l.Steps[max(slices.IndexFunc(l.Steps, func(s step) bool { return !s.Outside }), 0)].Name
	candidates := []string{wanted, catalogue.Textbook.Name, firstRung}
	if firstRung != plainName(firstRung) { // only a comparison starts with a build, which is then its base
		candidates = []string{wanted, firstRung}
	}
	l.Base = candidates[slices.IndexFunc(candidates, func(name string) bool { return l.timing(name) != nil })]
}

func (l ladder) compare(s *step) {
	s.Parent = l.parent(*s)
	s.Against = l.against(*s)
	s.Gain = s.Timing.Over(l.timing(s.Against))
	if s.Name != l.Base {
		s.OverBase = s.Timing.Over(l.timing(l.Base))
	}
}

func (l ladder) parent(s step) string {
	plain := plainName(s.Name)
	baseIsABuildOfIt := plainName(l.Base) == plain && l.Base != plain
	switch {
	case baseIsABuildOfIt && s.Name == l.Base:
		return ""
	case baseIsABuildOfIt:
		return l.Base
	case plain != s.Name && (!s.Outside || l.timing(plain) != nil):
		return plain
	case s.Outside:
		return l.nextToCatch(s.Timing)
	}
	return rungOf(s.Name).Parent
}

// against returns the step that s is compared with, or "" for the foot of the ladder.
func (l ladder) against(s step) string {
	candidates := []string{s.Parent}
	for _, ancestor := range lineage(s.Parent) {
		candidates = append(candidates, ancestor.Name)
	}
	// A base that builds on s is compared with s, and the two must not each be the other's parent.
	baseBuildsOnIt := s.Name == plainName(s.Name) && slices.Contains(lineage(l.Base), rungOf(s.Name))
	if !baseBuildsOnIt || l.Base != plainName(l.Base) {
		candidates = append(candidates, l.Base)
	}
	for _, name := range candidates {
		if name != s.Name && l.timing(name) != nil {
			return name
		}
	}
	return ""
}

func (l ladder) nextToCatch(t *results.Timing) string {
	rungs := slices.DeleteFunc(slices.Clone(l.Steps), func(s step) bool { return s.Outside })
	slices.SortFunc(rungs, func(a, b step) int { return cmp.Compare(b.Timing.Center, a.Timing.Center) })
	name := ""
	for _, rung := range rungs {
		name = rung.Name
		if rung.Timing.Center < t.Center {
			break
		}
	}
	return name
}

func (l *ladder) findNoise(timings map[results.Key]*results.Timing) {
	for _, s := range l.Steps {
		control := timings[results.Key{Kind: results.Control, Name: s.Name, N: l.N}]
		inProcess := timings[results.Key{Kind: results.Count, Name: s.Name, N: l.N}]
		// A control repeats the call in process, unless the run had only whole processes.
		if control != nil && (l.Kind == results.Count || inProcess == nil) {
			l.Noise = &noise{s.Name, control.Over(s.Timing)}
		}
	}
}
