package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// This file restates the scheme unit.Colours for the reference. It knows nothing
// of lattices or joins: it searches each colour square by square.
//
// A square is white if its row plus its column is even. A pattern says which
// rows, or columns, of one parity have their queen on a white square. It is a
// string of 0 and 1 from the centre outwards, so that patterns sort as the scheme does.

// The parities of rows and columns, counting from 0.
const even, odd = 0, 1

// A chequer is a board size, and the rows or columns of each parity in the order of a pattern.
type chequer struct {
	n     int
	lines [2][]int
	// shapes says that the rules of shapes.go hold.
	shapes bool
}

func newChequer(n int, shapes bool) chequer {
	c := chequer{n: n, shapes: shapes}
	for fromEdge := range (n + 1) / 2 {
		for _, line := range slices.Compact([]int{fromEdge, n - 1 - fromEdge}) {
			c.lines[line%2] = slices.Insert(c.lines[line%2], 0, line)
		}
	}
	return c
}

// pattern spells those of the white lines that have the given parity.
func (c chequer) pattern(parity int, white []int) (pattern string) {
	for _, line := range c.lines[parity] {
		pattern += digit(slices.Contains(white, line))
	}
	return pattern
}

// white returns the lines that a pattern marks.
func (c chequer) white(parity int, pattern string) (lines []int) {
	for i, line := range c.lines[parity] {
		if pattern[i] == '1' {
			lines = append(lines, line)
		}
	}
	return lines
}

// patterns returns, in order, all that mark the given number of lines.
func (c chequer) patterns(parity, queens int) []string {
	all := []string{""}
	for range c.lines[parity] {
		var longer []string
		for _, pattern := range all {
			longer = append(longer, pattern+"0", pattern+"1")
		}
		all = longer
	}
	return slices.DeleteFunc(all, func(pattern string) bool { return strings.Count(pattern, "1") != queens })
}

// image returns the other pattern that a symmetry can make of one, without changing the number of white queens.
func (c chequer) image(parity int, pattern string) string {
	if c.n%2 == 1 {
		var mirrored []int
		for _, line := range c.white(parity, pattern) {
			mirrored = append(mirrored, c.n-1-line)
		}
		return c.pattern(parity, mirrored)
	}
	if strings.Count(pattern, "1") == strings.Count(pattern, "0") {
		return complement(pattern)
	}
	return pattern
}

func (c chequer) rank(parity int, pattern string) string {
	if c.shapes {
		return c.bracelet(parity, pattern)
	}
	return min(pattern, c.image(parity, pattern))
}

// ifBelow is the weight of a choice between two mirror images: 2 for the lesser, 1 for a tie, and 0 for the greater.
func ifBelow(a, b string) uint64 { return uint64(1 + strings.Compare(b, a)) }

// rowWeight is the rule for the rows: the odd ones are the lead, and the even ones its partner.
func (c chequer) rowWeight(lead, partner string) uint64 {
	if c.n%2 == 1 {
		return ifBelow(lead, c.image(odd, lead))
	}
	if !c.shapes && lead != c.rank(odd, lead) || strings.Count(lead, "1") < strings.Count(lead, "0") {
		return 0
	}
	return 2 * ifBelow(c.rank(even, partner), c.rank(odd, lead))
}

// cellWeight is the rule for the columns.
func (c chequer) cellWeight(lead, evenColumns, oddColumns string) uint64 {
	if c.n%2 == 1 {
		return ifBelow(evenColumns, c.image(even, evenColumns)) * ifBelow(c.rank(odd, oddColumns), lead)
	}
	return ifBelow(max(c.rank(even, evenColumns), c.rank(odd, oddColumns)), c.rank(odd, lead))
}

// innerRows is a partner without its six outermost rows.
func (c chequer) innerRows(partner string) string { return partner[:max(len(partner)-6, 0)] }

// runs returns the partners with some number of queens, in groups that have the same inner rows.
func (c chequer) runs(queens int) (runs [][]string) {
	last := ""
	for i, partner := range c.patterns(even, queens) {
		if i == 0 || c.innerRows(partner) != c.innerRows(last) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], partner)
		last = partner
	}
	return runs
}

func colourUnits(ctx context.Context, n int) []referenceUnit { return newChequer(n, false).units(ctx) }

func (c chequer) units(ctx context.Context) []referenceUnit {
	var byRun [][]referenceUnit
	for queens := 1; queens <= len(c.lines[even]); queens++ {
		var paths []path
		if c.shapes {
			paths = c.paths(queens)
		} else {
			for _, lead := range c.patterns(odd, queens-c.n%2) {
				paths = append(paths, path{lead: lead})
			}
		}
		for _, run := range c.runs(queens) {
			if ctx.Err() != nil {
				return nil
			}
			var units []referenceUnit
			taken := paths
			if c.shapes {
				taken = c.pathsOfRun(paths, run)
			}
			for _, p := range taken {
				if slices.ContainsFunc(run, func(partner string) bool { return c.rowWeight(p.lead, partner) > 0 }) {
					units = append(units, c.unit(ctx, p, run))
				}
			}
			if units != nil {
				byRun = append(byRun, units)
			}
		}
	}
	// The scheme strides through the runs, and keeps the units of each together.
	const stride = 2654435761
	var units []referenceUnit
	for i := range byRun {
		units = append(units, byRun[uint64(i)*stride%uint64(len(byRun))]...)
	}
	return units
}

