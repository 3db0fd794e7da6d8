package mystery

import "testing"

func TestAColumnOffTheBoardPanics(t *testing.T) {
	for _, col := range []int{-1, 8, 9, maxN} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("with must panic if the column is not on the board, but at N=8 it takes column %d", col)
				}
			}()
			newBoard(8).with(col)
		}()
	}
}
