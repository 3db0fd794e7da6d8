package halfboard

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// The two highest bits of a key are for the diagonals from the top of an odd
// board's middle column. They never reach the bottom half, so the join ignores them.
const (
	edgeDiag uint64 = 1 << 62
	edgeAnti uint64 = 1 << 63
)

// A keyLayout gives a bit to each diagonal that passes through more than one
// quadrant. The key of some queens is the OR of their squares' keys.
type keyLayout struct {
	// diagonals is the number of low bits that can join a top to a bottom. The
	// more often both halves use a diagonal, the higher its bit.
	diagonals int
	square    [unit.MaxN][unit.MaxN]uint64
}

// tied is the bit above the diagonals. It marks the halves that symmetry.go calls tied.
func (l *keyLayout) tied() uint64 { return 1 << l.diagonals }

func newKeyLayout(n int) keyLayout {
	// A line is a diagonal, or an antidiagonal, at some offset from the longest.
	type line struct {
		anti   bool
		offset int
	}
	h := n / 2
	var lines []line
	for offset := 1 - h; offset < h; offset++ {
		lines = append(lines, line{false, offset}, line{true, offset})
	}
	// Long lines are used most. Units are turned so that the north-west and
	// south-east hold most queens, which favours diagonals by about 7 to 4.
	use := func(l line) int {
		length := h - max(l.offset, -l.offset)
		if l.anti {
			return 4 * length
		}
		return 7 * length
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(use(a), use(b)) })

	var diag, anti [2 * unit.MaxN]uint64 // by offset+n
	for bit, l := range lines {
		if l.anti {
			anti[l.offset+n] = 1 << bit
		} else {
			diag[l.offset+n] = 1 << bit
		}
	}
	if n%2 == 1 {
		diag[h+n], anti[-h+n] = edgeDiag, edgeAnti
	}
	layout := keyLayout{diagonals: len(lines)}
	for row := range n {
		for col := range n {
			layout.square[row][col] = diag[col-row+n] | anti[col+row-(n-1)+n]
		}
	}
	return layout
}
