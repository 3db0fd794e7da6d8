// Package observe is the interface between the generated twins and whatever watches them.
package observe

import "github.com/nqueens/nqueens/internal/solver/backtrack"

// An Observer is told each step of a search. Rows and columns count from 0.
// Every Try is followed by any Compare calls and then by one Reject or Place.
// A Place on the last row is a solution.
type Observer interface {
	// Try says that the search looks at a square.
	Try(row, col int)
	// Compare says that the square is checked against the queen of an earlier
	// row. Only the scan state compares, and it stops at the first attacker.
	Compare(earlier int)
	// Reject says that the square is attacked.
	Reject(row, col int)
	// Place says that the square gets a queen. To end the search, return false
	// from then on; a few more events arrive while it unwinds.
	Place(row, col int) bool
	// Lift says that the queen of a row is taken back.
	Lift(row int)
}

// A Twin is a rung's search, generated for the same state with calls to an Observer.
type Twin struct {
	MaxN     int
	Symmetry backtrack.Symmetry
	// Walk searches a board of size 1 to MaxN and returns its count.
	Walk func(n int, obs Observer) uint64
}

// Nothing is an Observer that ignores every step. Embed it to handle only some.
type Nothing struct{}

func (Nothing) Try(row, col int)        {}
func (Nothing) Compare(earlier int)     {}
func (Nothing) Reject(row, col int)     {}
func (Nothing) Place(row, col int) bool { return true }
func (Nothing) Lift(row int)            {}
