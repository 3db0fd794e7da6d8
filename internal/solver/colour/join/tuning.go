package join

import "math"

// This file chooses how each colour of a class is counted. Nothing in it changes
// a result. The numbers are those that timed best on boards from 18 to 28.

// A method says how one colour of a class is counted.
type method struct {
	// tallies is false if the colour is matched.
	tallies bool
	// stemQueens is the number of a partner's queens in a stem. The others are its tail.
	stemQueens int
	// stripPlaces is the number of the keys' column sets that are counted at a time.
	stripPlaces int
	// batchSize is the most partners in a batch.
	batchSize int
}

// stride is the length of a row of a strip's counts. It is an odd number of cache
// lines, or the rows would compete for a few of the cache's sets.
func (m method) stride() int { return m.stripPlaces | stripStep }

// The more of the board's queens a colour has, the rarer are its matches.
const (
	// matchShare is the share of the queens from which a colour is matched, and not tallied.
	matchShare = 0.58
	// sparseShare is the share from which most probes have no match at all.
	sparseShare = 0.65
)

// A tail is two parts of two queens, so a table needs few masks. It gets one
// more queen if the stem would otherwise leave too few keys to be worth slicing.
const (
	tailQueens = 4
	// leastKeys is the number of keys that a stem should leave for matching, and leastSparseKeys where matches are sparse.
	leastKeys, leastSparseKeys = 200, 280
	// leastSetKeys is the number of keys in each column set that a stem should leave for tallying.
	leastSetKeys = 3.5
)

// A narrow strip keeps the counts in the cache. Where matches are sparse the
// counts are seldom touched, and a wide strip fills more of its blocks.
const (
	narrowStrip, wideStrip = 256, MaxPlaces
	// maxWideKeys is the most keys that are cut into wide strips. More fill their blocks anyway, and take much memory to sieve.
	maxWideKeys = 4e6
	// stripStep is a multiple of every CellStep.
	stripStep = 32
)

// bestBatch is the number of partners in a batch, if memory allows. More share the sieving better, but their
// counts crowd the cache. A small odd board has room for a whole run, because the mirror halves its cells.
func (c *class) bestBatch() int {
	const usual, withTables, largestSmallN, longStem = 10, 14, 21, 2
	sievesMuch := max(c.sides[0].stemQueens, c.sides[1].stemQueens) >= longStem
	if c.N%2 == 1 && c.N <= largestSmallN && sievesMuch {
		return maxRunPartners
	}
	if c.hasTables {
		return withTables
	}
	return usual
}

// maxSharedKeysN is the largest board whose keys are kept for a whole count.
const maxSharedKeysN = 22

// wideStep is the distance between a shard's units from which few of them have the same lead.
const wideStep = 32

func methodFor(s *side) method {
	share := float64(s.probeQueens()+s.keyQueens()) / float64(s.class.N)
	columns := s.class.Side(s.keys.cols)
	m := method{tallies: share < matchShare, stemQueens: max(s.probeQueens()-tailQueens, 0)}

	least, widest := float64(leastKeys), narrowStrip
	if m.tallies {
		least = leastSetKeys * binomial(columns, s.keyQueens())
	} else if share >= sparseShare {
		least = leastSparseKeys
		if placements(s.keyQueens(), columns) <= maxWideKeys {
			widest = wideStrip
		}
	}
	if keysLeft(s.keyQueens(), m.stemQueens, columns) < least {
		m.stemQueens = max(m.stemQueens-1, 0)
	}
	m.stripPlaces = evenStrips(len(s.keySets.sets), min(widest, MaxPlaces>>s.keys.spill))
	return m
}

// evenStrips returns the width that cuts places into the fewest strips no wider than widest, all about alike.
func evenStrips(places, widest int) int {
	strips := roundUp(places, widest) / widest
	return roundUp(roundUp(places, strips)/strips, stripStep)
}

// placements estimates the number of ways to put queens on given rows of a lattice.
// Two of them share a diagonal about 1.5 times in as many tries as it has columns.
func placements(queens, columns int) float64 {
	ways := 1.0
	for earlier := range queens {
		ways *= float64(columns-earlier) * math.Exp(-1.5*float64(earlier)/float64(columns))
	}
	return ways
}

// keysLeft estimates the number of keys that a stem leaves. The stem's queens
// are central, so each shares a diagonal with a key's queen about 2.2 times in as many tries.
func keysLeft(keyQueens, stemQueens, columns int) float64 {
	return placements(keyQueens, columns) * math.Exp(-2.2*float64(keyQueens*stemQueens)/float64(max(columns, 1)))
}

// binomial is the number of ways to choose k things of n.
func binomial(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways *= float64(n-i) / float64(i+1)
	}
	return ways
}
