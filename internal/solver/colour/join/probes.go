package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A probeList has one colour's probes for a batch: a tree of stems, and each stem's tails.
type probeList struct {
	side     *side
	partners int
	keptSets int            // it leaves out the probes of later column sets
	allowed  []bycolour.Set // as allowedColumns gives them for those
	rows     []uint8        // those of the stems, and then those of each partner's tails

	// partnerSets has the number of column sets that a lead of each partner's rank counts. It is empty unless findFloors needs it.
	partnerSets []uint32

	tree  []stemNode
	tails []tails // by stem, for those that the tree does not skip
}

// partnerCells is the room for one partner in a counter's counts.
func (p *probeList) partnerCells() int { return roundUp(p.keptSets, stripStep) * p.side.stride() }

// start returns where a partner's row for one column set starts in those counts.
func (p *probeList) start(partner, place int) int {
	return partner*p.partnerCells() + place*p.side.stride()
}

func (p *probeList) tailRows(partner int) []uint8 {
	queens := p.side.probeQueens() - p.side.stemQueens
	return p.rows[p.side.stemQueens+partner*queens:][:queens]
}

// A store is the memory of probe lists.
type store struct {
	lists   arena[probeList]
	rows    arena[uint8]
	sets    arena[bycolour.Set]
	nodes   arena[stemNode]
	pairs   arena[Pair]
	probes  arena[Probe]
	groups  arena[Group]
	offsets arena[uint32]
	tallies arena[tallyTails]
	tails   arena[tails]
}

func (s *store) reset() {
	s.lists.reset()
	s.rows.reset()
	s.sets.reset()
	s.nodes.reset()
	s.pairs.reset()
	s.probes.reset()
	s.groups.reset()
	s.offsets.reset()
	s.tallies.reset()
	s.tails.reset()
}

// A probeLister fills probe lists.
type probeLister struct {
	stemLister stemLister
	tailLister tailLister
	rows       []uint8
	store      store
}

// A share is one of some equal parts of a list, counted from 0.
type share struct{ index, of int }

// list finds the probes of the first keptSets column sets, for partners that have enough rows
// in common for a stem. It takes only a share of the stems. If ctx ends, the list is unusable.
func (l *probeLister) list(ctx context.Context, s *side, partners []bycolour.Set, keptSets int, stems share) *probeList {
	p := &l.store.lists.take(1)[0]
	*p = probeList{side: s, partners: len(partners), keptSets: keptSets, allowed: s.probeColumns}
	if keptSets < len(s.probeSets.sets) {
		p.allowed = allowedColumns(l.store.sets.take(len(s.probeColumns)), s.probeSets.first, keptSets)
	}
	if s.filesByRank {
		p.partnerSets = l.store.offsets.take(len(partners))
		for i, partner := range partners {
			p.partnerSets[i] = uint32(s.probeSets.kept(s.class.CellsOf(partner).Kept[s.probes.cols]))
		}
	}
	p.rows = l.store.rows.clone(l.dealRows(s, partners))
	l.stemLister.list(p)
	p.tree = l.store.nodes.clone(l.stemLister.tree)

	bound := func(index int) int { return int(int64(len(p.tree)) * int64(index) / int64(stems.of)) }
	from, to := bound(stems.index), bound(stems.index+1)
	p.tails = l.store.tails.take(min(to-from, len(l.stemLister.stems)))[:0]
	for i := 0; i < len(p.tree) && ctx.Err() == nil; i++ {
		if node := &p.tree[i]; int(node.end) <= from || i >= to {
			node.place, i = noPlace, int(node.end)-1 // no lead counts that place, so nothing below it is reached
		} else if node.stem != noStem {
			p.tails = append(p.tails, l.tailLister.listAll(p, l.stemLister.stems[node.stem], &l.store))
			node.stem = int32(len(p.tails) - 1)
		}
	}
	return p
}

// dealRows gives the stems the most central of the rows that all partners have.
func (l *probeLister) dealRows(s *side, partners []bycolour.Set) []uint8 {
	common := s.commonRows(partners, 1<<len(partners)-1)
	l.rows = appendRows(l.rows[:0], s.class.Board, bycolour.Even, common)[:s.stemQueens]
	var stemRows bycolour.Set
	for _, row := range l.rows {
		stemRows |= 1 << row
	}
	for _, partner := range partners {
		l.rows = appendRows(l.rows, s.class.Board, bycolour.Even, s.class.Of(s.probes.colour, bycolour.Even, partner)&^stemRows)
	}
	return l.rows
}
