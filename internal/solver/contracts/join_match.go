package contracts

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// This file checks the kernels that take probes one by one.

// probes makes up probes for a strip with the given number of places. Now and then one meets a full mask.
func (c *checker) probes(length int, d density, places int) []join.Probe {
	var probes []join.Probe
	for _, start := range c.starts(length, places) {
		pair := join.Pair{A: c.maskName(d), B: c.maskName(d)}
		if c.random.IntN(8) == 0 {
			pair.B = c.maskName(full)
		}
		probes = append(probes, join.Probe{Pair: pair, Start: start})
	}
	return probes
}

// results returns the AND of each probe's masks, one after another.
func (c *checker) results(table *join.Table, probes []join.Probe) (words []uint64) {
	for _, probe := range probes {
		words = append(words, c.and(table[:], probe.A, probe.B)...)
	}
	return words
}

func indicesOfNonZero(words []uint64) (hits []uint16) {
	for i, word := range words {
		if word != 0 {
			hits = append(hits, uint16(i))
		}
	}
	return hits
}

// matches returns what the bits of the probes' results add to the matrix.
func (c *checker) matches(results []uint64, probes []join.Probe, placeOf func(lane int) int) additions {
	added := additions{}
	for i, word := range results {
		for ; word != 0; word &= word - 1 {
			lane := i%c.words*64 + bits.TrailingZeros64(word)
			added[int(probes[i/c.words].Start)+placeOf(lane)]++
		}
	}
	return added
}

func (c *checker) match() {
	table := c.newTable()
	for _, length := range edges(join.MatchWords / c.words) {
		for _, d := range densities {
			c.try(fmt.Sprintf("%d probes of %s masks", length, d.name), func() error {
				return c.matchOnce(table, c.probes(length, d, 1))
			})
		}
	}
}

func (c *checker) matchOnce(table *join.Table, probes []join.Probe) error {
	results := c.results(table, probes)
	wantHits, wantWords := indicesOfNonZero(results), junk[uint64](c, join.MatchWords)
	words := output(c, "words", wantWords)
	copy(wantWords, results)
	hits := output(c, "hits", junk[uint16](c, join.MatchWords+c.SpareHits))
	probes = input(c, "probes", probes)
	var count int
	if err := c.call(func() { count = c.Match((*join.Words)(words), hits, table, probes) }); err != nil {
		return err
	}
	if count != len(wantHits) {
		return fmt.Errorf("it returns %d, want %d", count, len(wantHits))
	}
	return cmp.Or(compare("words", words, wantWords), compare("hits", hits[:count], wantHits))
}

// eachProbeList tries a kernel that adds matches to a matrix, on multiples of step probes and with at most the given places.
func (c *checker) eachProbeList(step, mostProbes, mostPlaces int, once func(probes []join.Probe, places []uint16, overflow bool) error) {
	try := func(steps int, d density, overflow bool) {
		c.try(fmt.Sprintf("%d probes of %s masks", steps*step, d.name), func() error {
			highest := c.upTo(mostPlaces - 1)
			return once(c.probes(steps*step, d, highest+1), c.ascending(c.Lanes, highest), overflow)
		})
	}
	for _, steps := range edges(mostProbes / step) {
		try(steps, sparse, false)
		try(steps, thin, false)
		try(steps, thin, true)
	}
	for _, d := range densities {
		try(1, d, false)
		try(2, d, true)
	}
	c.try("the most that the driver adds to one cell", func() error {
		probe := join.Probe{Pair: join.Pair{A: c.maskName(full), B: c.maskName(full)}}
		return once(slices.Repeat([]join.Probe{probe}, join.MaxGain/c.Lanes), make([]uint16, c.Lanes), false)
	})
	// One cell gains a multiple of 1<<16, which leaves no trace in its final count.
	c.try("the most probes, all with full masks and one cell", func() error {
		probe := join.Probe{Pair: join.Pair{A: c.maskName(full), B: c.maskName(full)}}
		return once(slices.Repeat([]join.Probe{probe}, mostProbes), make([]uint16, c.Lanes), false)
	})
}

func (c *checker) record() {
	table := c.newTable()
	c.eachProbeList(1, join.MatchWords/c.words, join.MaxPlaces, func(probes []join.Probe, places []uint16, overflow bool) error {
		results := c.results(table, probes)
		added := c.matches(results, probes, func(lane int) int { return int(places[lane]) })
		var keys []uint64
		for _, place := range places {
			keys = append(keys, uint64(place)<<join.PlaceShift|c.random.Uint64()&allDiagonals)
		}
		words := output(c, "words", slices.Concat(results, junk[uint64](c, join.MatchWords-len(results))))
		listed := indicesOfNonZero(results)
		hits := output(c, "hits", slices.Concat(listed, junk[uint16](c, c.SpareHits)))[:len(listed)]
		probes, keys = input(c, "probes", probes), input(c, "keys", keys)
		return c.checkAdditions(added, 0, overflow, func(matrix []uint16) bool {
			return c.Record(matrix, (*join.Words)(words), hits, probes, keys)
		})
	})
}
