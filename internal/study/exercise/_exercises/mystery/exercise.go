package mystery

import (
	"fmt"
	"math"
)

// A board has masks with a bit for each square of its next row: those that exist, and those under attack.
type board struct{ all, cols, diag, anti uint32 }

func newBoard(n int) (b board) {
	for col := range n {
		b.all |= square(col)
	}
	return b
}

func square(col int) uint32 { return uint32(math.Pow(2, float64(col))) }

// with returns the board with a queen in its next row. It panics if the column is not on the board.
func (b board) with(col int) board {
	queen := square(col)
	require(b.all&queen != 0, fmt.Errorf("column %d is not on the board %+v", col, b))
	return board{b.all, b.cols | queen, (b.diag | queen) << 1, (b.anti | queen) >> 1}
}

func require(ok bool, otherwise error) {
	if !ok {
		panic(otherwise)
	}
}

// free returns the squares of the next row that no queen attacks.
func (b board) free() uint32 {
	free := b.all
	for _, attacked := range b.attacks() {
		free &^= attacked
	}
	return free
}

func (b board) attacks() map[rune]uint32 {
	return map[rune]uint32{'|': b.cols, '\\': b.diag, '/': b.anti}
}
