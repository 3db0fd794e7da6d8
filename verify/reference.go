package verify

// The reference is written by hand and shares no code with the generator or
// the drivers. It uses no bit tricks, so it cannot share their mistakes either.

// A board is the reference's position: the queens of the first rows.
type board struct {
	n                       int
	queens                  []int
	column, rising, falling []bool
}

func newBoard(n int, prefix []int) *board {
	b := &board{n: n, column: make([]bool, n), rising: make([]bool, 2*n), falling: make([]bool, 2*n)}
	for _, col := range prefix {
		b.push(col)
	}
	return b
}

// safe reports whether the next row's queen can stand in col.
func (b *board) safe(col int) bool {
	row := len(b.queens)
	return !b.column[col] && !b.rising[row+col] && !b.falling[b.n+row-col]
}

func (b *board) mark(row, col int, held bool) {
	b.column[col], b.rising[row+col], b.falling[b.n+row-col] = held, held, held
}

func (b *board) push(col int) {
	b.mark(len(b.queens), col, true)
	b.queens = append(b.queens, col)
}

func (b *board) pop() {
	row := len(b.queens) - 1
	b.mark(row, b.queens[row], false)
	b.queens = b.queens[:row]
}

// fill visits every way to extend the board to len(choices) rows, with each
// row's queen in one of that row's choices.
func (b *board) fill(choices [][]int, visit func(queens []int)) {
	row := len(b.queens)
	if row == len(choices) {
		visit(b.queens)
		return
	}
	for _, col := range choices[row] {
		if b.safe(col) {
			b.push(col)
			b.fill(choices, visit)
			b.pop()
		}
	}
}

// anyColumn returns the choices that restrict nothing, for the given number of rows.
func anyColumn(n, rows int) [][]int {
	columns := make([]int, n)
	for col := range columns {
		columns[col] = col
	}
	choices := make([][]int, rows)
	for row := range choices {
		choices[row] = columns
	}
	return choices
}

// completions counts the solutions that start with prefix.
func completions(n int, prefix []int) uint64 {
	var count uint64
	newBoard(n, prefix).fill(anyColumn(n, n), func([]int) { count++ })
	return count
}

// isSolution checks a board against the rules of chess, pair by pair.
func isSolution(n int, queens []int) bool {
	for row, col := range queens {
		if col < 0 || col >= n {
			return false
		}
		for earlier, other := range queens[:row] {
			if col == other || col-other == row-earlier || other-col == row-earlier {
				return false
			}
		}
	}
	return len(queens) == n
}
