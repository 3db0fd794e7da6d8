package join

// A stemNode is one queen of some stems. A tree of stems lists them depth first.
type stemNode struct {
	need  uint64 // the diagonals that a key must leave open for this queen
	end   int32  // the index of the first node that is not below it
	stem  int32  // the number of the stem that ends here, or noStem
	place int16  // the first place of any column set that has the queens down to here
	depth uint8  // the number of nodes above it
}

const noStem = -1

// A stemLister builds trees of stems.
type stemLister struct {
	probes *probeList
	rows   []uint8
	tree   []stemNode
	stems  []partial // by their numbers
}

// list finds the ways to put a queen on each row of the stems.
func (l *stemLister) list(p *probeList) {
	*l = stemLister{p, p.rows[:p.side.stemQueens], l.tree[:0], l.stems[:0]}
	if len(l.rows) == 0 {
		l.addNode(partial{}, 0, 0) // one stem, without a queen
		return
	}
	l.addChildren(partial{}, 0)
}

// addChildren adds a node for each way to give depth queens one more.
func (l *stemLister) addChildren(queens partial, depth int) {
	row := l.rows[depth]
	for free := queens.free(row, l.probes.allowed[queens.cols]); free != 0; free &= free - 1 {
		bit := free & -free
		l.addNode(queens.with(row, bit), depth, l.probes.side.probes.held[row][column(bit)])
	}
}

// addNode adds the node for the last of some queens, and all that are below it.
func (l *stemLister) addNode(queens partial, depth int, held uint64) {
	at := len(l.tree)
	place := l.probes.side.probeSets.first[queens.cols]
	l.tree = append(l.tree, stemNode{need: held | 1<<anyDiagonal, depth: uint8(depth), place: place, stem: noStem})
	if depth+1 < len(l.rows) {
		l.addChildren(queens, depth+1)
	} else {
		l.tree[at].stem = int32(len(l.stems))
		l.stems = append(l.stems, queens)
	}
	l.tree[at].end = int32(len(l.tree))
}
