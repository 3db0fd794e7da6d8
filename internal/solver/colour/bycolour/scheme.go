package bycolour

import (
	"slices"
	"sort"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// outerRows is the number of even rows, from the edges in, in which the
// partners of a run may differ. A run therefore has at most 20 partners.
const outerRows = 6

// A Run is some partners of one class, and the paths that count with any of them.
type Run struct {
	*Class
	Partners []Set  // in order of value
	Paths    []Path // in order of rank
}

// A Unit is one path with the partners of a run. Its count is the sum, over
// their row sets at each position and over the lead's cells, of both weights times
// the ways to place the white queens times the ways to place the black ones.
type Unit struct {
	*Run
	Path
}

// Units numbers the units of a board. Those of a run are neighbours, so that a
// worker can use what it has prepared for the partners again.
type Units struct {
	Classes []*Class
	runs    []*Run
	ends    []int // the number after each run's last unit
	// candidates is findCandidates, which only an estimate needs.
	candidates func() []candidate
}

// runStride is a prime above any number of runs.
const runStride = 2654435761

// NewUnits returns the units of a board of size n, for unit.Colours or unit.Shapes.
func NewUnits(scheme unit.Scheme, n int) *Units {
	u := &Units{Classes: classes(NewBoard(scheme, n))}
	u.candidates = sync.OnceValue(u.findCandidates)
	var ordered []*Run
	for _, class := range u.Classes {
		ordered = append(ordered, class.runs()...)
	}
	// Cost drifts along that order, so the numbering jumps about in it. That
	// keeps the time left of a long count honest.
	end := 0
	for i := range ordered {
		run := ordered[uint64(i)*runStride%uint64(len(ordered))]
		end += len(run.Paths)
		u.runs = append(u.runs, run)
		u.ends = append(u.ends, end)
	}
	return u
}

// innerRows is the part of a partner's value that all partners of its run have.
func (c *Class) innerRows(partner Set) int { return c.value(Even, partner) >> outerRows }

// runs cuts the class's partners, in order of value, where an inner row changes.
func (c *Class) runs() (runs []*Run) {
	var cut [][]Set
	for partners := c.setsOfSize(Even, c.Queens[Even]); len(partners) > 0; {
		size := sort.Search(len(partners), func(i int) bool { return c.innerRows(partners[i]) > c.innerRows(partners[0]) })
		cut = append(cut, partners[:size])
		partners = partners[size:]
	}
	if c.SharesShapes() {
		return c.runsOfShapes(cut)
	}
	paths := c.singleLeads()
	for _, partners := range cut {
		runs = append(runs, c.newRun(partners, paths))
	}
	return runs
}

// newRun leaves out the first paths, whose leads rank below all of the partners.
func (c *Class) newRun(partners []Set, paths []Path) *Run {
	first := sort.Search(len(paths), func(i int) bool {
		return slices.ContainsFunc(partners, func(partner Set) bool { return c.RowWeight(paths[i].Lead, partner) > 0 })
	})
	return &Run{Class: c, Partners: partners, Paths: paths[first:]}
}

// Len is the number of units.
func (u *Units) Len() int { return u.ends[len(u.ends)-1] }

// Leads is the number of leads in all classes.
func (u *Units) Leads() (leads int) {
	for _, class := range u.Classes {
		leads += len(class.singleLeads())
	}
	return leads
}

// Neighbours returns the units of the run that has the given unit.
func (u *Units) Neighbours(index int) unit.Span {
	i := sort.SearchInts(u.ends, index+1)
	return unit.Span{From: u.ends[i] - len(u.runs[i].Paths), To: u.ends[i]}
}

// At returns the unit with the given number.
func (u *Units) At(index int) Unit {
	i := sort.SearchInts(u.ends, index+1)
	run := u.runs[i]
	first := u.ends[i] - len(run.Paths)
	return Unit{run, run.Paths[index-first]}
}
