package nqueens_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const module = "github.com/nqueens/nqueens"

var slow = flag.Bool("slow", false, "also run the checks that only CI needs")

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

// features describes what a package exports, with a line for each thing that a program can rely on.
func features(pkg *types.Package) (lines []string) {
	relative := types.RelativeTo(pkg)
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			add("%s = %s", types.ObjectString(object, relative), object.Val())
		case *types.TypeName:
			if fields, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
				add("type %s struct, comparable: %t", name, types.Comparable(fields))
				for i := range fields.NumFields() {
					if fields.Field(i).Exported() {
						add("%s has %s `%s`", name, types.ObjectString(fields.Field(i), relative), fields.Tag(i))
					}
				}
			} else {
				add("%s", types.ObjectString(object, relative))
			}
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() {
					add("%s", types.ObjectString(method.Obj(), relative))
				}
			}
		default:
			add("%s", types.ObjectString(object, relative))
		}
	}
	return lines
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

// isPublic reports whether other programs can import a package of the project's own.
func isPublic(path, name string) bool {
	return name != "main" && !strings.Contains(path, "/internal/") && !isUsers(path)
}

// presentAPI describes every public package. It leaves out what has an internal type, such as a rung's Rung.
func presentAPI(t *testing.T) (lines []string) {
	var public []string
	for path, words := range goList(t, "{{.Name}}", "-e", "./...") {
		if len(words) > 0 && isPublic(path, words[0]) {
			public = append(public, path)
		}
	}
	slices.Sort(public)
	compiled := goList(t, "{{.Export}}", append([]string{"-export"}, public...)...)
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path][0]) })
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, feature := range append([]string{"package " + pkg.Name()}, features(pkg)...) {
			if !strings.Contains(feature, "/internal/") {
				lines = append(lines, "."+strings.TrimPrefix(path, module)+": "+feature)
			}
		}
	}
	return lines
}

// Programs are written against testdata/api.txt. Lines may be added to it, and only the name
// of a parameter may change. Whatever a public package exports must be listed.
func TestTheReleasedAPIIsStillThere(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow: with an empty build cache it compiles what go test is still compiling")
	}
	text, err := os.ReadFile("testdata/api.txt")
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' })
	present := presentAPI(t)
	for _, line := range released {
		if !slices.Contains(present, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(released, line) {
			t.Errorf("unexport, or add to testdata/api.txt: %s", line)
		}
	}
}
