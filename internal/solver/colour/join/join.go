// Package join is the driver of the rungs colourjoin, coloursimd, colour512 and colourshift.
// Package bycolour defines lattices, row sets, cells, classes, leads, partners, paths and ranks.
//
// A colour's two lattices share no row or column, only diagonals. So the ways
// to place a colour are the pairs of placements, one on each lattice, that share
// no diagonal. The driver lists both kinds, and counts those matches for each cell.
//
//   - A key is a placement on the lead's rows.
//   - A block is a vector's worth of keys, sliced into masks with a bit for each.
//   - A probe is a placement on the partner's rows.
//   - A stem is a probe's most central queens, and a tail is the rest.
//   - To sieve is to keep the keys that fit a stem. Only those meet its tails.
//   - To tally is to count the bits in each byte of a mask, without looking at one.
//
// To follow one unit, start at worker.count:
//
//  1. worker.go walks along the unit's path, and finds the counts that each position lacks.
//  2. shapes.go says which column sets a colour must count. keys.go lists the lead's keys by those.
//  3. batch.go takes the partners a batch at a time. probes.go, stems.go, tails.go and parts.go list their probes.
//  4. counter.go sieves and slices a strip of the keys: those of some neighbouring column sets.
//  5. tally.go or match.go counts each cell. tuning.go chooses between them.
//  6. product.go multiplies the counts of the two colours, or tables.go does if they must be kept.
//
// The scheme colour-1 is the case in which a path has one position, and every cell is counted.
// kernels.go says what the hot loops do, and docs/colourjoin.md works through an example.
package join

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a solver that joins lattices.
type Rung struct {
	Kernels *Kernels
	Needs   *isa.Set // the instruction set of the kernels, or nil if they are plain Go
	// SharesShapes chooses the scheme unit.Shapes, and not unit.Colours.
	SharesShapes bool
}

func (r Rung) scheme() unit.Scheme {
	if r.SharesShapes {
		return unit.Shapes
	}
	return unit.Colours
}

// Solver returns the solver that runs on the rung's kernels.
func (r Rung) Solver() *unit.Solver {
	return &unit.Solver{MaxN: unit.MaxN, Big: true, Scheme: r.scheme(), Needs: r.Needs, Kernels: r.Kernels, Split: r.split, CountPiece: r.countPiece, CountWork: r.countWork}
}

func (r Rung) split(n int) unit.Plan {
	b := newBoard(r.scheme(), n)
	plan := unit.Plan{
		N: n, Scheme: r.scheme(), Units: b.Len(), Neighbours: b.Neighbours, PreparedParts: b.Leads(),
		SharedBytes: sharedBytes(n), WorkerBytes: workerBytes(b.classes[0].Board),
		NewWorker: func() unit.Worker { return b.unitWorker(newWorker(r.Kernels)) },
		NewSampler: func() unit.Sampler {
			w := newWorker(r.Kernels)
			return func(ctx context.Context, index int, random *rand.Rand) (unit.Sample, error) {
				c, u := b.unit(index)
				return w.sample(ctx, c, u, random)
			}
		},
		Prepare: func(ctx context.Context) { b.listSharedKeys(ctx, newWorker(r.Kernels)) },
	}
	if n >= firstPieceSampleN {
		plan.SamplePiece = func(ctx context.Context, random *rand.Rand) (float64, error) {
			piece, scale := b.RandomPiece(random)
			count, err := r.countCutDown(ctx, piece)
			return scale * float64(count), err
		}
	}
	return plan
}

// A board is what all workers on one size share.
type board struct {
	*bycolour.Units
	classes []*class // in the order of Units.Classes
}

func newBoard(scheme unit.Scheme, n int) *board {
	b := &board{Units: bycolour.NewUnits(scheme, n)}
	lattices := newLattices(n)
	for _, c := range b.Classes {
		class := newClass(c, lattices)
		if c.SharesShapes() && n <= maxFoldedN {
			class.pairs = class.allPairs()
		}
		b.classes = append(b.classes, class)
	}
	return b
}

func (b *board) unit(index int) (*class, bycolour.Unit) {
	u := b.At(index)
	return b.classes[slices.Index(b.Classes, u.Class)], u
}

