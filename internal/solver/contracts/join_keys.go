package contracts

import (
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// This file checks the kernels that read keys.

const allDiagonals = 1<<join.PlaceShift - 1

// stayPercents are the chances that a key passes a sieve.
var stayPercents = []int{0, 15, 50, 90, 100}

func (c *checker) diagonal() uint64 { return 1 << c.random.IntN(join.PlaceShift) }

// need returns a few diagonals, as a stem holds them.
func (c *checker) need() (diagonals uint64) {
	for range 1 + c.upTo(7) {
		diagonals |= c.diagonal()
	}
	return diagonals
}

// key returns a key that stays with the given chance. One that does not lacks a single diagonal of need.
func (c *checker) key(place int, need uint64, stayPercent int) uint64 {
	key := uint64(place)<<join.PlaceShift | c.random.Uint64()&allDiagonals | need
	if c.random.IntN(100) < stayPercent {
		return key
	}
	for key&need == need {
		key &^= c.diagonal()
	}
	return key
}

func staying(keys []uint64, need uint64) (kept []uint64) {
	for _, key := range keys {
		if key&need == need {
			kept = append(kept, key)
		}
	}
	return kept
}

func padded(keys []uint64) []uint64 {
	for len(keys)%join.OctetKeys != 0 {
		keys = append(keys, 0)
	}
	return keys
}

func (c *checker) sieve() {
	for _, length := range edges(300) {
		for _, percent := range stayPercents {
			need := c.need()
			keys := list(length, func() uint64 { return c.key(c.upTo(join.MaxPlaces-1), need, percent) })
			c.trySieve(c.Sieve, keys, need, staying(keys, need))
		}
	}
}

func (c *checker) sieveOctets() {
	for _, places := range edges(33) {
		for _, percent := range stayPercents {
			need := c.need()
			var keys, want []uint64
			for _, place := range slices.Compact(c.ascending(places, join.MaxPlaces-1)) {
				ofPlace := list(1+c.upTo(3*join.OctetKeys), func() uint64 { return c.key(int(place), need, percent) })
				keys = padded(append(keys, ofPlace...))
				want = padded(append(want, staying(ofPlace, need)...))
			}
			c.trySieve(c.SieveOctets, keys, need, want)
		}
	}
}

// ascending returns places from 0 to highest, in order and perhaps with repeats.
func (c *checker) ascending(length, highest int) []uint16 {
	places := list(length, func() uint16 { return uint16(c.upTo(highest)) })
	slices.Sort(places)
	return places
}

func (c *checker) trySieve(sieve join.SieveKernel, keys []uint64, need uint64, want []uint64) {
	c.begin("%d keys that need %#x", len(keys), need)
	before := junk[uint64](c, len(keys)+join.SpareKeys)
	dst, keys := output(c, "dst", before), input(c, "keys", keys)
	var kept int
	c.call(func() { kept = sieve(dst, keys, need) })
	returned(kept, len(want))
	end := kept + join.SpareKeys
	compare("dst", dst[:kept], want)
	compare("what follows the spare keys", dst[end:], before[end:])
}

func (c *checker) slice() {
	for masks := 8; masks <= 56; masks += 8 {
		for _, d := range densities {
			c.begin("%d masks of %s keys", masks, d.name)
			keys := list(c.Lanes, func() uint64 { return c.word(d) })
			want := make([]uint64, masks*c.words)
			for diagonal := range masks {
				for lane, key := range keys {
					want[diagonal*c.words+lane/64] |= key >> diagonal & 1 << (lane % 64)
				}
			}
			got := output(c, "masks", junk[uint64](c, len(want)))
			keys = input(c, "keys", keys)
			c.call(func() { c.Slice(got, keys) })
			compare("masks", got, want)
		}
	}
}
