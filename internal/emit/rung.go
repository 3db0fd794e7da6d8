package emit

import (
	"errors"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Unrolled code grows with every size, so it stops where its running time
// passes an hour; its twins, which only teach and check, stop at minutes.
const (
	unrolledMaxN     = 20
	unrolledTwinMaxN = 16
)

// backtrackerFiles returns the generated files of package variants/name, by their names.
func backtrackerFiles(name string, spec Spec) (map[string][]byte, error) {
	maxN := unit.MaxN
	if spec.Control == Unrolled {
		maxN = unrolledMaxN
	}
	s := newSearch(spec, Sizes{1, maxN}, backtrack.KernelDepth)
	s.begin("", name, Module+"/internal/solver/backtrack")
	s.maxN()
	s.function("Count returns the number of ways to place n queens on an n×n board so that\nnone attacks another. It runs on the calling goroutine.",
		"Count(n int) (uint64, error)", func() { s.line("return Rung.Solver().Count(n)") })
	s.line("\n// Rung is this solver as the harness sees it. Its driver fills the first few")
	s.line("// rows, and hands each such prefix to complete.")
	spec.Symmetry.explain(&s.source)
	s.line("var Rung = backtrack.Rung{MaxN: maxN, Symmetry: %s, Complete: complete}", spec.Symmetry.value())
	if spec.Control != Unrolled {
		s.kernel()
		solver, err := s.formatted()
		return map[string][]byte{"solver.go": solver}, err
	}

	// The functions of all sizes would bury the idea, so solver.go shows one of them.
	s.complete(func() { s.line("return searchSize(%s)", list("n", s.loadedState())) })
	s.state.declare(s)
	s.line("\n// Each size has a function like the one below. The others are in sizes.go.")
	unrolled{}.function(s, shownSize)
	solver, solverErr := s.formatted()

	s = newSearch(spec, Sizes{1, maxN}, backtrack.KernelDepth)
	s.begin("", name)
	s.function("searchSize calls the search function of size n.", "searchSize("+list("n int", s.stateParams(anyRow))+") uint64",
		func() { unrolled{}.start(s) })
	for _, n := range (unrolled{}).sizes(s) {
		if n != shownSize {
			unrolled{}.function(s, n)
		}
	}
	sizes, sizesErr := s.formatted()
	return map[string][]byte{"solver.go": solver, "sizes.go": sizes}, errors.Join(solverErr, sizesErr)
}

// shownSize is the size whose unrolled function stands in solver.go. It is small enough to take in at a glance.
const shownSize = 6

func (s *search) maxN() {
	s.line("\n// maxN is the largest board size that this code counts.")
	s.line("const maxN = %d", s.sizes.Max)
}
