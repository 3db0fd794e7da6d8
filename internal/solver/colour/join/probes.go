package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A probeList has one colour's probes for a batch: a tree of stems, and each stem's tails.
type probeList struct {
	side     *side
	partners int
	wanted   uint32         // a bit for each partner whose probes it has
	keptSets int            // it leaves out the probes of later column sets
	allowed  []bycolour.Set // as allowedColumns gives them for those
	rows     []uint8        // those of the stems, and then those of each partner's tails

	tree  []stemNode
	stems []partial // by their numbers

	// tails is by stem. It stops short if the store is full, and the others are listed when they are needed.
	tails []tails
}

// partnerCells is the room for one partner in a counter's counts.
func (p *probeList) partnerCells() int { return roundUp(p.keptSets, stripStep) * p.side.stride() }

// start returns where a partner's row for one column set starts in those counts.
func (p *probeList) start(partner, place int) int {
	return partner*p.partnerCells() + place*p.side.stride()
}

func (p *probeList) wants(partner int) bool { return p.wanted>>partner&1 == 1 }

func (p *probeList) tailRows(partner int) []uint8 {
	queens := p.side.probeQueens() - p.side.stemQueens
	return p.rows[p.side.stemQueens+partner*queens:][:queens]
}

// A store is the memory of probe lists.
type store struct {
	rows    arena[uint8]
	sets    arena[bycolour.Set]
	nodes   arena[stemNode]
	stems   arena[partial]
	pairs   arena[Pair]
	probes  arena[Probe]
	groups  arena[Group]
	offsets arena[uint32]
	tallies arena[tallyTails]
	tails   arena[tails]
}

func (s *store) reset() {
	s.rows.reset()
	s.sets.reset()
	s.nodes.reset()
	s.stems.reset()
	s.pairs.reset()
	s.probes.reset()
	s.groups.reset()
	s.offsets.reset()
	s.tallies.reset()
	s.tails.reset()
}

// bytes is what the larger lists have taken since the last reset.
func (s *store) bytes() int {
	return s.pairs.bytes + s.probes.bytes + s.groups.bytes + s.offsets.bytes + s.tallies.bytes
}

// A probeLister fills probe lists.
type probeLister struct {
	stemLister stemLister
	tailLister tailLister
	rows       []uint8
	store      store
}

// list finds the probes of the first keptSets column sets, for partners that have enough rows
// in common for a stem. It leaves out those without a bit in wanted. If ctx ends, the list is unusable.
func (l *probeLister) list(ctx context.Context, p *probeList, s *side, partners []bycolour.Set, wanted uint32, keptSets int) {
	*p = probeList{side: s, partners: len(partners), wanted: wanted, keptSets: keptSets, allowed: s.probeColumns}
	if keptSets < s.probeSets {
		p.allowed = allowedColumns(l.store.sets.take(len(s.probeColumns)), s.firstProbePlace, keptSets)
	}
	p.rows = l.store.rows.clone(l.dealRows(s, partners))
	l.stemLister.list(p)
	p.tree, p.stems = l.store.nodes.clone(l.stemLister.tree), l.store.stems.clone(l.stemLister.stems)

	p.tails = l.store.tails.take(len(p.stems))[:0]
	before := l.store.bytes()
	for len(p.tails) < len(p.stems) && l.store.bytes()-before < s.storeBytes && ctx.Err() == nil {
		p.tails = append(p.tails, l.tailLister.listAll(p, len(p.tails), &l.store))
	}
}

// dealRows gives the stems the most central of the rows that all partners have.
func (l *probeLister) dealRows(s *side, partners []bycolour.Set) []uint8 {
	l.rows = appendRows(l.rows[:0], s.class.Board, bycolour.Even, s.commonRows(partners))[:s.stemQueens]
	var stemRows bycolour.Set
	for _, row := range l.rows {
		stemRows |= 1 << row
	}
	for _, partner := range partners {
		l.rows = appendRows(l.rows, s.class.Board, bycolour.Even, s.class.Of(s.probes.colour, bycolour.Even, partner)&^stemRows)
	}
	return l.rows
}
