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
	run        *run
	before     *run // the run of the first file that this one's is set against, or nil
	shared     int  // how many of the contenders that run has too
	moved      int  // how many of those are clearly faster or slower now
	Kind       results.Kind
	N          int
	Contenders []contender // the rungs in ladder order, and then the outsiders
	Base       string      // the contender that all the others are set against
}

// A contender is what one row of a ladder times: a rung, a rung with build settings
// such as "bitmask,goamd64=v3", or something from outside the catalogue.
type contender struct {
	Name    string
	Outside bool
	Timing  *results.Timing
	// Parent is a rung's parent, measured or not. With build settings it is the plain rung, and if the base is
	// a build of the same rung, that build. For an outsider it is the next rung to catch: the slowest that
	// beats it, or else the fastest.
	Parent string
	// Against is the parent if that was measured, and else the contender that stands in for it.
	// Gain is the gain over that contender. The foot of a ladder has neither.
	Against string
	Gain    *results.Gain
	// OverBase is the gain over the ladder's base, and nil for the base itself.
	OverBase *results.Gain
}

// newLadder takes the contenders in the order in which they were named.
func newLadder(r *run, kind results.Kind, n int, names []string, base string) *ladder {
	l := &ladder{run: r, Kind: kind, N: n}
	for _, name := range names {
		l.Contenders = append(l.Contenders, contender{Name: name, Outside: rungOf(name) == nil, Timing: l.timing(name)})
	}
	l.chooseBase(base)
	slices.SortStableFunc(l.Contenders, func(a, b contender) int { return cmp.Compare(rank(a.Name), rank(b.Name)) })
	rungs := slices.DeleteFunc(slices.Clone(l.Contenders), func(c contender) bool { return c.Outside })
	slices.SortStableFunc(rungs, bySpeed)
	for i := range l.Contenders {
		c := &l.Contenders[i]
		c.Parent = l.parent(*c, rungs)
		c.Against = l.against(*c)
		c.Gain = c.Timing.Over(l.timing(c.Against))
		if c.Name != l.Base {
			c.OverBase = c.Timing.Over(l.timing(l.Base))
		}
	}
	return l
}

func bySpeed(a, b contender) int { return cmp.Compare(a.Timing.Center, b.Timing.Center) }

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

// timing returns the timing of the named contender, or nil.
func (l *ladder) timing(name string) *results.Timing { return l.run.timings[l.key(name)] }

func (l *ladder) title() string {
	title := fmt.Sprint("N=", l.N)
	if l.Kind == results.Process {
		title += " as whole processes"
	}
	return joined(" in ", title, l.run.name)
}

// chooseBase needs the contenders in the order that they were named.
func (l *ladder) chooseBase(wanted string) {
	firstRung := l.Contenders[max(slices.IndexFunc(l.Contenders, func(c contender) bool { return !c.Outside }), 0)].Name
	candidates := []string{wanted, catalogue.Textbook.Name, firstRung}
	if firstRung != plainName(firstRung) { // only a comparison starts with a build, which is then its base
		candidates = []string{wanted, firstRung}
	}
	l.Base = candidates[slices.IndexFunc(candidates, func(name string) bool { return l.timing(name) != nil })]
}

// parent needs the ladder's rungs, the fastest first.
func (l *ladder) parent(c contender, rungs []contender) string {
	plain := plainName(c.Name)
	baseIsABuildOfIt := plainName(l.Base) == plain && l.Base != plain
	switch {
	case baseIsABuildOfIt && c.Name == l.Base:
		return ""
	case baseIsABuildOfIt:
		return l.Base
	case plain != c.Name && (!c.Outside || l.timing(plain) != nil):
		return plain
	case !c.Outside:
		return rungOf(c.Name).Parent
	case len(rungs) == 0:
		return ""
	}
	faster, _ := slices.BinarySearchFunc(rungs, c, bySpeed)
	return rungs[max(faster-1, 0)].Name
}

// against returns the contender that c is compared with, or "" for the foot of the ladder.
func (l *ladder) against(c contender) string {
	candidates := []string{c.Parent}
	for _, ancestor := range lineage(c.Parent) {
		candidates = append(candidates, ancestor.Name)
	}
	// A base that builds on c is compared with c, and the two must not each be the other's parent.
	baseBuildsOnIt := c.Name == plainName(c.Name) && slices.Contains(lineage(l.Base), rungOf(c.Name))
	if !baseBuildsOnIt || l.Base != plainName(l.Base) {
		candidates = append(candidates, l.Base)
	}
	for _, name := range candidates {
		if name != c.Name && l.timing(name) != nil {
			return name
		}
	}
	return ""
}
