package join

import (
	"math/bits"
	"slices"
)

// tails are those of one stem, in the form that their colour's method takes.
type tails struct {
	recipe    recipe
	byPartner []tallyTails
	together  matchTails
}

// A tail is four fields of 16 bits. From the top they are its partner's number
// in the batch, the names of two masks, and the probe's column set, or later the
// place of that set.
type tail uint64

func (t tail) place() uint16 { return uint16(t) }

func (t tail) masks() Pair { return Pair{uint16(t >> 16), uint16(t >> 32)} }

func (t tail) partner() int { return int(t >> 48) }

// A tailLister finds the tails of one stem, and writes their recipe.
type tailLister struct {
	words  int // in a mask
	probes *probeList
	stem   partial

	recipe   recipe
	named    [maxSide][maxSide]uint16 // the name of each square's mask, or 0
	parts    []part                   // partners that have the same rows share one
	fillings []filling

	found []tail
	// next has the number of tails of each column set, and later where its next tail goes. It is 0 between stems.
	next []uint32
	met  []uint16 // the column sets with any tail
	seen []uint64 // the same as bits, which sorts them
	sets []setOfTails

	starts, ends []uint32 // of tallyTails, until their length is known
}

// A setOfTails says how many tails have one column set.
type setOfTails struct{ place, count uint32 }

// listAll returns a stem's tails, in the store's memory.
func (l *tailLister) listAll(p *probeList, stem int, store *store) (t tails) {
	l.begin(p, stem)
	if p.side.tallies {
		t.byPartner = store.tallies.take(p.partners)
		clear(t.byPartner)
	}
	for partner := range p.partners {
		if !p.wants(partner) {
			continue
		}
		l.list(partner)
		if p.side.tallies {
			t.byPartner[partner] = l.forTallying(partner, store)
			l.found = l.found[:0]
		}
	}
	if !p.side.tallies {
		t.together = l.forMatching(store)
	}
	t.recipe = recipe{store.pairs.clone(l.recipe.squares), store.pairs.clone(l.recipe.parts)}
	return t
}

// begin starts a new recipe, for one stem of a list.
func (l *tailLister) begin(p *probeList, stem int) {
	l.probes, l.stem = p, p.stems[stem]
	l.named = [maxSide][maxSide]uint16{}
	l.recipe.squares = append(l.recipe.squares[:0], Pair{anyDiagonal, anyDiagonal})
	l.recipe.parts, l.parts, l.fillings, l.found = l.recipe.parts[:0], l.parts[:0], l.fillings[:0], l.found[:0]
}

// list adds one partner's tails to found. They are the pairs of fillings that do not attack each other.
func (l *tailLister) list(partner int) {
	rows := l.probes.tailRows(partner)
	half := (len(rows) + 1) / 2 // the central part is the longer, because more partners share it
	central, outer := l.partOf(rows[:half]), l.partOf(rows[half:])
	for from := outer.from; from < outer.to; from += 64 {
		ends := l.fillings[from:min(from+64, outer.to)]
		var taken takenBy
		taken.slice(ends, outer.rows)
		count := len(l.found)
		found := slices.Grow(l.found, (central.to-central.from)*len(ends))
		found = found[:cap(found)]
		for _, f := range l.fillings[central.from:central.to] {
			start := tail(partner)<<48 | tail(f.fields>>16)<<32 | tail(uint16(f.fields))
			fits := (1<<len(ends) - 1) &^ taken.attackers(f, central.rows)
			count += endTails(found[count:], start, ends, fits)
		}
		l.found = found[:count]
	}
}

// The short loops below are not inlined, so that their variables stay in registers.

// endTails ends a tail with each filling that has a bit in fits, and returns their number.
//
//go:noinline
func endTails(ended []tail, start tail, ends []filling, fits uint64) (count int) {
	for ; fits != 0; fits &= fits - 1 {
		ended[count] = start | tail(ends[bits.TrailingZeros64(fits)].fields)
		count++
	}
	return count
}

// countBySet drops the tails whose column sets do not count, and gives the others their places.
// It returns the column sets that have any, in order. The caller sorts by them, and then calls forget.
func (l *tailLister) countBySet() []setOfTails {
	if sets := l.probes.side.probeSets; len(l.next) < sets {
		l.next, l.met, l.seen = make([]uint32, sets), make([]uint16, sets+1), make([]uint64, sets/64+1)
	}
	next, seen := l.next, l.seen
	l.found = l.found[:placeTails(l.found, l.probes.side.probePlaces, l.probes.keptSets)]
	for _, place := range l.met[:countTails(next, l.met, l.found)] {
		seen[place/64] |= 1 << (place % 64)
	}

	sets := l.sets[:0]
	for i, word := range seen {
		for ; word != 0; word &= word - 1 {
			place := 64*i + bits.TrailingZeros64(word)
			sets = append(sets, setOfTails{uint32(place), next[place]})
		}
	}
	clear(seen)
	l.sets = sets
	return sets
}

// placeTails moves the tails of the first kept column sets to the front, and returns their number.
//
//go:noinline
func placeTails(tails []tail, places []int16, kept int) (count int) {
	for _, t := range tails {
		place := uint16(places[uint16(t)]) // -1 becomes too large to count
		tails[count] = t&^0xffff | tail(place)
		count += oneIf(int(place) < kept)
	}
	return count
}

// countTails counts the tails of each place. It lists in met the places that have any, and returns their number.
//
//go:noinline
func countTails(counts []uint32, met []uint16, tails []tail) (places int) {
	for _, t := range tails {
		before := counts[t.place()]
		counts[t.place()] = before + 1
		met[places] = t.place()
		places += oneIf(before == 0)
	}
	return places
}

// forget leaves next ready for another stem.
func (l *tailLister) forget() {
	for _, set := range l.sets {
		l.next[set.place] = 0
	}
}
