package join

import (
	"math"
	"runtime/debug"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A larger batch shares the sieving among more partners, and takes more memory.
// This file sizes the groups and the passes, and says what a board needs.

const (
	// maxRunPartners is the most partners in a run.
	maxRunPartners = 20
	// maxRunBytes is for the probes of a whole run, if they are to be kept from unit
	// to unit, and maxPathBytes for those of a run at all positions of a path.
	maxRunBytes, maxPathBytes = 200 << 20, 400 << 20
	// maxPassBytes is for the probes of one pass.
	maxPassBytes = 300 << 20
	// probeBytes is what a probe takes, with its share of the recipes, and keyBytes what a key does.
	probeBytes, keyBytes = 10, 8
	// pathListings is about how many times a path lists each colour's probes.
	pathListings = 6
)

// partnerBytes estimates the memory of one partner's probes.
func (s *side) partnerBytes() float64 {
	return probeBytes * placements(s.probeQueens(), s.class.Side(s.probes.cols))
}

// limitBatches gives the tables of a group what the keys leave of half a worker's memory. The
// rest is for the probes and the buffers of one strip, for garbage, and for row sets that need more than most.
func (c *class) limitBatches() {
	var keys, probes, tables float64
	for _, s := range c.sides {
		keys += keyBytes * placements(s.keyQueens(), c.Side(s.keys.cols))
		probes += s.partnerBytes()
		s.batchSize, s.passBytes = c.bestBatch(), math.Inf(1)
		if c.hasTables {
			tables += 2 * float64(s.layout.cells())
		}
	}
	c.keepsRun, c.groupSize = maxRunPartners*probes <= maxRunBytes, maxRunPartners
	if c.SharesShapes() {
		c.keepsRun = maxRunPartners*pathListings*probes <= maxPathBytes
		for _, s := range c.sides {
			s.filesByRank = c.keepsRun && !s.tallies
		}
	}
	if c.N < firstLimitedN {
		return
	}
	room := max(float64(workerBytes(c.Board))/2-keys, maxPassBytes)
	c.groupSize = max(int(min(room/tables, maxRunPartners)), 1)
	for _, s := range c.sides {
		s.passBytes = maxPassBytes
	}
}

// passes is the number of shares into which a batch's stems are cut, so that the probes of each fit the store.
func (w *worker) passes(b batch) int {
	return 1 + int(float64(b.listed.size())*b.side.partnerBytes()/b.side.passBytes)
}

// maxKeptBuffersN is the largest board on which a worker has room for the buffers of all classes.
const maxKeptBuffersN = 26

// fitBuffersTo gives up the large buffers when a large board's class changes.
// Each class fills other ones, and stays for the many units of a run.
func (w *worker) fitBuffersTo(c *class) {
	if c.N > maxKeptBuffersN && w.class != nil && w.class != c {
		w.probeLister.store, w.probeLister.stemLister = store{}, stemLister{}
		w.keys, w.counter.left, w.counter.counts = [2]keyList{}, [maxSide][]uint64{}, counts{}
		w.tables, w.keeping = tableProduct{Kernels: w.counter.Kernels, sum: &w.sum}, false
		w.job.keys, w.job.probes, w.probeLister.tailLister.probes = nil, nil, nil
		clear(w.kept)
		debug.FreeOSMemory()
	}
	w.class = c
}

// sharedBytes is an upper estimate of the keys that all workers share.
func sharedBytes(n int) uint64 {
	const largest = 256 << 20
	if n > maxSharedKeysN {
		return 0
	}
	return largest >> (maxSharedKeysN - n) // each row more about doubles them
}

// firstLimitedN is the size from which a worker's memory limits its batches.
const firstLimitedN = 26

// workerBytes is an upper estimate of one worker's buffers. They too about double
// with each row, until smaller batches hold them to a limit.
func workerBytes(b *bycolour.Board) uint64 {
	n := b.N
	if n > unit.MaxN {
		return 4e9 >> (unit.MaxBigN - n)
	}
	if b.SharesShapes() {
		return 1 << 30 >> max(firstLimitedN-2-n, 0) // it keeps more probes, and all counts
	}
	return 1 << 30 >> max(firstLimitedN-n, 0)
}
