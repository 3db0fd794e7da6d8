// Package counting is the one path along which the command, the library and the
// benchmarks count a board. It chooses a rung, splits the board, and runs the units
// on several threads: all of them or a shard, from the start or from a saved state.
package counting

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Request says what to count.
type Request struct {
	N       int
	Variant string      // empty for the best that suits
	Scheme  unit.Scheme // empty for any that suits
	Shard   Shard       // the zero value stands for the whole board
	// Stored says that the progress will be saved, and so may be resumed on another machine.
	Stored bool
}

// A State is how far a count has got. It is all that a store keeps.
type State struct {
	N      int
	Scheme unit.Scheme
	Shard  Shard
	Units  int // in the shard
	Tally
}

// Finished reports whether Sum is the shard's whole count.
func (s State) Finished() bool { return s.Done() == s.Units }

// Percent is the share of the units that are done, never rounded up to 100.
func (s State) Percent() float64 {
	if s.Finished() {
		return 100
	}
	return min(100*float64(s.Done())/float64(s.Units), 99.9)
}

// A Count is a request that is ready to run, or to go on.
type Count struct {
	State
	Rung *catalogue.Rung
	// Store, if set, is given the state to save while the count runs.
	Store func(State) error
	plan  unit.Plan
}

// Begin plans a count from its start.
func Begin(r Request) (*Count, error) {
	rung, err := r.Rung()
	if err != nil {
		return nil, err
	}
	return r.plan(rung)
}

// Resume plans the rest of a saved count. Its errors call the state by the given name.
func Resume(r Request, saved State, name string) (*Count, error) {
	r.Stored = true
	rung, err := r.Rung()
	switch {
	case saved.N != r.N:
		err = fmt.Errorf("%s is a count of N=%d, not N=%d: use another file", name, saved.N, r.N)
	case saved.Shard != r.shard():
		err = fmt.Errorf("%s holds %s, not %s: use another file, or the same --shard", name, describe(saved.Shard), describe(r.shard()))
	case !slices.Contains(Schemes(), string(saved.Scheme)):
		err = fmt.Errorf("%s has the units of scheme %.40q, and no rung here has that scheme: put back the folder of the rung that wrote it and run go generate, or use the nqueens that wrote it", name, saved.Scheme)
	case err != nil || rung.Scheme == saved.Scheme:
	case r.Scheme != "":
		err = fmt.Errorf("%s has the units of scheme %q, not %q: leave out --scheme to resume it, or move the file away to count it again", name, saved.Scheme, r.Scheme)
	case r.Variant != "":
		err = fmt.Errorf("%s has the units of scheme %q, and variant %s those of %q: leave out --variant", name, saved.Scheme, rung.Name, rung.Scheme)
	default:
		rung, err = fastestOf(saved.Scheme, r.N)
	}
	if err != nil {
		return nil, err
	}
	c, err := r.plan(rung)
	if err != nil {
		return nil, err
	}
	if saved.Units != c.Units {
		return nil, fmt.Errorf("%s has %d units, and variant %s now has %d for %s: the split of scheme %q has changed since the file was written. "+
			"Put the earlier split back to resume it, or move the file away to count again", name, saved.Units, rung.Name, c.Units, describe(c.Shard), saved.Scheme)
	}
	c.State = saved
	return c, nil
}

func describe(s Shard) string {
	if s == Whole {
		return "a whole count"
	}
	return "shard " + s.String()
}

func (r Request) shard() Shard { return cmp.Or(r.Shard, Whole) }

// Rung chooses the rung for a count that has not begun.
func (r Request) Rung() (*catalogue.Rung, error) {
	if err := unit.CheckSizeUpTo(r.N, unit.MaxBigN); err != nil {
		return nil, err
	}
	switch {
	case r.Variant != "":
		return r.namedRung()
	case r.Scheme != "":
		return fastestOf(r.Scheme, r.N)
	case r.Stored || r.shard() != Whole:
		return fastestOf(catalogue.StoredScheme(r.N), r.N)
	}
	return catalogue.Default(r.N), nil
}

// namedRung returns the rung that the request names, if it has the units that the request needs.
func (r Request) namedRung() (*catalogue.Rung, error) {
	rung, err := catalogue.Lookup(r.Variant)
	switch {
	case err != nil:
		return nil, err
	case r.Scheme != "" && r.Scheme != rung.Scheme:
		return nil, fmt.Errorf("variant %s has the units of scheme %q, not %.40q: leave out --variant or --scheme", rung.Name, rung.Scheme, r.Scheme)
	case r.shard() != Whole:
		return rung, rung.CheckUnits("a shard")
	case r.Stored:
		return rung, rung.CheckUnits("a checkpoint")
	}
	return rung, nil
}

func fastestOf(scheme unit.Scheme, n int) (*catalogue.Rung, error) {
	if rung := catalogue.DefaultFor(scheme, n); rung != nil {
		return rung, nil
	}
	// A user's rung counts only if it is named.
	for _, rung := range catalogue.All() {
		if rung.Scheme == scheme && rung.Check(n) == nil {
			return nil, fmt.Errorf("scheme %q is that of a rung of yours: add --variant %s", scheme, rung.Name)
		}
	}
	if slices.Contains(Schemes(), string(scheme)) {
		return nil, fmt.Errorf("no rung of scheme %q counts size %d here: use %s, on scheme %s", scheme, n, catalogue.Default(n).Name, catalogue.Default(n).Scheme)
	}
	return nil, fmt.Errorf("unknown scheme %.40q: choose from %s", scheme, strings.Join(Schemes(), ", "))
}

// Schemes returns the names of the rungs' schemes, in the order of the ladder.
func Schemes() (names []string) {
	for _, rung := range catalogue.All() {
		if !rung.Whole && !slices.Contains(names, string(rung.Scheme)) {
			names = append(names, string(rung.Scheme))
		}
	}
	return names
}

func (r Request) plan(rung *catalogue.Rung) (*Count, error) {
	if err := CheckRoomToPlan(r.N); err != nil {
		return nil, err
	}
	whole, err := rung.Plan(r.N)
	if err != nil {
		return nil, err
	}
	plan := r.shard().Plan(whole)
	state := State{N: r.N, Scheme: rung.Scheme, Shard: r.shard(), Units: plan.Units, Tally: Tally{Sum: new(big.Int)}}
	return &Count{State: state, Rung: rung, plan: plan}, nil
}
