package emit

import (
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// twinVariable is the name of a rung's twin in the catalogue.
func twinVariable(rung string) string { return rung + "Twin" }

// Twins returns the generated file of twins for internal/catalogue. A control changes how
// a search moves between rows, and never which squares it tries. So one recursive
// search for each state serves all the rungs.
func Twins(rungs []Entry) ([]byte, error) {
	s := &search{sizes: Sizes{1, unit.MaxN}}
	s.begin("", "catalogue", "math/bits", "", Module+"/internal/solver/backtrack")
	s.maxN()
	s.line("\n// The twins of the backtracking rungs.")
	s.line("var (")
	for _, r := range rungs {
		if r.Spec == nil {
			continue
		}
		maxN := unit.MaxN
		if r.Spec.Control == Unrolled {
			maxN = unrolledTwinMaxN
		}
		s.line("%s = newTwin(%d, %s, %s)", twinVariable(r.Name), maxN, r.Spec.Symmetry.value(), observedSearch(r.Spec.State).name("complete"))
	}
	s.line(")")
	for _, state := range States {
		observed := observedSearch(state)
		observed.kernel()
		s.text(observed.buf.String())
	}
	return s.formatted()
}

func observedSearch(state State) *search {
	s := newSearch(Spec{State: state, Control: Recursive}, Sizes{}, firstRowOnly)
	s.observed = true
	return s
}

// name returns the name of one of the search's functions. The twins share a package, so theirs start with their state.
func (s *search) name(function string) string {
	if !s.observed {
		return function
	}
	return string(s.spec.State) + strings.ToUpper(function[:1]) + function[1:]
}
