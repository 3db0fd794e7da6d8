package join

// Matching suits a colour with few matches. It pads nothing, tests each probe's
// result for 0, and records the matches one by one.

// matchTails are the tails of one stem for all partners of a batch, in order of their column sets.
type matchTails struct {
	probes []Probe
	// places has the column sets that have any probes, and ends says where their probes end.
	places, ends []uint32
	turn         int // where the outer sets start in them
}

// forMatching sorts the tails that were found into the store.
func (l *tailLister) forMatching(store *store) matchTails {
	l.findFloors()
	sets, turn := l.setsWithTails()
	if len(sets) == 0 {
		return matchTails{}
	}
	t := matchTails{store.probes.take(len(l.found)), store.offsets.take(len(sets)), store.offsets.take(len(sets)), turn}
	next, end := l.next, uint32(0)
	for i, set := range sets {
		next[set.place] = end
		end += set.count
		t.places[i], t.ends[i] = set.place, end
	}
	partnerCells, stride, probes := l.probes.partnerCells(), l.probes.side.stride(), resize(l.sorted, len(l.found))
	for _, found := range l.found {
		place := l.filedAt(found)
		at := next[place]
		next[place] = at + 1
		probes[at] = Probe{found.masks(), uint32(found.partner()*partnerCells + int(found.place())*stride)}
	}
	l.sorted = probes
	copy(t.probes, probes)
	return t
}

// A lead counts the column sets and the partners that rank no higher than it does. Probes that are kept
// serve leads of many ranks. So a probe whose partner ranks above its column set is filed with the sets
// of the partner's rank, and a lead that stops after its own sets skips nearly all that it does not count.

// findFloors finds where each partner's probes are filed at the earliest, and counts the tails of each place anew.
func (l *tailLister) findFloors() {
	l.floors = [maxRunPartners][2]uint16{}
	if len(l.probes.partnerSets) == 0 {
		return
	}
	for _, place := range l.possible {
		l.next[place] = 0
		kind := oneIf(l.probes.side.probeSets.late[place])
		for partner, sets := range l.probes.partnerSets {
			l.floors[partner][kind] = max(l.floors[partner][kind], place*uint16(oneIf(uint32(place) < sets)))
		}
	}
	for _, found := range l.found {
		l.next[l.filedAt(found)]++
	}
}

// filedAt returns the place by which a tail is sorted. Inner sets stay among inner ones, and outer among outer.
func (l *tailLister) filedAt(t tail) uint16 {
	return max(t.place(), l.floors[t.partner()][oneIf(l.probes.side.probeSets.late[t.place()])])
}

// match meets each block of the keys with the tails of all partners.
func (c *counter) match(j *job, t *tails, keys []uint64) {
	sets := stretchBelow(t.together.places, t.together.turn, j.probeSets)
	for len(keys) > 0 {
		from := sets.start(j.allInner(keys))
		if from == sets.to {
			return
		}
		probes := t.together.probes[endBefore(t.together.ends, from):t.together.ends[sets.to-1]]
		length := callLength(len(probes), MatchWords/c.words())
		block := c.fillTable(keys, j.probes.side.keys, &t.recipe)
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

// callLength cuts probes into calls of about equal length, which waste least on their ends.
func callLength(probes, longest int) int {
	if probes <= longest {
		return longest
	}
	calls := (uint32(probes) + uint32(longest) - 1) / uint32(longest)
	return roundUp(int((uint32(probes)+calls-1)/calls), 8)
}

// endBefore returns where item i starts, given where each ends.
func endBefore(ends []uint32, i int) uint32 {
	if i == 0 {
		return 0
	}
	return ends[i-1]
}
