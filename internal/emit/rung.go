package emit

import (
	"github.com/nqueens/nqueens/internal/unit"
)

// Rung returns the source of package variants/name, which counts sizes up to maxN.
func Rung(name string, spec Spec, maxN int) ([]byte, error) {
	s := newSearch(spec, Sizes{1, maxN}, unit.KernelDepth)
	s.begin("", name, Module+"/internal/unit")
	s.maxN()
	s.countFunc()
	s.line("\n// The driver fills the first few rows and hands each prefix to complete.")
	s.line("var solver = unit.Register(unit.Backtracker(%q, maxN, %s, complete))", name, spec.Symmetry.weightFunc())
	spec.Symmetry.declare(&s.source)
	s.kernel()
	return s.formatted()
}

// Twin returns the source of package internal/twins/name: the search of the
// rung of that name, reporting each step to an observer.
func Twin(name string, spec Spec, maxN int) ([]byte, error) {
	s := newSearch(spec, Sizes{1, maxN}, firstRowOnly)
	s.observed = true
	s.line("%s\n", Header)
	s.line("// Package %s is the observed twin of variants/%[1]s.", name)
	s.line("package %s", name)
	imports := []string{Module + "/internal/twins/observe"}
	if spec.State == Bitmask {
		imports = append([]string{"math/bits", ""}, imports...)
	}
	s.imports(imports...)
	s.maxN()
	weight := spec.Symmetry.weightFunc()
	s.line("\n// Twin describes this search.")
	s.line("var Twin = observe.Twin{Name: %q, MaxN: maxN, Weight: %s, Walk: walk}", name, weight)
	s.function("walk searches a whole board and returns its count.", "walk(n int, obs observe.Observer) uint64", s.firstRow)
	spec.Symmetry.declare(&s.source)
	s.kernel()
	return s.formatted()
}

func (s *search) maxN() {
	s.line("\n// maxN is the largest board size that this code counts.")
	s.line("const maxN = %d", s.sizes.Max)
}

// countFunc writes the one function that a rung exports.
func (s *source) countFunc() {
	s.function("Count returns the number of ways to place n queens on an n×n board so that\nnone attacks another. It runs on the calling goroutine.",
		"Count(n int) (uint64, error)", func() { s.line("return solver.Count(n)") })
}