// unitWorker counts units by their numbers. A shard's are evenly spaced, so the least step so far predicts those to come.
func (b *board) unitWorker(w *worker) unit.Worker {
	before, step := b.Len(), b.Len()
	return func(ctx context.Context, index int) (uint64, error) {
		if index > before {
			step = min(step, index-before)
		}
		before = index
		w.skipsLeads = step >= wideStep && step < b.Len() // it is Len until a step has been seen
		c, u := b.unit(index)
		steps := (b.Neighbours(index).To - 1 - index) / step
		return w.count(ctx, c, u, b.At(index+steps*step).Lead)
	}
}

// listSharedKeys fills every shared list that some unit needs.
func (b *board) listSharedKeys(ctx context.Context, w *worker) {
	for index := 0; index < b.Len() && ctx.Err() == nil; index++ {
		c, u := b.unit(index)
		if c.N > maxSharedKeysN {
			return
		}
		w.enter(c, u, u.Lead)
		w.walk(ctx, u, func(b batch) { w.loadKeys(ctx, b.side) }, func() {})
	}
}

// A class is a bycolour.Class, and how to count it.
type class struct {
	*bycolour.Class
	sides [2]*side // by colour
	// hasTables chooses the tableProduct, and not the stripProduct.
	hasTables bool
	// pairs returns the indices of all cells, if tables are folded. Otherwise it is nil.
	pairs func() []indexPair
	// groupSize is the most partners whose counts the product keeps at once.
	groupSize int
	// keepsRun says that a worker has room for the probes of a whole run.
	keepsRun bool
}

// A side is one colour of a class.
type side struct {
	class *bycolour.Class
	method
	keys, probes       *lattice
	keySets, probeSets *setList
	keyPlaces          []int16        // where each of the keys' sets is in their order. The place of a probes' set is its number.
	probeColumns       []bycolour.Set // as allowedColumns gives them, for all column sets
	layout             layout         // if the class has tables
	leastRowSpread     int
	filesByRank        bool    // see findFloors
	passBytes          float64 // about the most that the probes of one pass may take
	// sharedKeys has each lead's keys, listed when a unit first needs them. It is nil on a large board.
	sharedKeys []sharedKeys
}

// probeQueens and keyQueens are the numbers of queens on the two lattices.
func (s *side) probeQueens() int { return s.class.QueensOf(s.probes.colour, bycolour.Even) }
func (s *side) keyQueens() int   { return s.class.QueensOf(s.keys.colour, bycolour.Odd) }

type sharedKeys struct {
	once sync.Once
	keyList
}

func newClass(of *bycolour.Class, lattices *[2][2]lattice) *class {
	c := &class{Class: of, hasTables: of.SharesShapes() || of.N >= firstLimitedN}
	for _, each := range colours {
		s := &side{class: of, keys: &lattices[each][bycolour.Odd], probes: &lattices[each][bycolour.Even]}
		s.keySets, s.probeSets = s.listSets(s.keys, s.probes), s.listSets(s.probes, s.keys)
		s.keyPlaces = make([]int16, len(s.keySets.numbers))
		for place, number := range s.keySets.order {
			s.keyPlaces[s.keySets.sets[number]] = int16(place)
		}
		s.probeColumns = allowedColumns(nil, s.probeSets.first, len(s.probeSets.sets))
		if c.hasTables {
			s.layout = s.newLayout()
		}
		s.leastRowSpread = leastRowSpread(of, each)
		s.method = methodFor(s)
		if of.N <= maxSharedKeysN {
			s.sharedKeys = make([]sharedKeys, of.All(bycolour.Odd)+1)
		}
		c.sides[each] = s
	}
	c.limitBatches()
	return c
}

// weight is the weight of a row set, or 0 if it need not be counted.
func (c *class) weight(lead, partner bycolour.Set) uint64 {
	for _, s := range c.sides {
		if s.leastRowSpread > 0 && !s.hasRoom(lead, partner) {
			return 0
		}
	}
	return c.RowWeight(lead, partner)
}

// countPiece is unit.Solver.CountPiece, for the piece that bycolour.PieceOf
// describes. It takes the methods that a count of that size takes.
func (r Rung) countPiece(ctx context.Context, solution []int) (uint64, error) {
	return r.countCutDown(ctx, bycolour.PieceOf(r.scheme(), solution))
}

// countCutDown counts a unit that has a class of its own, with only some of the column sets.
func (r Rung) countCutDown(ctx context.Context, u bycolour.Unit) (uint64, error) {
	return newWorker(r.Kernels).count(ctx, newClass(u.Class, newLattices(u.N)), u, u.Lead)
}
