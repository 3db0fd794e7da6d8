package emit

import (
	"slices"
	"strconv"
	"strings"
)

// A search writes the functions of one backtracking solver.
type search struct {
	source
	spec  Spec
	state state
	sizes Sizes
	// depth is the length of the prefixes that unrolled code for size n is given.
	depth func(n int) int
	// observed makes the search a twin, which reports each step to an observer.
	observed bool
}

func newSearch(spec Spec, sizes Sizes, depth func(n int) int) *search {
	states := map[State]state{Scan: scan{}, Tables: tables{}, Bitmask: bitmask{}}
	return &search{spec: spec, state: states[spec.State], sizes: sizes, depth: depth}
}

// firstRowOnly is the depth of a solver that has no driver to deepen its prefixes.
func firstRowOnly(int) int { return 1 }

// A level is the place in the search that code is being written for. Looping
// code names its row and size by variables, unrolled code by constants.
type level struct {
	row, n string
	suffix string // keeps apart the variables of nested loops
}

var anyRow = level{row: "row", n: "n"}

func fixedRow(n, row int) level {
	return level{row: strconv.Itoa(row), n: strconv.Itoa(n), suffix: strconv.Itoa(row)}
}

// names returns the given variables as this level spells them, comma-separated.
func (l level) names(variables ...string) string {
	spelled := make([]string, len(variables))
	for i, v := range variables {
		spelled[i] = v + l.suffix
	}
	return strings.Join(spelled, ", ")
}

// list joins the parts of an argument or parameter list, skipping empty ones.
func list(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), ", ")
}

// kernel writes complete and everything that it calls.
func (s *search) kernel() {
	s.complete(func() { s.control().start(s) })
	s.state.declare(s)
	s.control().functions(s)
}

// complete writes the function that loads a prefix. start writes its end, which begins the search.
func (s *search) complete(start func()) {
	s.function(s.name("complete")+" counts the ways to finish a board whose first rows have their\nqueens in the columns of prefix.",
		s.name("complete")+"("+list("n int, prefix []int", s.observerParam())+") uint64", func() {
			s.block("if len(prefix) == n", func() { s.line("return 1") })
			s.state.load(s)
			start()
		})
}

func (s *search) control() control {
	return map[Control]control{Recursive: recursive{}, Stack: stack{}, Unrolled: unrolled{}}[s.spec.Control]
}

// ifObserved returns text in a twin, and nothing in timed code.
func (s *search) ifObserved(text string) string {
	if s.observed {
		return text
	}
	return ""
}

func (s *search) observerParam() string { return s.ifObserved("obs Observer") }
func (s *search) observerArg() string   { return s.ifObserved("obs") }

// report writes a call to the observer, in a twin only.
func (s *search) report(event string, args ...string) {
	if s.observed {
		s.line("obs.%s(%s)", event, list(args...))
	}
}

// reportPlace reports a safe square, and lets the observer end the search.
func (s *search) reportPlace(row, col string) {
	if s.observed {
		s.block("if !obs.Place("+list(row, col)+")", func() { s.line("return count") })
	}
}

// eachSafeSquare writes the loop over a row's squares, with body run for the
// safe ones. Without init the loop goes on from the cursor's present value.
func (s *search) eachSafeSquare(l level, init bool, body func()) {
	c := s.state.cursor(l)
	start := ""
	if init {
		start = c.name + " := " + c.first
	}
	s.block("for "+start+"; "+c.more+"; "+c.advance, func() {
		s.report("Try", l.row, c.column)
		if attacked := s.state.try(s, l); attacked != "" {
			s.block("if "+attacked, func() {
				s.report("Reject", l.row, c.column)
				s.line("continue")
			})
		}
		s.reportPlace(l.row, c.column)
		body()
	})
}

// solution writes what happens when the last row gets its queen.
func (s *search) solution(l level) {
	s.line("count++")
	s.report("Lift", l.row)
}

// solutionOnLastRow is solution for code whose row is a variable.
func (s *search) solutionOnLastRow() {
	s.block("if row == n-1", func() {
		s.solution(anyRow)
		s.line("continue")
	})
}

// backtrack writes the removal of a level's queen once the rows below are searched.
func (s *search) backtrack(l level) {
	s.state.lift(s, l)
	s.report("Lift", l.row)
}
