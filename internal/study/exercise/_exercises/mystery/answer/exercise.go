package mystery

import "fmt"

// A board has masks with a bit for each square of its next row: those that exist, and those under attack.
type board struct{ all, cols, diag, anti uint32 }

func newBoard(n int) (b board) {
	for col := range n {
		b.all |= square(col)
	}
	return b
}

func square(col int) uint32 { return 1 << col }

// with returns the board with a queen in its next row. It panics if the column is not on the board.
func (b board) with(col int) board {
	queen := square(col)
	if b.all&queen == 0 {
		panic(fmt.Errorf("column %d is not on the board %+v", col, b))
	}
	return board{b.all, b.cols | queen, (b.diag | queen) << 1, (b.anti | queen) >> 1}
}

// free returns the squares of the next row that no queen attacks.
func (b board) free() uint32 { return b.all &^ (b.cols | b.diag | b.anti) }
