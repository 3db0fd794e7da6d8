package join

import (
	"context"
	"slices"
)

// Matching suits a colour with few matches. It pads nothing, tests each probe's
// result for 0, and records the matches one by one.

// matchTables is the number of rows that a Probe names.
const matchTables = 2

// matchTails are the tails of one stem for all partners of a batch, in order of their column sets.
type matchTails struct {
	recipe recipe
	probes []Probe
	// places has the column sets that have any probes, and ends says where their probes end.
	places, ends []uint32
}

// A matchCompiler turns the placements that a probeLister has found into probes.
type matchCompiler struct{ places, ends []uint32 }

// compile returns the tails in the store's memory. The matrix has a row for each partner within each column set.
func (c *matchCompiler) compile(l *probeLister, s *side, partners int, store *store) matchTails {
	probes := store.probes.take(len(l.found))
	c.places, c.ends = c.places[:0], c.ends[:0]
	placements := l.inOrder()
	for i, p := range placements {
		if i+1 == len(placements) || placements[i+1].place != p.place {
			c.places, c.ends = append(c.places, uint32(p.place)), append(c.ends, uint32(i+1))
		}
		row := int(p.place)*partners + int(p.partner)
		probes[i] = Probe{Pair{l.row(p, 0), l.row(p, 1)}, uint32(row * s.stripPlaces)}
	}
	return matchTails{store.keep(l.recipe), probes, store.offsets.clone(c.places), store.offsets.clone(c.ends)}
}

// A matcher counts a strip by matching, for all partners of a batch at once.
type matcher struct {
	*scratch
	lines   []uint64
	results *Words
	hits    []uint16
	counts  []uint16
}

func (m *matcher) count(ctx context.Context, j *job, lanes []uint64) bool {
	setStride := len(j.weights) * j.side.stripPlaces
	m.counts = resize(m.counts, roundUp(j.side.probeSets, m.CellStep)*setStride)[:j.matrixRows(m.CellStep)*setStride]
	clear(m.counts)
	ok := true
	m.eachBlock(ctx, j, lanes, func(probes []Probe, keys []uint64) {
		ok = ok && m.matchBlock(probes, keys)
	})
	for partner, weight := range j.weights {
		if ok && weight > 0 {
			j.handIn(partner, Matrix{m.counts[partner*j.side.stripPlaces:], setStride})
		}
	}
	return ok
}

// eachBlock fills the table for each block of the lanes that a stem leaves, and visits it with that stem's tails.
func (m *matcher) eachBlock(ctx context.Context, j *job, lanes []uint64, visit func(probes []Probe, keys []uint64)) {
	m.lines = resize(m.lines, j.side.lanes.lineCount*m.words())
	m.walk(ctx, j, m.Sieve, lanes, func(stem int, keys []uint64) {
		tails := &j.programs.match[stem]
		sets := countBelow(tails.places, j.probeSets)
		if sets == 0 {
			return
		}
		kept := int(tails.ends[sets-1])
		for from := 0; from < len(keys); from += m.Lanes {
			block := keys[from:min(from+m.Lanes, len(keys))]
			m.slice(m.lines, block)
			m.combine(m.lines, &tails.recipe)
			visit(tails.probes[:kept], block)
		}
	})
}

// matchBlock adds the matches of the block in the table to the matrix.
func (m *matcher) matchBlock(probes []Probe, keys []uint64) bool {
	if m.results == nil {
		m.results, m.hits = new(Words), make([]uint16, MatchWords+m.SpareHits)
	}
	for some := range slices.Chunk(probes, MatchWords/m.words()) {
		count := m.Match(m.results, m.hits, m.table, some)
		if count > 0 && !m.Record(m.counts, m.results, m.hits[:count], some, keys) {
			return false
		}
	}
	return true
}
