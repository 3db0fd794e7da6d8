package verify

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A referenceUnit is one unit of work as the reference understands its scheme.
// Checkpoints depend on the units' order, so the reference restates that too.
type referenceUnit struct {
	label string
	count func() uint64
}

// A reference restates one scheme, without the code of any solver.
type reference struct {
	// units returns the units of a board. Once ctx has ended, they and their counts mean nothing.
	units func(ctx context.Context, n int) []referenceUnit
	// piece counts what unit.Solver.CountPiece does. It reports false if the
	// scheme's symmetry rules leave the given solution out. It is nil for a
	// scheme whose solvers backtrack, because their pieces are prefixes.
	piece func(ctx context.Context, solution []int) (count uint64, counted bool)
}

// referenceFor returns the reference of a scheme, or nil if it has none. A new scheme gets a file, and a line here.
func referenceFor(scheme unit.Scheme) *reference {
	return map[unit.Scheme]*reference{
		unit.Prefixes:         {units: plainPrefixUnits},
		unit.MirroredPrefixes: {units: mirroredPrefixUnits},
		unit.ColumnSets:       {units: columnSetUnits, piece: columnSetPiece},
		unit.Colours:          {units: colourUnits, piece: colourPiece},
		unit.Shapes:           {units: shapeUnits, piece: shapePiece},
	}[scheme]
}

func plainPrefixUnits(ctx context.Context, n int) []referenceUnit {
	return prefixUnits(ctx, n, func(int) uint64 { return 1 })
}

func mirroredPrefixUnits(ctx context.Context, n int) []referenceUnit {
	return prefixUnits(ctx, n, func(first int) uint64 {
		switch {
		case 2*first+1 < n:
			return 2
		case 2*first+1 == n:
			return 1
		}
		return 0
	})
}

// prefixUnits has a unit for each way to fill the first rows. The column of the first queen decides its weight.
func prefixUnits(ctx context.Context, n int, weight func(first int) uint64) []referenceUnit {
	rows := 1
	for _, from := range []int{10, 15, 19} {
		if n >= from {
			rows++
		}
	}
	var units []referenceUnit
	newBoard(n, nil).fill(anyColumn(n, rows), func(queens []int) {
		prefix := slices.Clone(queens)
		if w := weight(prefix[0]); w > 0 {
			units = append(units, referenceUnit{
				label: "first rows " + columnsText(prefix),
				count: sync.OnceValue(func() uint64 { return w * completions(ctx, n, prefix) }),
			})
		}
	})
	return units
}

// columnsText spells columns from 1, as nqueens list does.
func columnsText(columns []int) string {
	fromOne := make([]int, len(columns))
	for i, col := range columns {
		fromOne[i] = col + 1
	}
	return fmt.Sprint(fromOne)
}
