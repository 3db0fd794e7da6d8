package counting

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Unique returns the number of solutions that differ under rotation and
// reflection, given the total. By Burnside's lemma that is the average number
// that each of the eight symmetries leaves unchanged. No reflection leaves a
// solution unchanged, except the single queen of N=1.
func Unique(ctx context.Context, n int, total *big.Int) (*big.Int, error) {
	if n == 1 {
		return total, nil
	}
	halfTurn, quarterTurn, err := Unchanged(ctx, n)
	if err != nil {
		return nil, err
	}
	sum := new(big.Int).SetUint64(halfTurn + 2*quarterTurn)
	sum.Add(sum, total)
	unique, rest := sum.QuoRem(sum, big.NewInt(8), new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("the total %d for N=%d is wrong: with the symmetric solutions it must be a multiple of 8", total, n)
	}
	return unique, nil
}

// Unchanged counts the solutions that a half turn, and a quarter turn, leaves unchanged.
func Unchanged(ctx context.Context, n int) (halfTurn, quarterTurn uint64, err error) {
	if n == 1 {
		return 1, 1, nil
	}
	s := halfTurnSearch{ctx: ctx, n: n}
	// A queen on a longest diagonal would attack its own image. An odd board's centre is its own image.
	longest, cols := uint64(1)<<(n-1), uint64(1)<<n-1
	if n%2 == 1 {
		cols &^= 1 << (n / 2)
		s.queens[n/2] = n / 2
	}
	// Mirror images pair up, so the first queen stays on the left.
	s.fill(n/2-1, cols, 1<<(n/2)-1, longest, longest)
	return 2 * s.halfTurn, 2 * s.quarterTurn, ctx.Err()
}

// A halfTurnSearch asks whether to stop while at least pollRows rows are still to fill.
const pollRows = 6

// A halfTurnSearch fills the top half of a board from the middle up, which meets dead
// ends soonest. Each queen brings its image in the bottom half.
type halfTurnSearch struct {
	ctx                   context.Context
	n                     int
	queens                [unit.MaxBigN]int
	halfTurn, quarterTurn uint64
}

// fill tries the allowed squares of row. cols holds the free columns, diag the
// taken values of col-row+n-1, and anti those of col+row.
func (s *halfTurnSearch) fill(row int, cols, allowed, diag, anti uint64) {
	if row >= pollRows && s.ctx.Err() != nil {
		return
	}
	last := s.n - 1
	for free := cols & allowed &^ (diag>>((last-row)&63) | anti>>(row&63)); free != 0; free &= free - 1 {
		col := bits.TrailingZeros64(free)
		s.queens[row], s.queens[last-row] = col, last-col
		if row == 0 {
			s.record()
			continue
		}
		s.fill(row-1, cols&^withImage(col, last), cols, diag|withImage(col-row+last, 2*last), anti|withImage(col+row, 2*last))
	}
}

// withImage returns the bits of a line and of its image, among lines numbered 0 to last.
func withImage(line, last int) uint64 { return 1<<(line&63) | 1<<((last-line)&63) }

// record counts a board. Two quarter turns make a half turn, so those boards are among these.
func (s *halfTurnSearch) record() {
	s.halfTurn++
	for row, col := range s.queens[:s.n] {
		if s.queens[col] != s.n-1-row {
			return
		}
	}
	s.quarterTurn++
}
