package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A folder is variants/<name> in the checkout at root. To be a rung, its doc.go
// declares the constants Parent and Idea, and perhaps QuickN, and its code
// declares Count and Rung. Every error about it names a file.
type folder struct{ root, name string }

// path names one of the folder's files for a message.
func (f folder) path(file string) string { return path.Join("variants", f.name, file) }

func (f folder) dir() string { return filepath.Join(f.root, "variants", f.name) }

// goFiles returns the names of the files that the go command would compile.
func (f folder) goFiles() (names []string) {
	listing, _ := os.ReadDir(f.dir()) // a folder that cannot be read is no package
	for _, item := range listing {
		name := item.Name()
		if item.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		// A file that cannot be judged is kept, so that parsing it says what is wrong.
		if match, err := build.Default.MatchFile(f.dir(), name); match || err != nil {
			names = append(names, name)
		}
	}
	return names
}

// isPackage reports whether the go command sees a package in the folder.
func (f folder) isPackage() bool {
	return f.name != "testdata" && !strings.ContainsAny(f.name[:1], "._") && len(f.goFiles()) > 0
}

// The command embeds the rungs' source, and neither that nor ./... follows a link.
var errLink = errors.New("is a symbolic link, which Go neither tests nor embeds: move the code there, and link to it from elsewhere")

// checkPlace checks the folder's name, and that its code is really there.
func (f folder) checkPlace() error {
	if err := emit.CheckName(f.name); err != nil {
		return fmt.Errorf("%s: the folder cannot name a rung: %w", f.path(""), err)
	}
	code, _ := fs.Glob(os.DirFS(f.dir()), "[^._]*") // the pattern is sound
	for _, name := range append([]string{""}, code...) {
		info, err := os.Lstat(filepath.Join(f.dir(), name))
		if err == nil && info.Mode()&fs.ModeSymlink != 0 && (name == "" || isCode(name)) {
			return fmt.Errorf("%s %w", f.path(name), errLink)
		}
	}
	return nil
}

// entry checks the folder's code, and returns what it says of itself.
func (f folder) entry(ctx context.Context) (emit.Entry, error) {
	code, err := f.parse()
	if err != nil {
		return emit.Entry{}, err
	}
	entry, err := f.describe(code)
	if err != nil {
		return emit.Entry{}, err
	}
	return entry, f.compile(ctx, code)
}

// declarations are the names at the top level of a package.
type declarations struct {
	*types.Scope
	positions *token.FileSet
}

// at returns the place of a name that is declared.
func (d declarations) at(name string) token.Position {
	return d.positions.Position(d.Lookup(name).Pos())
}

// value returns the value of a constant, which is unknown if there is no such constant.
func (d declarations) value(name string) constant.Value {
	if found, ok := d.Lookup(name).(*types.Const); ok {
		return found.Val()
	}
	return constant.MakeUnknown()
}

// parse reads the folder's code, and checks what the compiler would not.
func (f folder) parse() (declarations, error) {
	for _, needed := range []string{"doc.go", "solver.go"} {
		if _, err := os.Stat(filepath.Join(f.dir(), needed)); err != nil {
			return declarations{}, fmt.Errorf("%s is missing: nqueens new writes one", f.path(needed))
		}
	}
	positions := token.NewFileSet()
	var parsed []*ast.File
	for _, name := range f.goFiles() {
		text, err := os.ReadFile(filepath.Join(f.dir(), name))
		if err != nil {
			return declarations{}, err
		}
		file, err := parser.ParseFile(positions, f.path(name), text, parser.SkipObjectResolution)
		if err != nil {
			return declarations{}, err
		}
		if strings.HasPrefix(string(text), emit.Header) {
			return declarations{}, fmt.Errorf("%s:1: go generate does not write this file: delete the line that says so", f.path(name))
		}
		if file.Name.Name != f.name {
			return declarations{}, fmt.Errorf("%s: the package must be called %s, like its folder", positions.Position(file.Name.Pos()), f.name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if isBuiltOnRungs(imported) {
				return declarations{}, fmt.Errorf("%s: a rung cannot import %s, which is built on the rungs", positions.Position(spec.Pos()), imported)
			}
		}
		parsed = append(parsed, file)
	}
	// Names and constants need no imports, and the compiler will report any mistake.
	lenient := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := lenient.Check(f.name, positions, parsed, nil)
	return declarations{checked.Scope(), positions}, nil
}

// isBuiltOnRungs reports whether a package may lead to the catalogue. That imports every rung, so no rung can import it.
func isBuiltOnRungs(imported string) bool {
	within := func(dir string) bool { return strings.HasPrefix(imported, emit.Module+dir) }
	return within("") && !within("/variants/") && !within("/internal/solver/") && !within("/internal/sys/")
}

// describe reads the rung's constants.
func (f folder) describe(code declarations) (emit.Entry, error) {
	text := func(name string) (string, error) {
		value := code.value(name)
		if value.Kind() != constant.String {
			return "", fmt.Errorf(`%s: it must declare const %s = "..."`, f.path("doc.go"), name)
		}
		// Tables give a rung one line.
		isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
		return strings.Join(strings.FieldsFunc(constant.StringVal(value), isGap), " "), nil
	}
	parent, parentErr := text("Parent")
	idea, ideaErr := text("Idea")
	entry := emit.Entry{Name: f.name, Parent: parent, Idea: idea, Added: true}
	if code.Lookup("QuickN") != nil {
		entry.QuickN, _ = strconv.Atoi(code.value("QuickN").String())
		if unit.CheckSize(entry.QuickN) != nil {
			return entry, fmt.Errorf("%s: QuickN must be a number from 1 to %d, or be left out", code.at("QuickN"), unit.MaxN)
		}
	}
	return entry, errors.Join(parentErr, ideaErr)
}

// usesFormat is a file that uses a rung as the catalogue does. Its line
// directives make the compiler blame the user's own declarations.
const usesFormat = `package %s

import nqueensUnit %q

//line %s:%d
var _ func(int) (uint64, error) = Count

//line %s:%d
var _ *nqueensUnit.Solver = Rung.Solver()
`

// compile builds the package together with usesFormat, which an overlay adds without touching the folder.
func (f folder) compile(ctx context.Context, code declarations) error {
	for _, name := range []string{"Count", "Rung"} {
		if code.Lookup(name) == nil {
			return fmt.Errorf("%s: it must declare %s, as the solver.go of every rung does", f.path("solver.go"), name)
		}
	}
	count, rung := code.at("Count"), code.at("Rung")
	uses := fmt.Appendf(nil, usesFormat, f.name, emit.Module+"/internal/solver/unit", count.Filename, count.Line, rung.Filename, rung.Line)
	overlay := map[string][]byte{filepath.Join(f.dir(), "nqueens_uses.go"): uses}
	_, err := gotool.Command{Dir: f.root, Overlay: overlay}.Output(ctx, "build", "./"+f.path(""))
	return err
}
