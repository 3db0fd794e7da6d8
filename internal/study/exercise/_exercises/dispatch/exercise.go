package dispatch

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// A rule returns a square's bit if it allows a queen there, and otherwise 0.
type rule interface {
	apply(a backtrack.Attacks, square uint32) uint32
}

type (
	columnRule       struct{}
	diagonalRule     struct{}
	antidiagonalRule struct{}
)

func (columnRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Cols }

func (diagonalRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Diag }

func (antidiagonalRule) apply(a backtrack.Attacks, square uint32) uint32 { return square &^ a.Anti }

var rules = []rule{columnRule{}, diagonalRule{}, antidiagonalRule{}}

// ifAllowed returns a square's bit if every rule allows a queen there, and otherwise 0.
func ifAllowed(a backtrack.Attacks, square uint32) uint32 {
	for _, r := range rules {
		square = r.apply(a, square)
	}
	return square
}
