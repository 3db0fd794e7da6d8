package emit

import "strings"

// A Twin names a backtracking rung whose search is to be observed on boards up to MaxN.
type Twin struct {
	Rung string
	Spec Spec
	MaxN int
}

// twinVariable is the name of a rung's twin in the catalogue.
func twinVariable(rung string) string { return rung + "Twin" }

// Twins returns the generated file of twins for internal/catalogue. A control changes how
// a search moves between rows, and never which squares it tries. So one recursive
// search for each state serves all the rungs.
func Twins(twins []Twin, maxN int) ([]byte, error) {
	s := &search{sizes: Sizes{1, maxN}}
	s.begin("", "catalogue", "math/bits", "", Module+"/internal/solver/backtrack")
	s.maxN()
	s.line("\n// The twins of the backtracking rungs.")
	s.line("var (")
	for _, t := range twins {
		s.line("%s = newTwin(%d, %s, %s)", twinVariable(t.Rung), t.MaxN, t.Spec.Symmetry.value(), observedSearch(t.Spec.State).name("complete"))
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
