package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
)

// A ladder is the contenders that one run measured in one way at one size.
type ladder struct {
	run    *run
	before *run // the run of the first file that this one's is set against, or nil
	shared int  // how many of the steps that run has too
	moved  int  // how many of those are clearly faster or slower now
	Kind   results.Kind
	N      int
	Steps  []step // the rungs in ladder order, and then the outsiders
	Base   string // the step that all the others are set against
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

// newLadder takes the contenders in the order in which they were named.
func newLadder(r *run, kind results.Kind, n int, names []string, base string) *ladder {
	l := &ladder{run: r, Kind: kind, N: n}
	for _, name := range names {
		l.Steps = append(l.Steps, step{Name: name, Outside: rungOf(name) == nil, Timing: l.timing(name)})
	}
	l.chooseBase(base)
	slices.SortStableFunc(l.Steps, func(a, b step) int { return cmp.Compare(rank(a.Name), rank(b.Name)) })
	rungs := slices.DeleteFunc(slices.Clone(l.Steps), func(s step) bool { return s.Outside })
	slices.SortStableFunc(rungs, bySpeed)
	for i := range l.Steps {
		s := &l.Steps[i]
		s.Parent = l.parent(*s, rungs)
		s.Against = l.against(*s)
		s.Gain = s.Timing.Over(l.timing(s.Against))
		if s.Name != l.Base {
			s.OverBase = s.Timing.Over(l.timing(l.Base))
		}
	}
	return l
}

func bySpeed(a, b step) int { return cmp.Compare(a.Timing.Center, b.Timing.Center) }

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

func (l *ladder) key(name string) results.Key { return results.Key{Kind: l.Kind, Name: name, N: l.N} }

// timing returns the timing of the named step, or nil.
func (l *ladder) timing(name string) *results.Timing { return l.run.timings[l.key(name)] }

func (l *ladder) title() string {
	title := fmt.Sprint("N=", l.N)
	if l.Kind == results.Process {
		title += " as whole processes"
	}
	return joined(" in ", title, l.run.name)
}

// chooseBase needs the steps in the order that they were named.
func (l *ladder) chooseBase(wanted string) {
	firstRung := l.Steps[max(slices.IndexFunc(l.Steps, func(s step) bool { return !s.Outside }), 0)].Name
	candidates := []string{wanted, catalogue.Textbook.Name, firstRung}
	if firstRung != plainName(firstRung) { // only a comparison starts with a build, which is then its base
		candidates = []string{wanted, firstRung}
	}
	l.Base = candidates[slices.IndexFunc(candidates, func(name string) bool { return l.timing(name) != nil })]
}

// parent needs the ladder's rungs, the fastest first.
func (l *ladder) parent(s step, rungs []step) string {
	plain := plainName(s.Name)
	baseIsABuildOfIt := plainName(l.Base) == plain && l.Base != plain
	switch {
	case baseIsABuildOfIt && s.Name == l.Base:
		return ""
	case baseIsABuildOfIt:
		return l.Base
	case plain != s.Name && (!s.Outside || l.timing(plain) != nil):
		return plain
	case !s.Outside:
		return rungOf(s.Name).Parent
	case len(rungs) == 0:
		return ""
	}
	faster, _ := slices.BinarySearchFunc(rungs, s, bySpeed)
	return rungs[max(faster-1, 0)].Name
}

// against returns the step that s is compared with, or "" for the foot of the ladder.
func (l *ladder) against(s step) string {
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
