package contracts

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/colour/join"
)

// Sets of join.Kernels differ in the width of a mask, so they cannot be compared
// word for word. Instead the files join_*.go state each kernel's contract once more, as
// plainly as possible and for any width. Kernels in Go and in assembly must all agree
// with that statement, and stay inside their buffers.

func checkColourJoin(k *join.Kernels, mayAllocate bool) error {
	for _, kernel := range allChecks() {
		if err := kernel.run(&checker{Kernels: k, words: k.Lanes / 64, mustNotAllocate: !mayAllocate}); err != nil {
			return err
		}
	}
	return nil
}

// A check tries one kernel on many cases.
type check struct {
	name  string
	cases func(*checker)
}

func allChecks() []check {
	return []check{
		{name: "Sieve", cases: (*checker).sieve},
		{name: "SieveOctets", cases: (*checker).sieveOctets},
		{name: "Slice", cases: (*checker).slice},
		{name: "Combine", cases: (*checker).combine},
		{name: "Tally", cases: (*checker).tally},
		{name: "Drain", cases: (*checker).drain},
		{name: "Match", cases: (*checker).match},
		{name: "Record", cases: (*checker).record},
		{name: "Turn", cases: (*checker).turn},
		{name: "Dot", cases: (*checker).dot},
	}
}

// run returns the first fault that the cases show. It needs a new checker.
func (kernel check) run(c *checker) (err error) {
	// A touch of a fence then panics, where it would end the program.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer c.freeRegions()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s, on %s: %s", kernel.name, c.description, c.explain(cause))
		}
	}()
	c.random = rand.New(rand.NewPCG(11, 12))
	kernel.cases(c)
	return nil
}

// A checker has the state of one check.
type checker struct {
	*join.Kernels       // nil in the checks of other drivers
	words           int // in a mask
	random          *rand.Rand
	mustNotAllocate bool

	tried       int
	description string   // of the case being tried
	buffers     []buffer // its arguments
	regions     []region // their memory, which the next case uses again
}

// begin starts a case, and describes it for the report of a fault.
func (c *checker) begin(format string, args ...any) {
	c.description = fmt.Sprintf(format, args...)
	c.buffers = c.buffers[:0]
	c.tried++
}

// A fault says what a kernel did wrong.
type fault string

// failf ends the check with a fault, as Fatalf ends a test.
func failf(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

// casesPerAllocationCount spaces out the counting of allocations, which stops the whole program.
const casesPerAllocationCount = 29

// call runs a kernel on the case's buffers, and fails on any fault but a wrong result.
func (c *checker) call(kernel func()) {
	afresh := func() {
		for _, b := range c.buffers {
			b.fill()
		}
		kernel()
	}
	if !c.mustNotAllocate || c.tried%casesPerAllocationCount != 1 {
		afresh()
	} else if allocates(afresh) {
		failf("it allocates")
	}
	for _, b := range c.buffers {
		b.checkForDamage()
	}
}

// allocates reports whether every one of a few calls allocates. During some of them, other goroutines may.
func allocates(call func()) bool {
	var before, after runtime.MemStats
	for range 10 {
		runtime.ReadMemStats(&before)
		call()
		runtime.ReadMemStats(&after)
		if after.Mallocs == before.Mallocs {
			return false
		}
	}
	return true
}

// compare fails at the first item that differs.
func compare[T uint16 | uint64](name string, got, want []T) {
	if len(got) != len(want) {
		failf("%s has %d items, want %d", name, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			failf("%s[%d] is %#x, want %#x", name, i, got[i], want[i])
		}
	}
}

// returned fails if a kernel's result is not the one wanted.
func returned[T int | uint64](got, want T) {
	if got != want {
		failf("it returns %d, want %d", got, want)
	}
}

// edges returns the lengths up to a limit at which a loop is likely to go wrong:
// all short ones, and those around each power of two and around the limit.
func edges(limit int) []int {
	var lengths []int
	for length := range 18 {
		lengths = append(lengths, length)
	}
	for power := 32; power <= limit; power *= 2 {
		lengths = append(lengths, power-1, power, power+1)
	}
	lengths = append(lengths, limit-1, limit)
	slices.Sort(lengths)
	return slices.DeleteFunc(slices.Compact(lengths), func(length int) bool { return length > limit })
}

// list returns a slice with a new item in each place.
func list[T any](length int, item func() T) []T {
	items := make([]T, length)
	for i := range items {
		items[i] = item()
	}
	return items
}

// junk returns what a buffer might hold from an earlier use.
func junk[T uint16 | uint64](c *checker, length int) []T {
	return list(length, func() T { return T(c.random.Uint64()) })
}

// upTo returns a number from 0 to most, and often one of those two.
func (c *checker) upTo(most int) int {
	switch c.random.IntN(8) {
	case 0:
		return 0
	case 1:
		return most
	}
	return c.random.IntN(most + 1)
}
