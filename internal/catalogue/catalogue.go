// Package catalogue holds every rung as a value. It is the only code that
// knows the rungs one by one: rungs.go is generated from the table in gen and
// from the folders that users have added to variants.
package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Rung is one entry of the catalogue.
type Rung struct {
	Name   string
	Parent string // the rung that it adds its idea to; empty for the first
	Idea   string
	QuickN int // the largest size that it counts in about a second, on one core
	// Added says that a user added the rung, so that its QuickN is a guess.
	Added bool
	*unit.Solver
	// Count is the function that the rung's package exports. It need not use the Solver.
	Count func(n int) (uint64, error)
	// Twin is the same search with each step reported, or nil if the rung has none.
	Twin *Twin
}

// All returns every rung, available or not. Each comes after its parent.
func All() []*Rung { return slices.Clone(rungs) }

// Lookup returns the rung with the given name.
func Lookup(name string) (*Rung, error) {
	var names []string
	for _, r := range rungs {
		if r.Name == name {
			return r, nil
		}
		names = append(names, r.Name)
	}
	return nil, fmt.Errorf("unknown variant %.40q: choose from %s; for a rung of your own, run go generate and build again", name, strings.Join(names, ", "))
}

// ExerciseMark starts the Idea of a rung that nqueens exercise start has written.
const ExerciseMark = "Exercise: "

// IsExercise reports whether the rung is a student's exercise, and so no step of the ladder.
func (r *Rung) IsExercise() bool { return strings.HasPrefix(r.Idea, ExerciseMark) }

// Available reports whether this machine and build can run the rung.
func (r *Rung) Available() bool { return r.Unavailable() == "" }

// Check says why the rung cannot count a board of size n, if it cannot, and which rung can.
func (r *Rung) Check(n int) error {
	if err := unit.CheckSizeUpTo(n, unit.MaxBigN); err != nil {
		return err
	}
	if !r.Available() {
		// A rung of the same scheme is best, because it can finish the same checkpoints.
		standIn := cmp.Or(DefaultFor(r.Scheme, n), Default(n))
		return fmt.Errorf("variant %s is unavailable (%s): use %s", r.Name, r.Unavailable(), standIn.Name)
	}
	if n > r.LargestN() {
		return fmt.Errorf("variant %s counts boards up to size %d: use %s for size %d", r.Name, r.LargestN(), Default(n).Name, n)
	}
	return nil
}

// Plan splits a board of size n into units. A panic in the rung's code, then or
// in a worker, is a *unit.Fault. Code that is timed uses Solver.Plan, which adds nothing.
func (r *Rung) Plan(n int) (unit.Plan, error) {
	if err := r.Check(n); err != nil {
		return unit.Plan{}, err
	}
	return r.GuardedPlan(r.Name, n)
}

// CheckUnits refuses a rung that has no units, for a use that needs them, such as "a checkpoint".
func (r *Rung) CheckUnits(use string) error {
	if r.Whole {
		return fmt.Errorf("variant %s counts a whole board in one call, and %s needs units: use another rung, or give it a split (nqueens new --split)", r.Name, use)
	}
	return nil
}

// A winner is a rung that beats all later winners from some size on. Below
// that size its set-up costs more than its idea saves.
type winner struct {
	rung  *Rung
	fromN int
}

// winsAt leaves an odd board to the other rungs if the scheme is unit.Shapes, which shares nothing there.
func (w winner) winsAt(n int) bool {
	return n >= w.fromN && (w.rung.Scheme != unit.Shapes || n%2 == 0)
}

// Default returns the fastest rung that this machine can run at size n.
func Default(n int) *Rung {
	for _, w := range winners {
		if w.winsAt(n) && w.rung.Available() {
			return w.rung
		}
	}
	return winners[len(winners)-1].rung
}

// StoredScheme is the scheme of a new checkpoint or shard. Work that is stored
// or shared must split the same way on every machine, so only n decides.
func StoredScheme(n int) unit.Scheme {
	if scheme := Default(n).Scheme; scheme == unit.Shapes { // its rung runs on every machine
		return scheme
	}
	return unit.Colours
}

// DefaultFor returns the fastest rung of a scheme that this machine can run at size n, or nil if there is none.
func DefaultFor(scheme unit.Scheme, n int) *Rung {
	for _, r := range preferred {
		if r.Scheme == scheme && r.Available() && n <= r.LargestN() {
			return r
		}
	}
	return nil
}
