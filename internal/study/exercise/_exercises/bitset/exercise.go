package bitset

// squares is a set of the columns of one row. Its zero value is empty.
type squares [maxN]bool

// with returns the set with one more column.
func (s squares) with(col int) squares {
	s[col] = true
	return s
}

// union returns the columns that are in either set.
func (s squares) union(other squares) squares {
	for col := range s {
		s[col] = s[col] || other[col]
	}
	return s
}

// movedRight adds 1 to each column. One that reaches maxN is dropped.
func (s squares) movedRight() (moved squares) {
	for col := 1; col < maxN; col++ {
		moved[col] = s[col-1]
	}
	return moved
}

// movedLeft takes 1 from each column. One that falls below 0 is dropped.
func (s squares) movedLeft() (moved squares) {
	for col := 1; col < maxN; col++ {
		moved[col-1] = s[col]
	}
	return moved
}

// firstMissing returns the lowest column that is not in the set, or maxN if all are.
func (s squares) firstMissing() int {
	for col, has := range s {
		if !has {
			return col
		}
	}
	return maxN
}
