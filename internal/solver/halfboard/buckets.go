package halfboard

import (
	"math/bits"
	"slices"
)

// buckets holds keys in order of their highest bits, the diagonals that both halves use most.
type buckets struct {
	keys  []uint64
	start []uint32 // of each bucket, and one more for the end
}

func (b buckets) len() int { return int(b.start[len(b.start)-1] - b.start[0]) }

// Each bucket has several counters, called streams, which the keys take in turn.
// Neighbouring keys often share a bucket. With one counter, each key would
// have to wait until the key before it had stored that counter.
const (
	streamBits = 2
	streams    = 1 << streamBits
)

// A sorter is a counting sort and its buffers.
type sorter struct {
	buckets
	next    []uint32 // by bucket and stream
	padding int      // the capacity to keep beyond the last key
}

// resize returns buffer with a new length and some spare capacity, and without its contents.
func resize[T any](buffer []T, length, spare int) []T {
	return slices.Grow(buffer[:0], length+spare)[:length]
}

// sort puts keys into buckets. Of the given number of diagonals, the highest
// depth choose a key's bucket. The tied keys, whose mark is the bit above the
// diagonals, get buckets of their own.
func (s *sorter) sort(keys []uint64, diagonals, depth int) (untied, tied buckets) {
	count := 2 << depth
	s.keys = resize(s.keys, len(keys), s.padding)
	s.start, s.next = resize(s.start, count+1, 0), resize(s.next, count*streams, 0)
	clear(s.next)
	turn := streamBits - (diagonals - depth)
	tally(s.next, keys, turn)
	var sum uint32
	for i := range count {
		s.start[i] = sum
		counters := (*[streams]uint32)(s.next[i*streams:])
		for stream, n := range counters {
			counters[stream] = sum
			sum += n
		}
	}
	s.start[count] = sum
	scatter(s.keys, s.next, keys, turn)
	return buckets{s.keys, s.start[:count/2+1]}, buckets{s.keys, s.start[count/2:]}
}

// tally counts the keys of each bucket and stream. Rotating a key by turn brings its bucket's bits into place.
func tally(next []uint32, keys []uint64, turn int) {
	mask := uint64(len(next) - streams)
	add := func(key, stream uint64) { next[bits.RotateLeft64(key, turn)&mask+stream]++ }
	for ; len(keys) >= streams; keys = keys[streams:] {
		add(keys[0], 0)
		add(keys[1], 1)
		add(keys[2], 2)
		add(keys[3], 3)
	}
	for stream, key := range keys {
		add(key, uint64(stream))
	}
}

// scatter moves each key to the next place of its bucket and stream.
func scatter(sorted []uint64, next []uint32, keys []uint64, turn int) {
	mask := uint64(len(next) - streams)
	put := func(key, stream uint64) {
		counter := &next[bits.RotateLeft64(key, turn)&mask+stream]
		at := *counter
		*counter, sorted[at] = at+1, key
	}
	for ; len(keys) >= streams; keys = keys[streams:] {
		put(keys[0], 0)
		put(keys[1], 1)
		put(keys[2], 2)
		put(keys[3], 3)
	}
	for stream, key := range keys {
		put(key, uint64(stream))
	}
}
