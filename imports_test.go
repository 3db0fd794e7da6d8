package nqueens_test

import (
	"slices"
	"strings"
	"testing"
)

// layers is the table of docs/architecture.md, from the top down. Each place stands for the packages below it too.
var layers = [][]string{
	{"/cmd"},
	{"/gen"},
	{"/internal/study"},
	{"/bench", "/internal/bench"},
	{"/verify"},
	{"/internal/long"},
	{""},
	{"/variants", "/internal/catalogue"},
	{"/internal/emit"},
	{"/internal/solver"},
	{"/internal/cli", "/internal/measure"},
	{"/internal/sys", "/docs"},
}

// within reports whether a package is at or below a place. The root package stands alone.
func within(path, place string) bool {
	return path == module+place || place != "" && strings.HasPrefix(path, module+place+"/")
}

// layerOf returns the row of a package, or -1 if it has none.
func layerOf(path string) int {
	return slices.IndexFunc(layers, func(places []string) bool {
		return slices.ContainsFunc(places, func(place string) bool { return within(path, place) })
	})
}

func TestImportsPointDown(t *testing.T) {
	for path, imports := range goList(t, `{{join .Imports "\t"}}`, "./...") {
		if layerOf(path) < 0 {
			t.Errorf("%s has no place in the layout", path)
		}
		for _, imported := range imports {
			if row := layerOf(imported); row >= 0 && row < layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
		}
	}
}

func TestWhatMustStayApartDoes(t *testing.T) {
	dependencies := goList(t, `{{join .Deps "\t"}}`, "./gen", "./cmd/nqueens")
	for _, c := range []struct{ program, barred, reason string }{
		{"/gen", module + "/variants", "it must run when a rung is broken"},
		{"/gen", module + "/internal/solver/twins", "it must run when generated code is missing"},
		{"/cmd/nqueens", "github.com/mmcloughlin/avo", "its tables would slow every start"},
	} {
		linked := dependencies[module+c.program]
		if len(linked) == 0 || slices.ContainsFunc(linked, func(path string) bool { return strings.HasPrefix(path, c.barred) }) {
			t.Errorf("%s must not depend on %s: %s", c.program, c.barred, c.reason)
		}
	}
}
