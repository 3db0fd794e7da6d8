package join

import (
	"math"
	"runtime/debug"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A larger batch shares the sieving among more partners, and takes more memory.
// This file sizes the batches, and says what a board needs.

const (
	// maxRunPartners is the most partners in a run.
	maxRunPartners = 20
	// maxRunBytes is for the probes of a whole run, if they are to be kept from unit to unit.
	maxRunBytes = 200 << 20
	// probeBytes is what a probe takes, with its share of the recipes, and keyBytes what a lane does.
	probeBytes, keyBytes = 10, 8
)

// limitBatches shares out half of a worker's memory among the lanes and a batch. The rest
// is for the buffers of one strip, for garbage, and for row sets that need more than most.
func (c *class) limitBatches() {
	var lanes, probes, strips float64
	for _, s := range c.sides {
		lanes += keyBytes * placements(s.laneQueens(), c.Side(s.lanes.cols))
		probes += probeBytes * placements(s.probeQueens(), c.Side(s.probes.cols))
		strips += float64(s.probeSets * s.stride())
	}
	cellBytes := 2.0
	if c.N > unit.MaxN {
		cellBytes += 4 // most counts are carried
	}
	cells := cellBytes * (strips + float64(len(c.Columns[bycolour.Even])*len(c.Columns[bycolour.Odd])))
	room := float64(workerBytes(c.N))/2 - lanes
	c.keepsRun = maxRunPartners*probes <= maxRunBytes
	if c.N < firstLimitedN {
		room = math.Inf(1)
	}
	// Most row sets have half the estimated probes. For the others, storeBytes is the limit.
	c.batchSize = max(int(min(room/(probes/2+cells), float64(c.bestBatch()))), 1)
	for _, s := range c.sides {
		s.storeBytes = int(min(max(room, maxRunBytes), math.MaxInt32))
	}
}

// maxKeptBuffersN is the largest board on which a worker has room for the buffers of all classes.
const maxKeptBuffersN = 26

// fitBuffersTo gives up the large buffers when a large board's class changes.
// Each class fills other ones, and stays for the many units of a run.
func (w *worker) fitBuffersTo(c *class) {
	if c.N > maxKeptBuffersN && w.class != nil && w.class != c {
		w.probeLister.store, w.probeLister.stemLister = store{}, stemLister{}
		w.lanes, w.batches, w.counter.left = [2]laneList{}, nil, [maxSide][]uint64{}
		w.counter.counts = counts{}
		w.product = product{Kernels: w.counter.Kernels}
		w.job.keys, w.job.probes, w.probeLister.tailLister.probes = nil, nil, nil
		debug.FreeOSMemory()
	}
	w.class = c
}

// sharedBytes is an upper estimate of the lanes that all workers share.
func sharedBytes(n int) uint64 {
	const largest = 128 << 20
	if n > maxSharedLanesN {
		return 0
	}
	return largest >> (maxSharedLanesN - n) // each row more about doubles them
}

// firstLimitedN is the size from which a worker's memory limits its batches.
const firstLimitedN = 26

// workerBytes is an upper estimate of one worker's buffers. They too about double
// with each row, until smaller batches hold them to a limit.
func workerBytes(n int) uint64 {
	if n > unit.MaxN {
		return 4e9 >> (unit.MaxBigN - n)
	}
	return 1 << 30 >> max(firstLimitedN-n, 0)
}
