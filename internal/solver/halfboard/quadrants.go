package halfboard

import (
	"context"
	"math/bits"
	"slices"
	"sync"
)

// A quadrant is a quarter of the board, without an odd board's middle lines,
// and the columns that are to hold its queens.
type quadrant struct {
	south, east bool
	cols        lineSet
}

// A placer finds the ways to put a queen on each of a quadrant's columns. This
// is the only backtracking that the solver does.
type placer struct {
	ctx    context.Context
	square [16][16]uint64 // by column and row, as distances from the centre
	avoid  uint64         // the diagonals of fixed queens
	// The search asks whether to stop at the columns below pollCols, where much of it is still ahead.
	pollCols int
	// tag, if set, has bits to add to a key for the rows that it leaves empty.
	tag     []uint64
	keys    []uint64
	sorter  sorter
	fresh   Placements
	padding int // the capacity to keep beyond the last key
}

// placeAll returns the keys of the placements that use only the given rows and
// avoid some diagonals. They are valid until the next call.
func (p *placer) placeAll(ctx context.Context, b *board, q quadrant, rows lineSet, avoid uint64) []uint64 {
	line := func(distance int, beyondCentre bool) int {
		if beyondCentre {
			return b.n - b.h + distance
		}
		return b.h - 1 - distance
	}
	for col := range b.h {
		for row := range b.h {
			p.square[col][row] = b.square[line(row, q.south)][line(col, q.east)]
		}
	}
	p.ctx, p.avoid, p.pollCols, p.keys = ctx, avoid, b.h-maxTabledSide, p.keys[:0]
	if q.cols == 0 {
		return append(p.keys, 0)
	}
	p.place(q.cols, rows, 0, 0, 0)
	return p.keys
}

// place appends the key of each way to fill cols. diag and anti hold
// row-col+16 and row+col of the queens so far.
func (p *placer) place(cols, rows lineSet, diag, anti uint32, key uint64) {
	// No side has more than 16 lines, so &15 changes no index. It spares the bounds checks.
	col, rest := bits.TrailingZeros32(cols)&15, cols&(cols-1)
	if col < p.pollCols && p.ctx.Err() != nil {
		return
	}
	for free := rows &^ (diag>>(16-col) | anti>>col); free != 0; free &= free - 1 {
		bit, square := free&-free, p.square[col][bits.TrailingZeros32(free)&15]
		switch {
		case square&p.avoid != 0: // a fixed queen attacks it
		case rest != 0:
			p.place(rest, rows^bit, diag|bit<<(16-col), anti|bit<<col, key|square)
		case p.tag != nil:
			p.keys = append(p.keys, key|square|p.tag[rows^bit])
		default:
			p.keys = append(p.keys, key|square)
		}
	}
}

// placeAfresh returns the one list for the row set with the given index. It is valid until the next call.
func (p *placer) placeAfresh(ctx context.Context, b *board, q quadrant, index uint16, avoid uint64) *Placements {
	p.keys = slices.Grow(p.placeAll(ctx, b, q, b.ofSize[bits.OnesCount32(q.cols)][index], avoid), p.padding)
	p.fresh = Placements{Keys: p.keys, Start: append(p.fresh.Start[:0], 0, uint32(len(p.keys))), longest: len(p.keys)}
	return &p.fresh
}

// While a table is filled, each key carries a tag: the index of its row set.
// tagShift puts the tag above the diagonals of any board that has tables.
const tagShift = 48

// tabulate returns a list for every row set. One search over all rows, sorted
// afterwards, is several times quicker than a search for each.
func (p *placer) tabulate(b *board, q quadrant) Placements {
	all := lineSet(1)<<b.h - 1
	if p.tag == nil {
		p.tag = make([]uint64, all+1)
		for empty := range all + 1 {
			p.tag[empty] = uint64(b.index[all^empty]) << tagShift
		}
	}
	lists := len(b.ofSize[bits.OnesCount32(q.cols)])
	width := bits.Len(uint(lists - 1))
	// Other workers rely on the table, so filling it is never cut short.
	sorted, _ := p.sorter.sort(p.placeAll(context.Background(), b, q, all, 0), tagShift+width, width)

	table := Placements{Keys: make([]uint64, len(sorted.keys), len(sorted.keys)+p.padding), Start: slices.Clone(sorted.start[:lists+1])}
	for i, key := range sorted.keys {
		table.Keys[i] = key &^ ((1<<width - 1) << tagShift)
	}
	for i := range lists {
		table.longest = max(table.longest, int(table.Start[i+1]-table.Start[i]))
	}
	return table
}

// maxTabledSide is the largest quadrant whose placements are kept for a whole
// count. The next would take most of a gigabyte, and there the join is so much
// of the work that placing afresh for every unit costs little.
const maxTabledSide = 10

// quadrantTables has the placements of each quadrant and column set, or is nil
// if the board is too large. A table is filled when a unit first needs it.
type quadrantTables []struct {
	once sync.Once
	Placements
}

func newQuadrantTables(h int) quadrantTables {
	if h > maxTabledSide {
		return nil
	}
	return make(quadrantTables, 4<<h)
}

// table returns a quadrant's placements on every row set, using p if they are still to be found.
func (b *board) table(q quadrant, p *placer) *Placements {
	at := q.cols << 2
	if q.south {
		at |= 2
	}
	if q.east {
		at |= 1
	}
	t := &b.tables[at]
	t.once.Do(func() { t.Placements = p.tabulate(b, q) })
	return &t.Placements
}

// fillTables fills every table that the units need.
func (b *board) fillTables(ctx context.Context, units unitList, padding int) {
	p := placer{padding: padding}
	var parts [2][]part
	for i := 0; i < len(units) && b.tables != nil && ctx.Err() == nil; i++ {
		parts[0], parts[1] = units[i].halves(b, parts[0][:0], parts[1][:0])
		for _, half := range parts {
			for _, part := range half {
				b.table(quadrant{part.south, false, part.left}, &p)
				b.table(quadrant{part.south, true, part.right}, &p)
			}
		}
	}
}
