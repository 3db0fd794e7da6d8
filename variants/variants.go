// Package variants is the catalogue of the ladder: each rung's name, the rung
// it builds on, its one idea, and whether this machine can run it.
//
// Each rung is also a package of its own, variants/<name>, that exports
// Count(n int) (uint64, error) and can be imported alone.
package variants

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/unit"
	// Linking a rung registers its solver.
	_ "github.com/nqueens/nqueens/variants/bitmask"
	_ "github.com/nqueens/nqueens/variants/branchless"
	_ "github.com/nqueens/nqueens/variants/iterative"
	_ "github.com/nqueens/nqueens/variants/meet"
	_ "github.com/nqueens/nqueens/variants/meetsimd"
	_ "github.com/nqueens/nqueens/variants/mirror"
	_ "github.com/nqueens/nqueens/variants/recursive"
	_ "github.com/nqueens/nqueens/variants/simd"
	_ "github.com/nqueens/nqueens/variants/tables"
	_ "github.com/nqueens/nqueens/variants/unrolled"
)

// A Variant describes one rung.
type Variant struct {
	Name   string
	Parent string // the rung that it adds its idea to; empty for the first
	Idea   string
	MaxN   int // the largest size that it counts
	QuickN int // the largest size that it counts in about a second, on one core
	// Unavailable says why this machine or build cannot run it, and is empty if it can.
	Unavailable string
}

// Available reports whether this machine and build can run the variant.
func (v Variant) Available() bool { return v.Unavailable == "" }

var ladder = withLimits([]Variant{
	{Name: "recursive", QuickN: 12, Idea: "The textbook solver: compare each square with every earlier queen."},
	{Name: "iterative", Parent: "recursive", QuickN: 12, Idea: "The same search on an explicit stack."},
	{Name: "tables", Parent: "recursive", QuickN: 13, Idea: "Flags for columns and diagonals make the safety check O(1)."},
	{Name: "bitmask", Parent: "tables", QuickN: 14, Idea: "The flags become three words, and only free squares are visited."},
	{Name: "unrolled", Parent: "bitmask", QuickN: 14, Idea: "One function per size: nested loops, constant masks, no calls."},
	{Name: "mirror", Parent: "unrolled", QuickN: 15, Idea: "Search half of the first row and double the count."},
	{Name: "branchless", Parent: "mirror", QuickN: 15, Idea: "Advance batches of boards, so that no branch depends on the data."},
	{Name: "simd", Parent: "branchless", QuickN: 16, Idea: "The same step on eight boards at once, in AVX2 assembly."},
	{Name: "meet", Parent: "mirror", QuickN: 17, Idea: "Enumerate half boards and join them on their diagonals."},
	{Name: "meetsimd", Parent: "meet", QuickN: 18, Idea: "The join's hot loops in AVX2 assembly."},
})

// withLimits fills in what only a rung's solver knows.
func withLimits(rungs []Variant) []Variant {
	for i := range rungs {
		solver := unit.Registered(rungs[i].Name)
		rungs[i].MaxN, rungs[i].Unavailable = solver.MaxN, solver.Unavailable
	}
	return rungs
}

// All returns every rung, available or not, from the bottom of the ladder up.
func All() []Variant { return slices.Clone(ladder) }

// Lookup returns the rung with the given name.
func Lookup(name string) (Variant, error) {
	for _, v := range ladder {
		if v.Name == name {
			return v, nil
		}
	}
	names := make([]string, len(ladder))
	for i, v := range ladder {
		names[i] = v.Name
	}
	return Variant{}, fmt.Errorf("unknown variant %.40q: choose from %s", name, strings.Join(names, ", "))
}

// winners lists, best first, the size from which a rung beats all that follow
// it. Below that size its set-up costs more than its idea saves.
var winners = []struct {
	name  string
	fromN int
}{
	{"meetsimd", 14},
	{"simd", 10},
	{"meet", 12},
	{"branchless", 11},
}

// Fastest returns the fastest rung that this machine can run at size n.
func Fastest(n int) Variant {
	for _, winner := range winners {
		if v, _ := Lookup(winner.name); n >= winner.fromN && v.Available() {
			return v
		}
	}
	v, _ := Lookup("mirror")
	return v
}
