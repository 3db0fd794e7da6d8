package contracts

import (
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// This file checks the two kernels that share the tile.

// maxTileByte is the most that the groups of one row can add to a byte.
const maxTileByte = join.MaxRowGroups * join.GroupProbes * join.OctetKeys

func (c *checker) tally() {
	table := c.newTable()
	for _, groups := range edges(10 * join.MaxRowGroups) {
		for _, d := range []density{thin, dense, full} {
			c.tryTally(table, groups, d, 0)
		}
	}
	c.tryTally(table, 4*join.MaxRowGroups, dense, 1<<15-c.words)
}

// tryTally makes up groups for the rows of the tile from a given word on. Full
// masks come in the longest runs, so that their bytes reach maxTileByte.
func (c *checker) tryTally(table *join.Table, groupCount int, d density, firstWord int) {
	c.begin("%d groups of %s masks", groupCount, d.name)
	var groups []join.Group
	want, sums := make([]uint64, firstWord), make([]uint64, c.words)
	for left := groupCount; left > 0; {
		run := join.MaxRowGroups
		if d != full {
			run -= c.upTo(join.MaxRowGroups - 1)
		}
		for range min(run, left) {
			group := join.Group{Row: uint16(len(want))}
			for i := range group.Probes {
				probe := join.Pair{A: c.maskName(d), B: c.maskName(d)}
				group.Probes[i] = probe
				addByteCounts(sums, c.and(table[:], probe.A, probe.B))
			}
			groups = append(groups, group)
		}
		want = append(want, sums...)
		left -= run
	}
	tile := output(c, "tile", slices.Concat(want[:firstWord], junk[uint64](c, len(want)-firstWord)))
	groups = input(c, "groups", groups)
	c.call(func() { c.Tally(tile, table, groups) })
	compare("tile", tile, want)
}

// addByteCounts adds the number of bits in each byte of a mask, with carries from byte to byte.
func addByteCounts(sums, mask []uint64) {
	for w, word := range mask {
		for shift := 0; shift < 64; shift += 8 {
			sums[w] += uint64(bits.OnesCount8(uint8(word>>shift))) << shift
		}
	}
}

func (c *checker) drain() {
	octets := c.Lanes / join.OctetKeys
	// The highest place decides whether a route has many octets to a place, or many windows.
	window := max(c.Window.Places, 2)
	highests := []int{0, 3, window - 1, window, 3 * window, join.MaxPlaces - 1}
	for length := 1; length <= octets; length++ {
		for _, highest := range highests {
			c.tryDrain(1+c.upTo(3), c.ascending(length, highest), false)
		}
	}
	for _, rows := range edges(129)[1:] {
		c.tryDrain(rows, c.ascending(octets, window), false)
	}
	// The overflow falls on each place of a window in turn.
	for place := range 2 * window {
		c.tryDrain(1+c.upTo(3), []uint16{0, uint16(place)}, true)
		c.tryDrain(1+c.upTo(3), c.ascending(octets, place), true)
	}
}

func (c *checker) tryDrain(rows int, places []uint16, overflow bool) {
	c.begin("%d rows for the places %d", rows, places)
	starts := c.starts(rows, int(slices.Max(places))+1)
	added := additions{}
	var tile []uint64
	sums := make([]uint64, c.words)
	for _, start := range starts {
		for octet, place := range places {
			count := c.upTo(maxTileByte)
			sums[octet/8] += uint64(count) << (octet % 8 * 8)
			added[int(start)+int(place)] += count
		}
		tile = append(tile, sums...)
	}
	route := &join.Route{Passes: input(c, "passes", c.AppendPasses(nil, places)), Places: input(c, "places", places)}
	starts, tile = input(c, "starts", starts), input(c, "tile", tile)
	c.checkAdditions(added, join.MaxPlaces, overflow, func(matrix []uint16) bool {
		return c.Drain(matrix, starts, tile, route)
	})
}
