// Package halfboard is the driver of the meet and meetsimd rungs, which count
// without backtracking over whole boards.
//
// The board is cut between its middle rows. A unit of work fixes the columns
// that the bottom half uses; the top half uses the others. Each half board is
// reduced to a key, the diagonals that it sends across the cut, and a top and
// a bottom form a solution exactly when top&bottom == 0.
//
// # Terms
//
// Listing half boards:
//
//   - A quadrant is a quarter of the board, without an odd board's middle lines.
//   - A placement puts a queen on each of some columns of one quadrant.
//   - A share is one way to divide a half's rows between its two quadrants.
//   - A part is the half boards that have the same columns and the same fixed
//     queens, on some list of shares. Fixed queens stand on the middle lines.
//   - A chunk is as many half boards as a worker holds at once.
//
// Symmetry:
//
//   - The orbit of a unit is the units that mirroring and flipping make of it.
//   - A unit of an odd board is crossed if the centre is empty, so that the
//     middle row and the middle column have a queen each.
//   - The rank of a set of rows or columns is a number that mirroring and flipping leave
//     unchanged. Of a solution and its transpose, we count the one whose columns rank higher than its rows.
//   - A half is tied if its rows rank exactly as high as the columns. Its solutions and
//     their transposes are then both counted, once each.
//
// Joining:
//
//   - A bucket is the keys that agree on their most used diagonals.
//   - To slice keys is to store them by diagonal, with one bit for each key.
//   - A plane is up to 256 sliced keys, and a block is the one or two planes in use.
//   - The holders of a diagonal are the keys of a plane that have it.
//   - A group is up to nine diagonals. Its table has a row for each subset of
//     them, which marks the keys that hold none of the subset.
//   - A probe is a key of the other side, as it is tested against a whole block.
//   - The type Shape gives the number of tables and planes that a probe kernel is written for.
//
// # Files
//
//   - symmetry.go chooses the units and weights that cover the board eightfold.
//   - keys.go gives each diagonal its bit.
//   - quadrants.go and halves.go enumerate a unit's half boards.
//   - buckets.go and join.go count the pairs that share no diagonal.
//   - kernels.go says what the hot loops do, and this file which to use.
//   - sample.go, work.go and piece.go serve nqueens estimate, explain and verify.
//
// docs/meet.md works through an example, and docs/algorithms.md has the details.
package halfboard

import (
	"context"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is a solver that joins half boards.
type Rung struct {
	Kernels *Kernels
	Needs   *isa.Set // the instruction set of the kernels, or nil if they are plain Go
}

// Solver returns the solver that runs on the rung's kernels.
func (r Rung) Solver() *unit.Solver {
	kernels := r.Kernels
	split := func(n int) unit.Plan {
		b, units := newBoard(n), columnSets(n)
		return unit.Plan{
			N: n, Scheme: unit.ColumnSets, Units: len(units),
			SharedBytes: sharedBytes(n), WorkerBytes: workerBytes(n),
			NewWorker: func() unit.Worker {
				w := newWorker(b, kernels, tuningFor(n))
				return func(ctx context.Context, index int) (uint64, error) { return w.count(ctx, units.at(index)) }
			},
			NewSampler: func() unit.Sampler {
				w := newWorker(b, kernels, tuningFor(n))
				return func(ctx context.Context, index int, random *rand.Rand) (unit.Sample, error) {
					return w.sample(ctx, units.at(index), random)
				}
			},
			Prepare: func(ctx context.Context) { b.fillTables(ctx, units, kernels.Padding.Pair) },
		}
	}
	return &unit.Solver{MaxN: unit.MaxN, Scheme: unit.ColumnSets, Needs: r.Needs, Kernels: kernels, Split: split, CountPiece: r.countPiece, CountWork: r.countWork}
}

// A board is what all workers on one size share.
type board struct {
	n, h int // h is n/2, the side of a quadrant
	keyLayout
	subsets
	tables        quadrantTables
	shares        shareLists   // of all rows
	sharesWithout []shareLists // of all but the row with the middle column's queen
}

func newBoard(n int) *board {
	h := n / 2
	b := &board{n: n, h: h, keyLayout: newKeyLayout(n), subsets: newSubsets(h), tables: newQuadrantTables(h)}
	all := lineSet(1)<<h - 1
	b.shares = b.newShareLists(all)
	if n%2 == 1 {
		for row := range h {
			b.sharesWithout = append(b.sharesWithout, b.newShareLists(all&^(1<<row)))
		}
	}
	return b
}

// A worker counts units. It reuses its buffers, so it soon stops allocating.
type worker struct {
	tops, bottoms enumerator
	joiner
}

func newWorker(b *board, kernels *Kernels, t tuning) *worker {
	return &worker{
		tops:    newEnumerator(b, kernels, t.chunk),
		bottoms: newEnumerator(b, kernels, t.chunk),
		joiner:  newJoiner(b.diagonals, kernels, t),
	}
}

// count returns the number of solutions in one unit, times the unit's weight.
func (w *worker) count(ctx context.Context, u columnSet) (uint64, error) {
	// Decide which tops and bottoms to list. Those whose rows rank too high are left out.
	w.tops.parts, w.bottoms.parts = u.halves(w.tops.board, w.tops.parts[:0], w.bottoms.parts[:0])
	return w.joinParts(ctx) * u.weight(w.tops.n), ctx.Err()
}

// joinParts lists the keys of the tops and of the bottoms, and counts the pairs that fit.
// Each call of next lists one chunk. Up to N=22 that is the whole list, so each loop runs once.
func (w *worker) joinParts(ctx context.Context) uint64 {
	var total uint64
	for w.bottoms.rewind(); w.bottoms.next(ctx); {
		for w.tops.rewind(); w.tops.next(ctx); {
			total += w.join(ctx, w.tops.keys, w.bottoms.keys)
		}
	}
	return total
}

// The figures here are peaks of resident memory, measured and rounded up. They
// include the old buffers that wait for the garbage collector as a list grows.

const mebibyte = 1 << 20

// sharedBytes is the memory of a board's quadrant tables, or of its lists of units and shares where it has none.
func sharedBytes(n int) uint64 {
	switch side := n / 2; {
	case side < maxTabledSide-1:
		return 0
	case side == maxTabledSide:
		return 192 * mebibyte
	}
	return 64 * mebibyte
}

// workerBytes is the memory of one worker's lists of keys. They double with each size until they are cut into chunks.
func workerBytes(n int) uint64 {
	const chunkedFromN, chunkedBytes = 25, 768 * mebibyte
	return chunkedBytes >> max(chunkedFromN-n, 0)
}

// A tuning holds the choices that change the speed of a count and never its result.
type tuning struct {
	Shape
	// chunk is the number of keys at which a half is cut into chunks.
	chunk int
}

// Shapes are the probe kernels that are generated: those that tuningFor uses. To
// try another, add it here, run go generate, and race it with BenchmarkShape.
var Shapes = []Shape{{Tables: 4, Planes: 1}, {Tables: 5, Planes: 2}}

// chunkKeys keeps a worker's four lists of keys to about 64 MB each.
const chunkKeys = 1 << 23

// wideFromN is the size from which four tables outgrow the caches, and so many
// probes pass each block that a wider one pays.
const wideFromN = 25

func tuningFor(n int) tuning {
	if n >= wideFromN {
		return tuning{Shape{Tables: 5, Planes: 2}, chunkKeys}
	}
	return tuning{Shape{Tables: 4, Planes: 1}, chunkKeys}
}
