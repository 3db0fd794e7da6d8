package contracts

import (
	"errors"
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
		kernel.mayAllocate = mayAllocate
		if err := kernel.run(k); err != nil {
			return fmt.Errorf("%s, on %w", kernel.name, err)
		}
	}
	return nil
}

// A check tries one kernel on many cases.
type check struct {
	name        string
	cases       func(*checker)
	mayAllocate bool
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

// run returns the first fault that the cases show.
func (kernel check) run(k *join.Kernels) error {
	// A touch of a fence then panics, where it would end the program.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	c := &checker{Kernels: k, words: k.Lanes / 64, random: rand.New(rand.NewPCG(11, 12)), mayAllocate: kernel.mayAllocate}
	defer c.freeRegions()
	kernel.cases(c)
	return c.fault
}

// A checker has the state of one check.
type checker struct {
	*join.Kernels
	words       int // in a mask
	random      *rand.Rand
	mayAllocate bool

	tried   int
	fault   error
	buffers []buffer // of the case being tried
	regions []region // their memory, which the next case uses again
}

// try runs one case, unless an earlier one has failed.
func (c *checker) try(description string, body func() error) {
	if c.fault != nil {
		return
	}
	c.buffers = c.buffers[:0]
	if err := body(); err != nil {
		c.fault = fmt.Errorf("%s: %w", description, err)
	}
	c.tried++
}

// casesPerAllocationCount spaces out the counting of allocations, which stops the whole program.
const casesPerAllocationCount = 29

// call runs a kernel on the case's buffers, and reports any fault but a wrong result.
func (c *checker) call(kernel func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = c.explainPanic(cause)
		}
	}()
	afresh := func() {
		for _, b := range c.buffers {
			b.fill()
		}
		kernel()
	}
	if c.mayAllocate || c.tried%casesPerAllocationCount != 0 {
		afresh()
	} else if allocates(afresh) {
		return errors.New("it allocates")
	}
	for _, b := range c.buffers {
		if err := b.damage(); err != nil {
			return err
		}
	}
	return nil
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

// compare names the first item that differs.
func compare[T uint16 | uint64](name string, got, want []T) error {
	if len(got) != len(want) {
		return fmt.Errorf("%s has %d items, want %d", name, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			return fmt.Errorf("%s[%d] is %#x, want %#x", name, i, got[i], want[i])
		}
	}
	return nil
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
