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
	all, outer := c.probesThatCount(j, &t.together)
	for len(keys) > 0 {
		probes := all
		if j.allInner(keys) {
			probes = all[outer:]
		}
		if len(probes) == 0 {
			return
		}
		length := callLength(len(probes), MatchWords/c.words())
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

// probesThatCount returns the probes of the column sets and partners that the job counts, and where the outer ones start.
func (c *counter) probesThatCount(j *job, t *matchTails) (probes []Probe, outer int) {
	sets := stretchBelow(t.places, t.turn, j.probeSets)
	from, turn, to := endBefore(t.ends, sets.from), endBefore(t.ends, sets.turn), endBefore(t.ends, sets.to)
	if j.counted == len(j.weights) {
		return t.probes[from:to], int(turn - from)
	}
	c.probes = resize(c.probes, int(to-from))
	limit := uint32(j.probes.start(j.counted, 0))
	outer = keepBelow(c.probes, t.probes[from:turn], limit)
	return c.probes[:outer+keepBelow(c.probes[outer:], t.probes[turn:to], limit)], outer
}

// keepBelow copies the probes that start below a limit. Like a sieve, it stores all and keeps some by the index.
func keepBelow(dst, probes []Probe, limit uint32) (kept int) {
	for _, probe := range probes {
		dst[kept] = probe
		kept += oneIf(probe.Start < limit)
	}
	return kept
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
