package verify

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A piece is a part of a large board that takes a moment to count. Pieces reach
// the high bits, and the code that a solver keeps for the largest sizes.
//
// Each is cut around a random solution. So its count is above 0, which a broken
// kernel cannot hit by luck.
type piece struct {
	queens []int  // a solution, or for a backtracking kernel its first rows
	count  uint64 // by the reference
}

const (
	firstPieceN  = everyUnitN + 1
	prefixesPerN = 4
)

// pieceSizes returns every size of a rung above those whose units are all checked.
func pieceSizes(rung *catalogue.Rung) (sizes []int) {
	for n := firstPieceN; n <= min(rung.LargestN(), unit.MaxBigN); n++ {
		sizes = append(sizes, n)
	}
	return sizes
}

// pieces checks pieces of large boards, if the solver and the reference can both count them.
func (c *checker) pieces(s subject) finding {
	const untested = "%s, so no board above N=%d was tried, though it takes sizes up to %d"
	kind := "seeded part-filled boards"
	switch scheme := referenceFor(s.Scheme); {
	case s.MaxN < firstPieceN:
		return finding{}
	case s.Whole:
		return finding{}.lacking(piecesCheck, untested, "it counts only whole boards", s.WholeN, s.MaxN)
	case len(s.PieceSizes) == 0:
		return finding{}.lacking(piecesCheck, untested, "it is too slow", s.WholeN, s.MaxN)
	case s.Complete != nil:
	case s.CountPiece != nil && scheme != nil && scheme.piece != nil:
		kind = "seeded parts of units"
	default:
		return finding{}.lacking(piecesCheck, untested, "it counts no piece that the reference knows", s.WholeN, s.MaxN)
	}
	start, first := time.Now(), s.PieceSizes[0]
	var f finding
	for _, n := range s.PieceSizes {
		// Unlike whole boards, pieces take about as long at every size, so they get more time.
		if c.ctx.Err() != nil || n > first && s.Patience > 0 && time.Since(start) > 6*s.Patience {
			return f.lacking(piecesCheck, "it is too slow for N=%d and above; nqueens verify --variant %s --max-n %d takes as long as it needs", n, s.Name, s.WholeN)
		}
		if err := c.comparePieces(s, n); err != nil {
			return failure(n, err)
		}
		f = passed("%s for N=%d..%d", kind, first, n)
	}
	return f
}

// comparePieces gives a backtracking kernel some boards whose first rows are
// filled, and any other solver the pieces of its scheme.
func (c *checker) comparePieces(s subject, n int) error {
	key, draw, count := schemeAndSize{s.Scheme, n}, c.drawPieces, s.CountPiece
	differs := "the piece around the solution %s counts %d, the reference %d"
	if s.Complete != nil {
		key.scheme, draw = unit.Prefixes, c.drawPrefixes // the weights of a scheme play no part
		count = func(_ context.Context, prefix []int) (uint64, error) { return s.Complete(n, prefix), nil }
		differs = "the board with first rows %s has %d completions, in the reference %d"
	}
	if c.referencePieces[key] == nil {
		c.referencePieces[key] = draw(referenceFor(key.scheme), n)
	}
	return unit.Guard(s.Name, n, func() error {
		for _, p := range c.referencePieces[key] {
			got, err := count(c.ctx, slices.Clone(p.queens))
			if err != nil {
				return err
			}
			if got != p.count {
				return fmt.Errorf(differs, columnsText(p.queens), got, p.count)
			}
		}
		return nil
	})
}

func (c *checker) drawPrefixes(_ *reference, n int) (pieces []piece) {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	for range prefixesPerN {
		prefix := randomSolution(n, random)[:backtrack.KernelDepth(n)]
		pieces = append(pieces, piece{prefix, completions(c.ctx, n, prefix)})
	}
	return pieces
}

// drawPieces returns one piece of a board, and of an odd board a second with a
// queen in the centre, which symmetry rules treat apart.
func (c *checker) drawPieces(scheme *reference, n int) []piece {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	var pieces []piece
	for len(pieces) < 1+n%2 && c.ctx.Err() == nil {
		solution := randomSolution(n, random)
		hasCentre, wantCentre := 2*solution[n/2]+1 == n, len(pieces) == 1
		if hasCentre != wantCentre {
			continue
		}
		// A scheme counts about one solution in eight, and turning one is quicker than finding another.
		for _, image := range imagesOf(solution) {
			if count, counted := scheme.piece(c.ctx, image); counted {
				pieces = append(pieces, piece{image, count})
				break
			}
		}
	}
	return pieces
}

// imagesOf returns a solution in each of its four turns, and the mirror image of each.
func imagesOf(solution []int) (images [][]int) {
	n := len(solution)
	for range 4 {
		turned, mirrored := make([]int, n), make([]int, n)
		for row, col := range solution {
			turned[col], mirrored[row] = n-1-row, n-1-col
		}
		images = append(images, solution, mirrored)
		solution = turned
	}
	return images
}

// randomSolution places queens at random, starting again at each dead end.
func randomSolution(n int, random *rand.Rand) []int {
	b := newBoard(n, nil)
	for len(b.queens) < n {
		order := random.Perm(n)
		if at := slices.IndexFunc(order, b.safe); at >= 0 {
			b.push(order[at])
		} else {
			b = newBoard(n, nil)
		}
	}
	return b.queens
}
