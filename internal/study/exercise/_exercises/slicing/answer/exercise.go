package slicing

import "math/bits"

// An index holds some bottom halves by line: bit i%64 of users[line][i/64] is set if half i uses the line.
type index struct {
	size    int
	users   [64][]uint64
	clashes []uint64 // the same for the halves that use any line of the latest top half
}

func newIndex(bottoms []uint64) *index {
	words := (len(bottoms) + 63) / 64
	x := &index{size: len(bottoms), clashes: make([]uint64, words)}
	for line := range x.users {
		x.users[line] = make([]uint64, words)
	}
	for i, bottom := range bottoms {
		for ; bottom != 0; bottom &= bottom - 1 {
			x.users[bits.TrailingZeros64(bottom)][i/64] |= 1 << (i % 64)
		}
	}
	return x
}

// countFits counts the bottom halves that have no bit in common with top.
func (x *index) countFits(top uint64) (count int) {
	clashes := x.clashes
	clear(clashes)
	for ; top != 0; top &= top - 1 {
		users := x.users[bits.TrailingZeros64(top)][:len(clashes)]
		for word := range clashes {
			clashes[word] |= users[word]
		}
	}
	count = x.size
	for _, word := range clashes {
		count -= bits.OnesCount64(word)
	}
	return count
}
