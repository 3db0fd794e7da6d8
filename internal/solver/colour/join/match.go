package join

// Matching suits a colour with few matches. It pads nothing, tests each probe's
// result for 0, and records the matches one by one.

// matchTails are the tails of one stem for all partners of a batch, in order of their column sets.
type matchTails struct {
	probes []Probe
	// places has the column sets that have any probes, and ends says where their probes end.
	places, ends []uint32
}

// forMatching sorts the tails that were found into the store.
func (l *tailLister) forMatching(store *store) matchTails {
	sets := l.setsWithTails()
	if len(sets) == 0 {
		return matchTails{}
	}
	t := matchTails{store.probes.take(len(l.found)), store.offsets.take(len(sets)), store.offsets.take(len(sets))}
	next, end := l.next, uint32(0)
	for i, set := range sets {
		next[set.place] = end
		end += set.count
		t.places[i], t.ends[i] = set.place, end
	}
	partnerCells, stride, probes := l.probes.partnerCells(), l.probes.side.stride(), resize(l.sorted, len(l.found))
	for _, found := range l.found {
		at := next[found.place()]
		next[found.place()] = at + 1
		probes[at] = Probe{found.masks(), uint32(found.partner()*partnerCells + int(found.place())*stride)}
	}
	l.sorted = probes
	copy(t.probes, probes)
	return t
}

// match meets each block of the keys with the tails of all partners.
func (c *counter) match(j *job, t *tails, keys []uint64) {
	sets := countBelow(t.together.places, j.probeSets)
	if sets == 0 {
		return
	}
	probes := t.together.probes[:t.together.ends[sets-1]]
	length := MatchWords / c.words()
	if len(probes) > length {
		// Calls of about equal length waste least on their ends.
		calls := roundUp(len(probes), length) / length
		length = roundUp(roundUp(len(probes), calls)/calls, 8)
	}
	for len(keys) > 0 {
		block := c.fillTable(keys, j.probes.side.lanes, &t.recipe)
		keys = keys[len(block):]
		for first := 0; first < len(probes); first += length {
			some := probes[first:min(first+length, len(probes))]
			hits := c.Match(c.results, c.hits, c.table, some)
			if hits > 0 && !c.Record(c.counts.narrow, c.results, c.hits[:hits], some, block) {
				c.counts.carry()
			}
		}
	}
}
