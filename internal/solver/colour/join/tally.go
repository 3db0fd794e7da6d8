package join

// Tallying suits a colour with many matches, because it never looks at one.
// The keys of each column set are padded to whole octets, so that a population
// count of each byte counts a probe's matches for many cells at once. Those bytes
// are added up in a small tile, which is then drained into the counts.

// tileRows is the most rows in the tile. It shares the first-level cache with the table.
const tileRows = 128

// tallyTails are the tails of one stem for one partner, in order of their column sets.
type tallyTails struct {
	groups []Group
	// starts says where each row of the tile is added in the counts, for one tile after another.
	starts []uint32
	// ends says where the groups of each row end.
	ends []uint32
	// turn is the first row of an outer set.
	turn int
}

// forTallying sorts the tails that were found for one partner into the store.
func (l *tailLister) forTallying(partner int, store *store) tallyTails {
	sets, turn := l.setsWithTails()
	if len(sets) == 0 {
		return tallyTails{}
	}
	first, stride := uint32(l.probes.start(partner, 0)), uint32(l.probes.side.stride())

	// Give each column set its groups, in one row of the tile unless they are too many.
	next, starts, ends, groups := l.next, l.starts[:0], l.ends[:0], uint32(0)
	innerRows := 0
	for i, set := range sets {
		next[set.place] = groups * GroupProbes
		end := groups + (set.count+GroupProbes-1)/GroupProbes
		for groups < end {
			groups = min(groups+MaxRowGroups, end)
			starts, ends = append(starts, first+set.place*stride), append(ends, groups)
		}
		if i < turn {
			innerRows = len(ends)
		}
	}
	l.starts, l.ends = starts, ends
	t := tallyTails{store.groups.take(int(groups)), store.offsets.clone(starts), store.offsets.clone(ends), innerRows}
	clear(t.groups) // a probe that is not filled in is padding

	// Mark the first group of each later row, and add the marks up to name every group's row.
	for _, end := range ends[:len(ends)-1] {
		t.groups[end].Row = uint16(l.words)
	}
	row, lastWord := uint16(0), uint16(tileRows*l.words-1)
	for i := range t.groups {
		row = (row + t.groups[i].Row) & lastWord
		t.groups[i].Row = row
	}

	for _, found := range l.found {
		probe := next[found.place()]
		next[found.place()] = probe + 1
		t.groups[probe/GroupProbes].Probes[probe%GroupProbes] = found.masks()
	}
	return t
}

// tally meets each block of the keys with each partner's tails.
func (c *counter) tally(j *job, t *tails, keys []uint64) {
	var all [2]int // the rows that any block meets, and that one of inner keys does
	rows := c.rows[:len(j.weights)]
	for partner, weight := range j.weights {
		rows[partner] = stretch{}
		if own := &t.byPartner[partner]; weight > 0 {
			rows[partner] = stretchBelow(own.starts, own.turn, j.probes.start(partner, j.probeSets))
		}
		all[0] += rows[partner].to - rows[partner].from
		all[1] += rows[partner].to - rows[partner].turn
	}
	for len(keys) > 0 {
		inner := j.allInner(keys)
		if all[oneIf(inner)] == 0 {
			return
		}
		block := c.fillTable(keys, j.probes.side.keys, &t.recipe)
		keys = keys[len(block):]
		c.findRoute(block)
		for partner, own := range rows {
			c.tallyPartner(&t.byPartner[partner], own.start(inner), own.to)
		}
	}
}

func (c *counter) findRoute(block []uint64) {
	places := c.route.Places[:len(block)/OctetKeys]
	for octet := range places {
		places[octet] = uint16(block[octet*OctetKeys] >> PlaceShift)
	}
	c.route.Places, c.route.Passes = places, c.AppendPasses(c.route.Passes[:0], places)
}

// tallyPartner fills the tile and drains it, until it has done the given rows.
func (c *counter) tallyPartner(t *tallyTails, from, to int) {
	for from < to {
		inTile := int(uint(from) % tileRows)
		end := min(from-inTile+tileRows, to)
		c.Tally(c.tile, c.table, t.groups[endBefore(t.ends, from):t.ends[end-1]])
		if !c.Drain(c.counts.narrow, t.starts[from:end], c.tile[inTile*c.words():], &c.route) {
			c.counts.carry()
		}
		from = end
	}
}
