package join

import (
	"runtime/debug"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A larger batch shares the sieving among more partners, and takes more memory.
// This file sizes the batches, and says what a board needs.

const (
	// maxStoreBytes is for the partners' placements, and maxWhiteBytes for their matrices of white counts.
	maxStoreBytes, maxWhiteBytes = 200 << 20, 128 << 20
	// maxRunPartners is the most partners in a run.
	maxRunPartners = 20
	// probeBytes is what a partner's placement takes, with its share of the recipes.
	probeBytes = 10
	// cellBytes is the size of a count in a Matrix.
	cellBytes = 2
)

// batchLimits returns the most partners in a batch, and whether the store has room for a whole run.
func batchLimits(c *class) (size int, keepsRun bool) {
	var storeBytes float64
	for _, s := range c.sides {
		storeBytes += probeBytes * placements(s.probeQueens(), c.Side(s.probes.cols))
	}
	whiteBytes := float64(cellBytes * len(c.Columns[bycolour.Even]) * len(c.Columns[bycolour.Odd]))
	size = int(min(maxStoreBytes/storeBytes, maxWhiteBytes/whiteBytes, maxRunPartners))
	return max(size, 1), maxRunPartners*storeBytes <= maxStoreBytes
}

// maxKeptBuffersN is the largest board on which a worker has room for the buffers of all classes.
const maxKeptBuffersN = 26

// fitBuffersTo gives up the large buffers when a large board's class changes.
// Each class fills other ones, and stays for the many units of a run.
func (w *worker) fitBuffersTo(c *class) {
	if c.N > maxKeptBuffersN && w.class != nil && w.class != c {
		w.store, w.lanes, w.batches, w.siever = store{}, [2]laneList{}, nil, siever{}
		w.tallier.counts, w.matcher.counts, w.wideWorker = nil, nil, nil
		w.product = product{Kernels: w.Kernels}
		w.job.programs = nil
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

// workerBytes is an upper estimate of one worker's buffers. They too about double
// with each row, until smaller batches hold them to a limit.
func workerBytes(n int) uint64 {
	const limitedFromN, limit = 26, 1 << 30
	return limit >> max(limitedFromN-n, 0)
}
