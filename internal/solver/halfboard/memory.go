package halfboard

// The figures here are peaks of resident memory, measured and rounded up. They
// include the old buffers that wait for the garbage collector as a list grows.

const mebibyte = 1 << 20

// sharedBytes is the memory of a board's quadrant tables, or of its lists of units and shares where it has none.
func sharedBytes(n int) uint64 {
	switch side := n / 2; {
	case side < maxTabledSide-1:
		return 0
	case side == maxTabledSide:
		return 192 * mebibyte
	}
	return 64 * mebibyte
}

// workerBytes is the memory of one worker's lists of keys. They double with each size until they are cut into chunks.
func workerBytes(n int) uint64 {
	const chunkedFromN, chunkedBytes = 25, 768 * mebibyte
	return chunkedBytes >> max(chunkedFromN-n, 0)
}
