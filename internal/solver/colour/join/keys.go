package join

import (
	"context"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// A keyList has a lead's keys in one colour. They are in order of their
// top bits, from PlaceShift on: by column set, and then by any diagonals that spill.
type keyList struct {
	keys []uint64
	// ends says where the keys with each value of those bits end, after any padding. Here places do not start anew in each strip.
	ends []uint32
	// start is where the list's place 0 is in setList.order.
	start int
}

// stripEnds is the number of a key list's ends that belong to one strip.
func (s *side) stripEnds() int { return s.stripPlaces << s.keys.spill }

// strips is the number of strips that a lead's keys are cut into.
func (s *side) strips(l *keyList) int { return roundUp(len(l.ends), s.stripEnds()) / s.stripEnds() }

// strip returns the keys of one strip.
func (s *side) strip(l *keyList, i int) []uint64 {
	return l.keys[endBefore(l.ends, i*s.stripEnds()):endBefore(l.ends, min((i+1)*s.stripEnds(), len(l.ends)))]
}

// A keyLister fills key lists by backtracking.
type keyLister struct {
	ctx     context.Context
	lattice *lattice
	places  []int16
	allowed []bycolour.Set
	rows    []uint8
	list    *keyList
	// counting is true in the first of two searches, which only sizes the list.
	// Sorting the keys afterwards would take as much memory again.
	counting bool
}

// longSearch is the number of rows from which a search may take a noticeable time.
const longSearch = 6

// fill lists a lead's keys for the first few of Class.Columns. For tallying,
// it pads those of each set to whole octets. If ctx ends, the list is unusable.
func (l *keyLister) fill(ctx context.Context, list *keyList, s *side, lead bycolour.Set, columns int) {
	kept := s.keySets.kept(columns)
	list.start = s.keySets.start(kept)
	align := 1
	if s.tallies {
		align = OctetKeys
	}
	l.ctx, l.lattice, l.places, l.list = ctx, s.keys, s.keyPlaces, list
	l.allowed = allowedColumns(l.allowed, s.keySets.first, kept)
	l.rows = appendRows(l.rows[:0], s.class.Board, bycolour.Odd, s.class.Of(s.keys.colour, bycolour.Odd, lead))
	list.ends = resize(list.ends, kept<<s.keys.spill)
	clear(list.ends)
	l.search(true)

	total := 0
	for i, count := range list.ends {
		list.ends[i] = uint32(total) // for now, where its next key goes
		total += roundUp(int(count), align)
	}
	resizeLarge(&list.keys, total)
	l.search(false)
	for i := 0; i < len(list.ends) && ctx.Err() == nil; i++ {
		end := int(list.ends[i])
		keys := list.keys[endBefore(list.ends, i):end]
		inStrip := uint64(i%s.stripEnds()) << PlaceShift
		for k := range keys {
			keys[k] |= inStrip
		}
		list.ends[i] = uint32(roundUp(end, align))
		clear(list.keys[end:list.ends[i]])
	}
}

func (l *keyLister) search(counting bool) {
	allOpen := uint64(1)<<(PlaceShift+l.lattice.spill) - 1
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
func (l *keyLister) place(rows []uint8, queens partial, key uint64) {
	if len(rows) >= longSearch && l.ctx.Err() != nil {
		return
	}
	row := rows[0]
	held := &l.lattice.held[row&(maxSide-1)]
	free := queens.free(row, l.allowed[queens.cols])
	if len(rows) == 2 {
		l.placeLastTwo(rows, queens, key, free)
		return
	}
	for ; free != 0; free &= free - 1 {
		bit := free & -free
		if len(rows) == 1 {
			l.add(queens.cols|bit, key&^held[column(bit)])
		} else {
			l.place(rows[1:], queens.with(row, bit), key&^held[column(bit)])
		}
	}
}

// placeLastTwo is place without its calls, which would cost more than the last row does.
func (l *keyLister) placeLastTwo(rows []uint8, queens partial, key uint64, free uint32) {
	row, lastRow := rows[0]&(maxSide-1), rows[1]&(maxSide-1)
	for ; free != 0; free &= free - 1 {
		more, moreKey := queens.with(row, free&-free), key&^l.lattice.held[row][column(free)]
		for last := more.free(lastRow, l.allowed[more.cols]); last != 0; last &= last - 1 {
			l.add(more.cols|last&-last, moreKey&^l.lattice.held[lastRow][column(last)])
		}
	}
}

func (l *keyLister) add(cols uint32, key uint64) {
	next := &l.list.ends[(int(l.places[cols])-l.list.start)<<(l.lattice.spill&63)|int(key>>PlaceShift)]
	if !l.counting {
		l.list.keys[*next] = key
	}
	*next++
}
