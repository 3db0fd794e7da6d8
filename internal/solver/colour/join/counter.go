package join

import "context"

// Each queen of a stem rules out about two keys in three. So the keys are
// sieved first, and those that are left are sliced into blocks, and meet only
// that stem's tails. The partners of a batch have the same rows for their stems,
// so they share the cost of sieving and slicing, and most of a block's table.

// A job is one strip of one colour of a lead, with a batch of partners.
type job struct {
	list               *keyList
	keys               []uint64 // the strip's keys
	firstPlace, places int      // of their column sets
	probes             *probeList
	pass               int      // the number of earlier passes over this strip, with other stems
	probeSets          int      // the number of the probes' column sets that count
	partners           []int    // where each of the batch's partners is in the step
	weights            []uint64 // of each partner's row set, and 0 for one to leave out
	// handIn takes one partner's counts: a row for each column set of the probes, and a column for each of the strip.
	handIn func(j *job, partner int, strip view)
}

// A stretch is the part of a stem's tails, or of a tile's rows, whose column sets count.
// It has the inner sets and then the outer ones, as setList.order does.
type stretch struct{ from, turn, to int }

// stretchBelow finds the values below a limit, given where they turn from descending to ascending.
func stretchBelow(values []uint32, turn, limit int) stretch {
	return stretch{countFrom(values[:turn], limit), turn, turn + countBelow(values[turn:], limit)}
}

// start returns where the stretch starts for a block. One that has only inner keys skips the inner probes.
func (s stretch) start(inner bool) int {
	if inner {
		return s.turn
	}
	return s.from
}

// allInner reports whether some of the strip's keys, which are in order, are all those of inner keys.
func (j *job) allInner(keys []uint64) bool {
	s := j.probes.side
	return j.list.start+j.firstPlace+int(keys[0]>>(PlaceShift+s.keys.spill)) >= s.keySets.turn
}

// A counter counts the matches in each cell of a job.
type counter struct {
	*Kernels
	left      [maxSide][]uint64 // the keys that are left at each depth of the tree of stems
	padded    []uint64          // a block that its keys do not fill
	diagonals []uint64          // a block's mask for each diagonal
	table     *Table
	counts    counts // of one partner after another

	// These are for tallying,
	tile  []uint64
	route Route
	rows  [maxRunPartners]stretch // of the tile, for each partner
	// and these for matching.
	results *Words
	hits    []uint16
}

func newCounter(k *Kernels) *counter {
	return &counter{
		Kernels: k,
		padded:  make([]uint64, k.Lanes), diagonals: make([]uint64, 64*k.words()), table: new(Table),
		tile: make([]uint64, tileRows*k.words()), route: Route{Places: make([]uint16, k.Lanes/OctetKeys)},
		results: new(Words), hits: make([]uint16, MatchWords+k.SpareHits),
	}
}

// count hands in the counts of each partner that has a weight.
func (c *counter) count(ctx context.Context, j *job) {
	p, stride := j.probes, j.probes.side.stride()
	c.counts.resize(p.partners*p.partnerCells() + MaxPlaces) // a Window may reach beyond the last row
	for partner := range p.partners {
		clear(c.counts.narrow[p.start(partner, 0):][:roundUp(j.probeSets, c.CellStep)*stride])
	}
	c.sieveStems(ctx, j)
	for partner, weight := range j.weights {
		if weight > 0 && ctx.Err() == nil {
			j.handIn(j, partner, view{&c.counts, p.start(partner, 0), stride})
		}
	}
}

// sieveStems goes down the tree of stems, which is stored depth first. At each node
// it keeps the keys that the node's queen does not attack, and where a stem is
// complete it counts that stem's tails. c.left has the keys that are left at each
// depth, and node.end is the first node that is not below this one.
func (c *counter) sieveStems(ctx context.Context, j *job) {
	tree, sieve := j.probes.tree, c.Sieve
	if j.probes.side.tallies {
		sieve = c.SieveOctets
	}
	for i := 0; i < len(tree) && ctx.Err() == nil; {
		node, above := &tree[i], j.keys
		if int(node.place) >= j.probeSets {
			i = int(node.end) // symmetry leaves out every set of columns below this node
			continue
		}
		if node.depth > 0 {
			above = c.left[node.depth-1]
		}
		keys := resize(c.left[node.depth], len(above)+SpareKeys)
		keys = keys[:sieve(keys, above, node.need)]
		c.left[node.depth] = keys
		if len(keys) == 0 {
			i = int(node.end) // no key is left, so skip every stem that starts this way
			continue
		}
		if node.stem != noStem {
			c.countStem(j, int(node.stem), keys)
		}
		i++
	}
}

// countStem tests a stem's tails against the keys that the stem leaves.
func (c *counter) countStem(j *job, stem int, keys []uint64) {
	t := &j.probes.tails[stem]
	if j.probes.side.tallies {
		c.tally(j, t, keys)
	} else {
		c.match(j, t, keys)
	}
}

// fillTable slices the first block of some keys, and makes its table. It returns
// the block's keys, with their places at PlaceShift, where the kernels look for them.
func (c *counter) fillTable(keys []uint64, l *lattice, r *recipe) []uint64 {
	length, words := min(len(keys), c.Lanes), c.words()
	block, masks := keys[:length], c.diagonals[:l.masks*words]
	if length < c.Lanes || l.spill > 0 {
		block = c.padded
		clear(block[copy(block, keys):])
	}
	if l.spill > 0 {
		// Slice cannot reach the highest diagonals. So take the lowest first, and then shift them out.
		c.Slice(masks[:8*words], block)
		for i := range block {
			block[i] >>= l.spill
		}
		masks = masks[l.spill*words:]
	}
	c.Slice(masks, block)
	c.Combine(c.table[openMask*words:], c.diagonals, r.squares)
	c.Combine(c.table[firstPartMask*words:], c.table[:], r.parts)
	return block[:length]
}
