// Package emit turns a solver's specification into Go source. It does no I/O.
//
// A backtracking solver is three independent choices. The state (state.go)
// writes how one square is tried, the control (control.go) writes how the
// search moves between rows, and the symmetry (symmetry.go) writes which
// squares of the first row are searched. The same search is then wrapped as a
// rung (rung.go), as an observed twin (twins.go), or as a file of its own (standalone.go).
package emit

import (
	"fmt"
)

// State is how a solver remembers which squares are attacked.
type State string

// Control is how a solver moves between rows.
type Control string

// Symmetry is which images of a board a solver leaves unsearched.
type Symmetry string

// The values of each choice.
const (
	Scan    State = "scan"
	Tables  State = "tables"
	Bitmask State = "bitmask"

	Recursive Control = "recursive"
	Stack     Control = "stack"
	Unrolled  Control = "unrolled"

	None   Symmetry = "none"
	Mirror Symmetry = "mirror"
)

// Each choice's values, the plainest first.
var (
	States     = []State{Scan, Tables, Bitmask}
	Controls   = []Control{Recursive, Stack, Unrolled}
	Symmetries = []Symmetry{None, Mirror}
)

// A Spec describes one backtracking solver. Every combination is valid.
type Spec struct {
	State    State
	Control  Control
	Symmetry Symmetry
}

// Specs returns all combinations, the textbook solver first.
func Specs() []Spec {
	var specs []Spec
	for _, state := range States {
		for _, control := range Controls {
			for _, symmetry := range Symmetries {
				specs = append(specs, Spec{state, control, symmetry})
			}
		}
	}
	return specs
}

// String gives the spec as it stands in a benchmark's name.
func (s Spec) String() string {
	return fmt.Sprintf("state=%s/control=%s/symmetry=%s", s.State, s.Control, s.Symmetry)
}

// Sizes is an inclusive range of board sizes.
type Sizes struct{ Min, Max int }
