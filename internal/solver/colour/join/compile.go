package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// programs holds one colour's placements for a batch, in the form that its method takes.
type programs struct {
	stems stemTree
	tally [][]tallyTails // by partner and stem
	match []matchTails   // by stem
}

// A store is the memory of prepared batches.
type store struct {
	nodes    arena[stemNode]
	pairs    arena[Pair]
	probes   arena[Probe]
	groups   arena[uint16]
	offsets  arena[uint32]
	tallies  arena[tallyTails]
	partners arena[[]tallyTails]
	matches  arena[matchTails]
}

func (s *store) reset() {
	s.nodes.reset()
	s.pairs.reset()
	s.probes.reset()
	s.groups.reset()
	s.offsets.reset()
	s.tallies.reset()
	s.partners.reset()
	s.matches.reset()
}

// keep returns a copy of a recipe in the store.
func (s *store) keep(r recipe) recipe {
	return recipe{s.pairs.clone(r.squares), s.pairs.clone(r.bunches)}
}

// A compiler lists the stems and tails of batches.
type compiler struct {
	rowWords    int
	stemLister  stemLister
	probeLister probeLister
	groups      tallyCompiler
	probes      matchCompiler
	rows        []uint8 // those of the stems, and then those of each partner's tails
	store       store
}

// compile returns one colour's programs for partners that have enough rows in common for a stem.
func (c *compiler) compile(ctx context.Context, s *side, partners []bycolour.Set) programs {
	c.dealRows(s, partners)
	l := &c.probeLister
	l.begin(ctx, s, c.rowWords)
	c.stemLister.list(s, c.rows[:s.stemQueens])
	p, stems := programs{stems: c.store.nodes.clone(c.stemLister.tree)}, c.stemLister.stems

	if s.tallies() {
		p.tally = c.store.partners.take(len(partners))
		for partner := range partners {
			p.tally[partner] = c.store.tallies.take(len(stems))
			for i := 0; i < len(stems) && ctx.Err() == nil; i++ {
				l.reset()
				l.list(partner, stems[i], c.tailRows(s, partner), s.tables)
				p.tally[partner][i] = c.groups.compile(l, s, &c.store)
			}
		}
		return p
	}
	p.match = c.store.matches.take(len(stems))
	for i := 0; i < len(stems) && ctx.Err() == nil; i++ {
		l.reset()
		for partner := range partners {
			l.list(partner, stems[i], c.tailRows(s, partner), matchTables)
		}
		p.match[i] = c.probes.compile(l, s, len(partners), &c.store)
	}
	return p
}

// dealRows gives the stems the most central of the rows that all partners have.
func (c *compiler) dealRows(s *side, partners []bycolour.Set) {
	c.rows = appendRows(c.rows[:0], s.class.Board, bycolour.Even, s.commonRows(partners))[:s.stemQueens]
	var stemRows bycolour.Set
	for _, row := range c.rows {
		stemRows |= 1 << row
	}
	for _, partner := range partners {
		c.rows = appendRows(c.rows, s.class.Board, bycolour.Even, s.class.Of(s.probes.colour, bycolour.Even, partner)&^stemRows)
	}
}

func (c *compiler) tailRows(s *side, partner int) []uint8 {
	queens := s.probeQueens() - s.stemQueens
	return c.rows[s.stemQueens+partner*queens:][:queens]
}
