package bycolour

import (
	"slices"
	"sort"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// outerRows is the number of even rows, from the edges in, in which the
// partners of a run may differ. A run therefore has at most 20 partners.
const outerRows = 6

// A Run is some partners of one class, and the leads that count with any of them.
type Run struct {
	*Class
	Partners []Set // in order of value
	Leads    []Set // in order of rank
}

// A Unit is one lead with the partners of a run. Its count is the sum, over
// those row sets and over the lead's cells, of both weights times the ways to
// place the white queens times the ways to place the black ones.
type Unit struct {
	*Run
	Lead Set
}

// Units numbers the units of a board. Those of a run are neighbours, so that a
// worker can use what it has prepared for the partners again.
type Units struct {
	Classes []*Class
	runs    []*Run
	ends    []int // the number after each run's last unit
}

// runStride is a prime above any number of runs.
const runStride = 2654435761

// NewUnits returns the units of a board of size n.
func NewUnits(n int) *Units {
	u := &Units{Classes: classes(NewBoard(n))}
	var ordered []*Run
	for _, class := range u.Classes {
		ordered = append(ordered, class.runs()...)
	}
	// Cost drifts along that order, so the numbering jumps about in it. That
	// keeps the time left of a long count honest.
	end := 0
	for i := range ordered {
		run := ordered[uint64(i)*runStride%uint64(len(ordered))]
		end += len(run.Leads)
		u.runs = append(u.runs, run)
		u.ends = append(u.ends, end)
	}
	return u
}

// runs cuts the class's partners, in order of value, where an inner row changes.
func (c *Class) runs() []*Run {
	var runs []*Run
	leads := c.leads()
	for partners := c.setsOfSize(Even, c.Queens[Even]); len(partners) > 0; {
		innerRows := c.value(Even, partners[0]) >> outerRows
		size := sort.Search(len(partners), func(i int) bool { return c.value(Even, partners[i])>>outerRows > innerRows })
		run := &Run{Class: c, Partners: partners[:size]}
		firstLead := sort.Search(len(leads), func(i int) bool {
			return slices.ContainsFunc(run.Partners, func(partner Set) bool { return c.RowWeight(leads[i], partner) > 0 })
		})
		run.Leads = leads[firstLead:]
		runs = append(runs, run)
		partners = partners[size:]
	}
	return runs
}

// Len is the number of units.
func (u *Units) Len() int { return u.ends[len(u.ends)-1] }

// Leads is the number of leads in all classes.
func (u *Units) Leads() (leads int) {
	for _, class := range u.Classes {
		leads += len(class.leads())
	}
	return leads
}

// Neighbours returns the units of the run that has the given unit.
func (u *Units) Neighbours(index int) unit.Span {
	i := sort.SearchInts(u.ends, index+1)
	return unit.Span{From: u.ends[i] - len(u.runs[i].Leads), To: u.ends[i]}
}

// At returns the unit with the given number.
func (u *Units) At(index int) Unit {
	i := sort.SearchInts(u.ends, index+1)
	run := u.runs[i]
	first := u.ends[i] - len(run.Leads)
	return Unit{run, run.Leads[index-first]}
}
