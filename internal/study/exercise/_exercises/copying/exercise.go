package copying

// isFull reports whether every row has a queen, once so many have one.
func (b board) isFull(rows int) bool { return rows == b.n }

// isFree reports whether no queen attacks a square.
func (b board) isFree(row, col int) bool { return attackersOf(b, row, col) == 0 }

// attackersOf returns the number of queens that attack a square.
func attackersOf(b board, row, col int) int { return int(b.attackers[row][maxN+col]) }
