package contracts

import (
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
func (c *checker) matches(results []uint64, probes []join.Probe, places []uint16) additions {
	added := additions{}
	for i, word := range results {
		for ; word != 0; word &= word - 1 {
			lane := i%c.words*64 + bits.TrailingZeros64(word)
			added[int(probes[i/c.words].Start)+int(places[lane])]++
		}
	}
	return added
}

func (c *checker) match() {
	table := c.newTable()
	for _, length := range edges(join.MatchWords / c.words) {
		for _, d := range densities {
			c.begin("%d probes of %s masks", length, d.name)
			c.matchOnce(table, c.probes(length, d, 1))
		}
	}
}

func (c *checker) matchOnce(table *join.Table, probes []join.Probe) {
	results := c.results(table, probes)
	wantHits, wantWords := indicesOfNonZero(results), junk[uint64](c, join.MatchWords)
	words := output(c, "words", wantWords)
	copy(wantWords, results)
	hits := output(c, "hits", junk[uint16](c, join.MatchWords+c.SpareHits))
	probes = input(c, "probes", probes)
	var count int
	c.call(func() { count = c.Match((*join.Words)(words), hits, table, probes) })
	returned(count, len(wantHits))
	compare("words", words, wantWords)
	compare("hits", hits[:count], wantHits)
}

// record tries lists of probes of many lengths, and the largest gains of one cell.
func (c *checker) record() {
	table, mostProbes := c.newTable(), join.MatchWords/c.words
	try := func(length int, d density, overflow bool) {
		c.begin("%d probes of %s masks", length, d.name)
		highest := c.upTo(join.MaxPlaces - 1)
		c.recordOnce(table, c.probes(length, d, highest+1), c.ascending(c.Lanes, highest), overflow)
	}
	for _, length := range edges(mostProbes) {
		try(length, sparse, false)
		try(length, thin, false)
		try(length, thin, true)
	}
	for _, d := range densities {
		try(1, d, false)
		try(2, d, true)
	}
	c.begin("the most that the driver adds to one cell")
	probe := join.Probe{Pair: join.Pair{A: c.maskName(full), B: c.maskName(full)}}
	c.recordOnce(table, slices.Repeat([]join.Probe{probe}, join.MaxGain/c.Lanes), make([]uint16, c.Lanes), false)
	// One cell gains a multiple of 1<<16, which leaves no trace in its final count.
	c.begin("the most probes, all with full masks and one cell")
	c.recordOnce(table, slices.Repeat([]join.Probe{probe}, mostProbes), make([]uint16, c.Lanes), false)
}

func (c *checker) recordOnce(table *join.Table, probes []join.Probe, places []uint16, overflow bool) {
	results := c.results(table, probes)
	added := c.matches(results, probes, places)
	var keys []uint64
	for _, place := range places {
		keys = append(keys, uint64(place)<<join.PlaceShift|c.random.Uint64()&allDiagonals)
	}
	words := output(c, "words", slices.Concat(results, junk[uint64](c, join.MatchWords-len(results))))
	listed := indicesOfNonZero(results)
	hits := output(c, "hits", slices.Concat(listed, junk[uint16](c, c.SpareHits)))[:len(listed)]
	probes, keys = input(c, "probes", probes), input(c, "keys", keys)
	c.checkAdditions(added, 0, overflow, func(matrix []uint16) bool {
		return c.Record(matrix, (*join.Words)(words), hits, probes, keys)
	})
}