func (c chequer) unit(ctx context.Context, p path, run []string) referenceUnit {
	rows := func(parity int, pattern string) string {
		return columnsText(slices.Sorted(slices.Values(c.white(parity, pattern))))
	}
	label := fmt.Sprintf("white queens in rows %s, and in rows %s or the rest of that run", rows(odd, p.lead), rows(even, run[0]))
	if c.shapes {
		label += fmt.Sprintf(", at positions %d to %d", p.first, p.last)
	}
	return referenceUnit{label, sync.OnceValue(func() (count uint64) {
		all := anyColumn(c.n, 1)[0]
		weights := map[int]uint64{} // a cache, by the code of the white columns
		for _, partner := range run {
			rowWeight := c.rowWeight(p.lead, partner)
			for position := p.first; position <= p.last && rowWeight > 0; position++ {
				for code, solutions := range c.solutionsByColumns(ctx, c.whiteRows(p.lead, partner, position), all, all) {
					if _, known := weights[code]; !known {
						columns := decode(code)
						weights[code] = c.cellWeight(p.lead, c.pattern(even, columns), c.pattern(odd, columns))
					}
					count += rowWeight * weights[code] * solutions
				}
			}
		}
		return count
	})}
}

// whiteRows returns the rows of a lead and a partner at a position.
func (c chequer) whiteRows(lead, partner string, position int) []int {
	return append(c.white(odd, c.moved(odd, lead, position)), c.white(even, c.moved(even, partner, position))...)
}

// colourPiece counts the solutions whose white queens have the same rows and the same columns as in the given one.
func colourPiece(ctx context.Context, solution []int) (count uint64, counted bool) {
	return newChequer(len(solution), false).piece(ctx, solution)
}

func (c chequer) piece(ctx context.Context, solution []int) (count uint64, counted bool) {
	var whiteRows, whiteColumns, blackColumns []int
	for row, col := range solution {
		if (row+col)%2 == 0 {
			whiteRows, whiteColumns = append(whiteRows, row), append(whiteColumns, col)
		} else {
			blackColumns = append(blackColumns, col)
		}
	}
	lead, partner := c.pattern(odd, whiteRows), c.pattern(even, whiteRows)
	weight := c.rowWeight(lead, partner)
	weight *= c.cellWeight(lead, c.pattern(even, whiteColumns), c.pattern(odd, whiteColumns))
	if weight == 0 {
		return 0, false
	}
	positions := []int{0}
	if c.shapes {
		positions = []int{-1, 0, 1}
	}
	for _, position := range positions {
		for _, solutions := range c.solutionsByColumns(ctx, c.whiteRows(lead, partner, position), whiteColumns, blackColumns) {
			count += weight * solutions
		}
	}
	return count, true
}

// solutionsByColumns counts the solutions whose white queens have the given rows,
// by the code of their columns. Each colour may use only the columns given for it.
func (c chequer) solutionsByColumns(ctx context.Context, whiteRows, whiteColumns, blackColumns []int) map[int]uint64 {
	var white, black []rowChoices
	for _, row := range c.fromCentre() {
		if slices.Contains(whiteRows, row) {
			white = append(white, rowChoices{row, withParity(whiteColumns, row%2)})
		} else {
			black = append(black, rowChoices{row, withParity(blackColumns, 1-row%2)})
		}
	}
	whiteWays, blackWays := map[int]uint64{}, map[int]uint64{}
	newBoard(c.n, nil).until(ctx).countByColumns(white, 0, whiteWays)
	newBoard(c.n, nil).until(ctx).countByColumns(black, 0, blackWays)
	if ctx.Err() != nil {
		return nil
	}
	// Queens on different colours share no diagonal, so any two placements with opposite columns make a solution.
	allColumns := 1<<c.n - 1
	solutions := map[int]uint64{}
	for code, ways := range whiteWays {
		solutions[code] = ways * blackWays[allColumns-code]
	}
	return solutions
}

// fromCentre returns all rows, the central ones first: their queens attack most, which keeps a search short.
func (c chequer) fromCentre() []int {
	distance := func(row int) int { return max(row, c.n-1-row) }
	rows := anyColumn(c.n, 1)[0]
	slices.SortFunc(rows, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return rows
}

func withParity(columns []int, parity int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(col int) bool { return col%2 != parity })
}

// rowChoices is a row, and the columns in which its queen may stand.
type rowChoices struct {
	row     int
	columns []int
}

// countByColumns puts a queen on each of the rows, in every way. It counts the
// ways by the code of their columns: the sum of 2 to the power of each.
func (b *board) countByColumns(rows []rowChoices, code int, ways map[int]uint64) {
	if len(rows) == 0 {
		ways[code]++
		return
	}
	if b.stopped(len(rows)) {
		return
	}
	row := rows[0].row
	for _, col := range rows[0].columns {
		if b.free(row, col) {
			b.mark(row, col, true)
			b.countByColumns(rows[1:], code+1<<col, ways)
			b.mark(row, col, false)
		}
	}
}

// decode returns the columns of a code.
func decode(code int) (columns []int) {
	for col := 0; code > 0; col, code = col+1, code/2 {
		if code%2 == 1 {
			columns = append(columns, col)
		}
	}
	return columns
}
