package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A laneList has the keys of a lead's placements on one lattice, in order of their column sets.
type laneList struct {
	keys []uint64
	// ends says where the keys of each column set end, after any padding.
	ends []uint32
}

// start is where the keys of a column set start.
func (l *laneList) start(place int) int {
	if place == 0 {
		return 0
	}
	return int(l.ends[place-1])
}

// strips is the number of strips that a lead's lanes are cut into.
func (s *side) strips(l *laneList) int { return roundUp(len(l.ends), s.stripPlaces) / s.stripPlaces }

// strip returns the keys of one strip.
func (s *side) strip(l *laneList, i int) []uint64 {
	return l.keys[l.start(i*s.stripPlaces):l.start(min((i+1)*s.stripPlaces, len(l.ends)))]
}

// A laneLister fills lane lists by backtracking.
type laneLister struct {
	ctx     context.Context
	lattice *lattice
	places  []int16
	allowed []bycolour.Set
	rows    []uint8
	list    *laneList
	// counting is true in the first of two searches, which only sizes the list.
	// Sorting the keys afterwards would take as much memory again.
	counting bool
}

// longSearch is the number of rows from which a search may take a noticeable time.
const longSearch = 6

// fill lists a lead's placements on its first kept column sets. For tallying,
// it pads those of each set to whole octets. If ctx ends, the list is unusable.
func (l *laneLister) fill(ctx context.Context, list *laneList, s *side, lead bycolour.Set, kept int) {
	align := 1
	if s.tallies() {
		align = OctetKeys
	}
	l.ctx, l.lattice, l.places, l.list = ctx, s.lanes, s.lanePlaces, list
	l.allowed = allowedColumns(l.allowed, s.firstLanePlace, kept)
	l.rows = appendRows(l.rows[:0], s.class.Board, bycolour.Odd, s.class.Of(s.lanes.colour, bycolour.Odd, lead))
	list.ends = resize(list.ends, kept)
	clear(list.ends)
	l.search(true)

	total := 0
	for place, count := range list.ends {
		list.ends[place] = uint32(total) // for now, where its next key goes
		total += roundUp(int(count), align)
	}
	resizeLarge(&list.keys, total)
	l.search(false)
	if ctx.Err() != nil {
		return
	}
	for place, end := range list.ends {
		keys := list.keys[list.start(place):end]
		inStrip := uint64(place%s.stripPlaces) << PlaceShift
		for i := range keys {
			keys[i] |= inStrip
		}
		list.ends[place] = uint32(roundUp(int(end), align))
		clear(list.keys[end:list.ends[place]])
	}
}

func (l *laneLister) search(counting bool) {
	const allOpen = 1<<PlaceShift - 1
	l.counting = counting
	switch {
	case l.ctx.Err() != nil:
	case len(l.rows) == 0:
		l.add(0, allOpen)
	default:
		l.place(l.rows, partial{}, allOpen)
	}
}

// place puts a queen on each of the rows, in every way.
func (l *laneLister) place(rows []uint8, queens partial, key uint64) {
	if len(rows) >= longSearch && l.ctx.Err() != nil {
		return
	}
	row := rows[0]
	held := &l.lattice.held[row&(maxSide-1)]
	for free := queens.free(row, l.allowed[queens.cols]); free != 0; free &= free - 1 {
		bit := free & -free
		if len(rows) == 1 {
			l.add(queens.cols|bit, key&^held[column(bit)])
		} else {
			l.place(rows[1:], queens.with(row, bit), key&^held[column(bit)])
		}
	}
}

func (l *laneLister) add(cols uint32, key uint64) {
	next := &l.list.ends[l.places[cols]]
	if !l.counting {
		l.list.keys[*next] = key
	}
	*next++
}
