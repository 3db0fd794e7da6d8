package verify

import (
	"context"
	"slices"
	"strings"
)

// This file restates what the scheme unit.Shapes changes on an even board: the ranks, and the
// row sets of a unit. The reference still searches each of those by itself, and shares no count.

// A path is a lead at position 0, and the positions from first to last.
type path struct {
	lead        string
	first, last int
}

func shapeUnits(ctx context.Context, n int) []referenceUnit {
	return newChequer(n, n%2 == 0).units(ctx)
}

// shapePiece is like colourPiece. On an even board it adds the row set's images at positions -1 and 1, with the same columns.
func shapePiece(ctx context.Context, solution []int) (count uint64, counted bool) {
	return newChequer(len(solution), len(solution)%2 == 0).piece(ctx, solution)
}

// moved returns a pattern at a position. Line i goes to i+position if that is even,
// and else to n-1-position-i. A line that leaves the board comes back on the other side.
func (c chequer) moved(parity int, pattern string, position int) string {
	if position == 0 {
		return pattern
	}
	lines := c.white(parity, pattern)
	for i, line := range lines {
		if position%2 == 0 {
			line += position
		} else {
			line = c.n - 1 - position - line
		}
		lines[i] = (line%c.n + c.n) % c.n
	}
	return c.pattern(parity, lines)
}

// fromLastLine spells a pattern in the order of its lines, the last first.
func (c chequer) fromLastLine(parity int, pattern string) string {
	spelled := make([]byte, len(pattern))
	for i, line := range c.lines[parity] {
		spelled[len(pattern)-1-line/2] = pattern[i]
	}
	return string(spelled)
}

// bracelet is the least spelling of a pattern or its image, from any line on and in either direction.
func (c chequer) bracelet(parity int, pattern string) string {
	least := strings.Repeat("1", len(pattern))
	for _, each := range []string{pattern, c.image(parity, pattern)} {
		twice := []byte(strings.Repeat(c.fromLastLine(parity, each), 2))
		for range 2 {
			for from := range len(pattern) {
				least = min(least, string(twice[from:from+len(pattern)]))
			}
			slices.Reverse(twice)
		}
	}
	return least
}

// paths returns the paths of all leads with some number of queens, in order of rank.
func (c chequer) paths(queens int) (paths []path) {
	leads := c.patterns(odd, queens)
	slices.SortFunc(leads, func(a, b string) int { return strings.Compare(c.fromLastLine(odd, a), c.fromLastLine(odd, b)) })
	for _, lead := range leads {
		if c.fromLastLine(odd, lead) != c.bracelet(odd, lead) {
			continue
		}
		// Take the positions from -1 up, and then from -2 down, until a lead or its image comes again.
		var met []string
		reach := func(position, step int) int {
			for ; !slices.Contains(met, c.moved(odd, lead, position)); position += step {
				met = append(met, c.moved(odd, lead, position), c.image(odd, c.moved(odd, lead, position)))
			}
			return position - step
		}
		end := reach(-1, 1)
		for first := reach(-2, -1); first <= end; {
			last := c.pathEnd(lead, first, end)
			// Position 0 becomes the even one nearest to half a step before the middle, or the later of two.
			zero := first - first%2 - 2
			for 2*zero < first+last-2 {
				zero += 2
			}
			paths = append(paths, path{c.moved(odd, lead, zero), first - zero, last - zero})
			first = last + 1
		}
	}
	return paths
}

// pathEnd returns the last of up to eight positions. If some are left over, it is an even one: the
// latest at which the last row is white, unless there is none or the colours have as many queens.
func (c chequer) pathEnd(lead string, first, end int) int {
	if end-first < 8 {
		return end
	}
	var evens, whites []int
	for last := first + 1; last < first+8; last++ {
		if last%2 != 0 {
			continue
		}
		evens = append(evens, last)
		if slices.Contains(c.white(odd, c.moved(odd, lead, last)), c.n-1) && c.image(odd, lead) == lead {
			whites = append(whites, last)
		}
	}
	if whites != nil {
		return slices.Max(whites)
	}
	return slices.Max(evens)
}

// pathsOfRun returns the paths that a run takes. Position 1 makes another run of
// it, or the same. Of two, the later takes none, and the earlier each path both ways.
func (c chequer) pathsOfRun(paths []path, run []string) (taken []path) {
	order := strings.Compare(c.innerRows(run[0]), c.innerRows(c.moved(even, run[0], 1)))
	for _, p := range paths {
		if order <= 0 {
			taken = append(taken, p)
		}
		if order < 0 {
			taken = append(taken, path{c.moved(odd, p.lead, 1), 1 - p.last, 1 - p.first})
		}
	}
	return taken
}
