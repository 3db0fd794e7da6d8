package nqueens_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const module = "github.com/nqueens/nqueens"

// goList returns the words that go list prints after each package's import path.
func goList(t *testing.T, format string, args ...string) map[string][]string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	out, err := gotool.Command{}.Output(t.Context(), append([]string{"list", "-f", "{{.ImportPath}}\t" + format}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Split(strings.TrimSpace(line), "\t")
		packages[words[0]] = words[1:]
	}
	return packages
}

// isUsers reports whether a package lies in the folder of a rung that a user added.
func isUsers(path string) bool {
	inVariants, found := strings.CutPrefix(path, module+"/variants/")
	if !found {
		return false
	}
	folder, _, _ := strings.Cut(inVariants, "/")
	rung, err := catalogue.Lookup(folder)
	return err != nil || rung.Added
}

// layers is the table of docs/architecture.md, from the top down. Each place stands for the packages below it too.
var layers = [][]string{
	{"/cmd"},
	{"/gen"},
	{"/internal/study"},
	{"/bench", "/internal/timing"},
	{"/internal/results"},
	{"/verify", "/internal/judge"},
	{"/internal/long"},
	{""},
	{"/internal/counting"},
	{"/variants", "/internal/catalogue"},
	{"/internal/emit"},
	{"/internal/solver"},
	{"/internal/cli", "/internal/measure"},
	{"/internal/sys"},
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
		if isUsers(path) {
			continue // go generate checks what a user's rung imports
		}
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
	const avo = "github.com/mmcloughlin/avo"
	queens := []string{module + "/variants", module + "/internal/catalogue", module + "/internal/solver", module + "/verify"}
	rules := []struct {
		place  string
		barred []string
		reason string
	}{
		{"/gen", []string{module + "/variants"}, "it must run when a rung is broken"},
		{"/gen", []string{module + "/internal/catalogue"}, "it must run when generated code is missing"},
		{"/cmd", []string{avo}, "its tables would slow every start"},
		{"/variants/recursive", []string{"os/exec", "os/signal", "regexp"}, "the textbook rung needs only what counting needs"},
		{"/internal/measure", queens, "measuring knows nothing of queens"},
		{"/cmd/benchpair", queens, "it serves any Go package"},
	}
	dependencies := goList(t, `{{join .Deps "\t"}}`, "./...")
	for _, rule := range rules {
		applied := false
		for path, linked := range dependencies {
			if !within(path, rule.place) {
				continue
			}
			applied = true
			for _, barred := range rule.barred {
				if slices.ContainsFunc(linked, func(dependency string) bool { return strings.HasPrefix(dependency, barred) }) {
					t.Errorf("%s must not depend on %s: %s", path, barred, rule.reason)
				}
			}
		}
		if !applied {
			t.Errorf("no package is at %s", rule.place)
		}
	}
}

// A reader who meets paired.Run should not have to ask which paired. A user's rung may have any name.
func TestNoTwoPackagesShareAName(t *testing.T) {
	pathOf := map[string]string{}
	for path, words := range goList(t, "{{.Name}}", "./...") {
		name := words[0]
		if name == "main" || isUsers(path) {
			continue
		}
		if other, taken := pathOf[name]; taken {
			t.Errorf("%s and %s are both called %s", other, path, name)
		}
		pathOf[name] = path
	}
}
