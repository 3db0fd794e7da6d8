package colourjoin

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Count returns the number of ways to place n queens on an n×n board so that
// none attacks another. It runs on the calling goroutine.
func Count(n int) (uint64, error) {
	return Rung.Solver().Count(n)
}

// Rung is this solver as the harness sees it. Its driver lists the placements of
// each lattice and joins them, with these kernels as its hot loops. Those that
// work on matrices are in matrix.go.
var Rung = join.Rung{Kernels: &join.Kernels{
	Lanes: 64 * maskWords, CellStep: 4,
	Sieve: sieve, SieveOctets: sieveOctets, Slice: slice, Combine: combine,
	Tally: tally, Drain: drain,
	Match: match, Record: record,
	Turn: turn, Dot: dot,
}}

// A mask has a bit for each of the 256 keys that are tested together.
type mask [maskWords]uint64

const maskWords = 4

// maskAt returns the mask of the table that starts at the given word.
func maskAt(table *join.Table, name uint16) *mask { return (*mask)(table[name:]) }

// sieve copies to dst the keys that leave all the diagonals of need open, and
// returns their number. The CPU cannot predict which keys those are, so each is
// stored, and the index grows only for those that stay.
func sieve(dst, keys []uint64, need uint64) int {
	kept := 0
	for _, key := range keys {
		dst[kept] = key
		kept += 1 - oneIfAny(need&^key)
	}
	return kept
}

// sieveOctets sieves keys for tallying. A byte of a mask must not mix keys with
// different columns, so it pads those of each place to a multiple of eight.
func sieveOctets(dst, keys []uint64, need uint64) int {
	kept, lastPlace := 0, uint64(0)
	for ; len(keys) >= join.OctetKeys; keys = keys[join.OctetKeys:] {
		// A new place starts a new octet.
		place := keys[0] >> join.PlaceShift
		kept += padding(kept) * oneIfAny(place^lastPlace)
		lastPlace = place
		kept += sieve(dst[kept:], keys[:join.OctetKeys], need)
		// Pad, in case this was the last of its place.
		*(*[join.OctetKeys]uint64)(dst[kept:]) = [join.OctetKeys]uint64{}
	}
	return kept + padding(kept)
}

// padding is the number of keys that the last octet lacks.
func padding(keys int) int { return -keys & (join.OctetKeys - 1) }

// oneIfAny is 1 if a word has any bit, and else 0. It compiles to a flag, not to a branch.
func oneIfAny(word uint64) int {
	if word != 0 {
		return 1
	}
	return 0
}

// slice turns keys into a mask for each diagonal. 64 keys are a square of bits, and its transpose has a word for each diagonal.
func slice(masks, keys []uint64) {
	for w := range maskWords {
		square := [64]uint64(keys[64*w:])
		transposeBits(&square)
		for diagonal, word := range square[:len(masks)/maskWords] {
			masks[diagonal*maskWords+w] = word
		}
	}
}

// transposeBits turns a square of bits over, by swapping ever smaller corners.
func transposeBits(square *[64]uint64) {
	low := uint64(1<<32 - 1) // the lower corner's bits in each word
	for size := 32; size > 0; size /= 2 {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			upper, lower := &square[i&63], &square[(i+size)&63]
			differ := (*upper>>(size&63) ^ *lower) & low
			*upper ^= differ << (size & 63)
			*lower ^= differ
		}
		low ^= low << (size / 2)
	}
}

// combine makes a new mask from the AND of each pair of masks.
func combine(dst, src []uint64, pairs []join.Pair) {
	for i, pair := range pairs {
		a, b, both := (*mask)(src[pair.A:]), (*mask)(src[pair.B:]), (*mask)(dst[i*maskWords:])
		both[0], both[1], both[2], both[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
	}
}

// tally counts the keys that fit each probe, a byte at a time. A probe names two
// masks in the table, A and B, one for each half of its tail. The sums run on from
// group to group, and the driver finds each row's share by subtracting the row before.
func tally(tile []uint64, table *join.Table, groups []join.Group) {
	var sums mask
	for i := range groups {
		first, second := &groups[i].Probes[0], &groups[i].Probes[1]
		out := (*mask)(tile[groups[i].Row:])
		for w := range sums {
			// A mask has four words. words[A] is word w of the mask A.
			words := (*[1 << 16]uint64)(table[w:])
			nibbles := countNibbles(words[first.A] & words[first.B])
			nibbles += countNibbles(words[second.A] & words[second.B])
			sums[w] += addNibbles(nibbles)
			out[w] = sums[w]
		}
	}
}

// match ANDs each probe's two masks, and lists in hits the words of the results that
// are not 0. Like sieve, it stores every word, and lets the index say which stay.
func match(words *join.Words, hits []uint16, table *join.Table, probes []join.Probe) int {
	// Masking with MatchWords-1 changes no index, but proves that it is in range.
	listed, count := (*[join.MatchWords]uint16)(hits), 0
	keep := func(index int, fits uint64) {
		words[index&(join.MatchWords-1)] = fits
		listed[count&(join.MatchWords-1)] = uint16(index)
		count += oneIfAny(fits)
	}
	for i, probe := range probes {
		a, b := maskAt(table, probe.A), maskAt(table, probe.B)
		keep(i*maskWords, a[0]&b[0])
		keep(i*maskWords+1, a[1]&b[1])
		keep(i*maskWords+2, a[2]&b[2])
		keep(i*maskWords+3, a[3]&b[3])
	}
	return count
}

// record adds 1 to a count for each 1 bit that match found. Most words have one
// such bit, but not predictably, so each round takes one bit of every word, and lists those that have more.
func record(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool {
	var seen uint16 // the OR of all counts
	for len(hits) > 0 {
		left := 0
		for _, hit := range hits {
			word := &words[hit&(join.MatchWords-1)]
			lane := int(hit%maskWords)*64 + bits.TrailingZeros64(*word)
			count := &matrix[probes[hit/maskWords].Start+uint32(keys[lane]>>join.PlaceShift)]
			*count++
			seen |= *count
			*word &= *word - 1
			hits[left] = hit
			left += oneIfAny(*word)
		}
		hits = hits[:left]
	}
	return seen <= join.MaxCell
}

// Go cannot count the 1 bits in each byte of a word, so these two functions do it.

// countNibbles replaces each half of a byte, or nibble, with its number of 1 bits.
// It adds neighbouring bits, and then neighbouring pairs.
func countNibbles(word uint64) uint64 {
	pairs := word - word>>1&0x5555555555555555
	return pairs&0x3333333333333333 + pairs>>2&0x3333333333333333
}

// addNibbles replaces each byte with the sum of its two nibbles.
func addNibbles(word uint64) uint64 {
	return word&0x0f0f0f0f0f0f0f0f + word>>4&0x0f0f0f0f0f0f0f0f
}
