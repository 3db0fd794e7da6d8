package dispatch

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// A rule's apply returns a square's bit if it allows a queen there, and otherwise 0.
type (
	columnRule       struct{}
	diagonalRule     struct{}
	antidiagonalRule struct{}
)

func (columnRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Cols }

func (diagonalRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Diag }

func (antidiagonalRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Anti }

// ifAllowed returns a square's bit if every rule allows a queen there, and otherwise 0.
func ifAllowed(a backtrack.Attacks, square uint32) uint32 {
	square = columnRule{}.apply(a, square)
	square = diagonalRule{}.apply(a, square)
	return antidiagonalRule{}.apply(a, square)
}
