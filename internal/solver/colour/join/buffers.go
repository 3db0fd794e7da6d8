package join

import "runtime/debug"

func roundUp(x, step int) int { return (x + step - 1) / step * step }

// oneIf is 1 or 0. It compiles to a flag, not to a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// countBelow returns how many of some ascending values are below a limit. It is a
// binary search whose steps are arithmetic, because no CPU could predict them as branches.
func countBelow(values []uint32, limit int) (below int) {
	if len(values) == 0 || int(values[len(values)-1]) < limit {
		return len(values)
	}
	for left := len(values); left > 0; left /= 2 {
		isBelow := (int(values[below+left/2]) - limit) >> 31 // all ones, or 0
		below += (left - left/2) & isBelow
	}
	return below
}

// countFrom returns how many of some descending values are not below a limit, in the same way.
func countFrom(values []uint32, limit int) (from int) {
	if len(values) == 0 || int(values[0]) < limit {
		return 0
	}
	for left := len(values); left > 0; left /= 2 {
		isBelow := (int(values[from+left/2]) - limit) >> 31
		from += (left - left/2) &^ isBelow
	}
	return from
}

// resize returns a buffer of the given length and any content. It grows with
// room to spare, so that a worker soon stops allocating.
func resize[T any](buffer []T, length int) []T {
	if length > cap(buffer) {
		return make([]T, length, length+length/4)
	}
	return buffer[:length]
}

// largeBuffer is the length from which an outgrown buffer is too large to wait for the collector.
const largeBuffer = 1 << 22

// resizeLarge resizes a buffer that may take hundreds of megabytes. It gives the old memory back before it takes more.
func resizeLarge[T any](buffer *[]T, length int) {
	if room := cap(*buffer); length > room && room >= largeBuffer {
		*buffer = nil
		debug.FreeOSMemory()
	}
	*buffer = resize(*buffer, length)
}

// An arena hands out slices that are all given back at once. Unlike a slice
// that grows, it leaves no garbage, which would double a large board's memory.
type arena[T any] struct {
	chunks [][]T
	used   int // the chunks before this one are full
}

// Chunks double in length from the least to the most, unless one slice needs more.
const leastChunk, mostChunk = 1 << 10, 1 << 20

// take returns a slice of the given length and any content.
func (a *arena[T]) take(length int) []T {
	for a.used < len(a.chunks) && len(a.chunks[a.used])+length > cap(a.chunks[a.used]) {
		a.used++
	}
	if a.used == len(a.chunks) {
		size := min(leastChunk<<min(a.used, 16), mostChunk)
		a.chunks = append(a.chunks, make([]T, 0, max(size, length+length/2)))
	}
	from := len(a.chunks[a.used])
	a.chunks[a.used] = a.chunks[a.used][:from+length]
	return a.chunks[a.used][from : from+length : from+length]
}

// clone returns a copy of items in the arena.
func (a *arena[T]) clone(items []T) []T {
	kept := a.take(len(items))
	copy(kept, items)
	return kept
}

// reset takes back every slice.
func (a *arena[T]) reset() {
	for i := range a.chunks {
		a.chunks[i] = a.chunks[i][:0]
	}
	a.used = 0
}
