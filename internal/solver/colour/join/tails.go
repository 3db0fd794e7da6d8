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
// in the batch, the names of two masks, and the place of the probe's column set.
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
	// possible has the places of the column sets that count and have the stem's columns.
	possible []uint16
	turn     int // where the outer sets start in possible
	// next has the number of tails of each place, and later where its next tail goes. Only those of possible are read.
	next []uint32
	sets []setOfTails

	starts, ends []uint32                  // of tallyTails, until their length is known
	floors       [maxRunPartners][2]uint16 // of matchTails, by partner, for inner and outer sets
	sorted       []Probe                   // of matchTails. They are sorted here, because the store is seldom in the cache.
}

// A setOfTails says how many tails have one column set.
type setOfTails struct{ place, count uint32 }

// listAll returns a stem's tails, in the store's memory.
func (l *tailLister) listAll(p *probeList, stem partial, store *store) (t tails) {
	l.begin(p, stem)
	if p.side.tallies {
		t.byPartner = store.tallies.take(p.partners)
	}
	for partner := range p.partners {
		l.list(partner)
		if p.side.tallies {
			t.byPartner[partner] = l.forTallying(partner, store)
			l.forget()
		}
	}
	if !p.side.tallies {
		t.together = l.forMatching(store)
	}
	t.recipe = recipe{store.pairs.clone(l.recipe.squares), store.pairs.clone(l.recipe.parts)}
	return t
}

// begin starts a new recipe, for one stem of a list.
func (l *tailLister) begin(p *probeList, stem partial) {
	l.probes, l.stem = p, stem
	l.named = [maxSide][maxSide]uint16{}
	l.recipe.squares = append(l.recipe.squares[:0], Pair{anyDiagonal, anyDiagonal})
	l.recipe.parts, l.parts, l.fillings = l.recipe.parts[:0], l.parts[:0], l.fillings[:0]
	l.next = resize(l.next, len(p.side.probeSets.sets)+1)
	l.findPossible()
	l.forget()
}

// findPossible spares each partner a look at all places. Like a sieve, it stores every place and keeps some by the index.
func (l *tailLister) findPossible() {
	list, kept := l.probes.side.probeSets, l.probes.keptSets
	possible, count := resize(l.possible, kept), 0
	keep := func(places []uint16) {
		for _, place := range places {
			possible[count] = place
			count += oneIf(l.stem.cols&^uint32(list.sets[place]) == 0)
		}
	}
	keep(list.order[list.start(kept):list.turn])
	l.turn = count
	keep(list.order[list.turn : list.start(kept)+kept])
	l.possible = possible[:count]
}

// forget drops the tails that were found.
func (l *tailLister) forget() {
	l.found = l.found[:0]
	for _, place := range l.possible {
		l.next[place] = 0
	}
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
		l.found = slices.Grow(l.found, (central.to-central.from)*len(ends))
		for _, f := range l.fillings[central.from:central.to] {
			start := tail(partner)<<48 | tail(f.fields>>16)<<32 | tail(uint16(f.fields))
			l.endTails(start, ends, (1<<len(ends)-1)&^taken.attackers(f, central.rows))
		}
	}
}

// endTails ends a tail with each filling that has a bit in fits, and keeps those whose column sets count.
// It is not inlined, so that its variables stay in registers.
//
//go:noinline
func (l *tailLister) endTails(start tail, ends []filling, fits uint64) {
	found, count := l.found[:cap(l.found)], len(l.found)
	places, counts, kept := l.probes.side.probeSets.numbers, l.next, l.probes.keptSets
	for ; fits != 0; fits &= fits - 1 {
		t := start | tail(ends[bits.TrailingZeros64(fits)].fields)
		place := int(places[uint16(t)])
		counts[place]++
		found[count] = t&^0xffff | tail(place)
		count += oneIf(place < kept)
	}
	l.found = l.found[:count]
}

// setsWithTails returns the column sets that have any tails, in order, and where the outer ones start.
func (l *tailLister) setsWithTails() (sets []setOfTails, turn int) {
	sets, count := resize(l.sets, len(l.possible)), 0
	keep := func(places []uint16) {
		for _, place := range places {
			sets[count] = setOfTails{uint32(place), l.next[place]}
			count += oneIf(l.next[place] > 0)
		}
	}
	keep(l.possible[:l.turn])
	turn = count
	keep(l.possible[l.turn:])
	l.sets = sets
	return sets[:count], turn
}
