package exercise

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/study/scaffold"
)

// This file reads a student's code. Code that passes it cannot reach past the search
// or keep anything between counts, so what the rules' tests see it do is what is timed.

// mostCode is the size of a student's code, without comments, above which it could hide a
// table of results. It is eight times that of our longest answer.
const mostCode = 8 << 10

// plainImports are the packages that any exercise may import, besides those that it does as handed out.
var plainImports = strings.Fields(`bytes cmp container/list encoding/binary errors fmt iter maps math math/bits
	slices sort strconv strings sync sync/atomic golang.org/x/sys/cpu`)

// pipeExercise alone may keep buffers in a sync.Pool, and import pipeImports. With those, code could tell a test from a timing.
const pipeExercise = "channels"

var pipeImports = []string{"runtime", "time"}

// readSource returns the files in the student's folder that the go command could compile, tests included.
func (e Exercise) readSource(root string) (scaffold.Files, error) {
	folder, files := os.DirFS(e.folder(root)), scaffold.Files{}
	entries, err := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		name := entry.Name()
		if ignored := name[0] == '.' || name[0] == '_'; ignored || !slices.Contains([]string{".go", ".s", ".syso"}, path.Ext(name)) {
			continue
		}
		if files[name], err = fs.ReadFile(folder, name); err != nil {
			break
		}
	}
	return files, err
}

// checkSource says how a student's files could get round the work, or returns nil.
func (e Exercise) checkSource(files scaffold.Files) error {
	// An editor may have changed the spacing.
	if search, err := format.Source(files[fixedFile]); err != nil || !bytes.Equal(search, e.file(fixedFile)) {
		return fmt.Errorf("variants/%s/%s is not as it was handed out: undo your changes to it, and edit %s", e.Name, fixedFile, studentFile)
	}
	r := review{Exercise: e, positions: token.NewFileSet()}
	var code bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(files)) {
		place := path.Join("variants", e.Name, name)
		if path.Ext(name) != ".go" {
			return fmt.Errorf("%s is not Go, so grade cannot tell what it does: remove it", place)
		}
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(r.positions, place, files[name], parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if name == fixedFile {
			r.fixed = file
			continue
		}
		if err := format.Node(&code, r.positions, file); err != nil {
			return err
		}
		r.own = append(r.own, file)
	}
	if code.Len() > mostCode {
		return fmt.Errorf("your code has over %d KB, which is room for a table of results: make it shorter", mostCode>>10)
	}
	// The compiler has accepted the code. Here the imports stay unread, so errors are expected and mean nothing.
	r.Defs, r.Uses = map[*ast.Ident]types.Object{}, map[*ast.Ident]types.Object{}
	config := types.Config{Error: func(error) {}}
	r.pkg, _ = config.Check(e.Name, r.positions, append([]*ast.File{r.fixed}, r.own...), &r.Info)
	return cmp.Or(r.checkDeclarations(), r.checkUses())
}

// A review knows what each name in a student's package stands for.
type review struct {
	Exercise
	types.Info
	positions *token.FileSet
	pkg       *types.Package
	fixed     *ast.File
	own       []*ast.File
}

func (r review) faultAt(place token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %s", r.positions.Position(place), fmt.Sprintf(format, args...))
}

// handedOut reports whether the student's file had some text from the start.
func (r review) handedOut(text string) bool {
	return bytes.Contains(r.file(studentFile), []byte(text))
}

func (r review) checkDeclarations() error {
	for _, file := range r.own {
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, "\"`")
			allowed := slices.Contains(plainImports, imported) || r.Name == pipeExercise && slices.Contains(pipeImports, imported)
			if !allowed && !r.handedOut(spec.Path.Value) {
				return r.faultAt(spec.Pos(), "an exercise may not import %q, because grade cannot tell what work that does for it", imported)
			}
		}
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "init" {
				return r.faultAt(function.Name.Pos(), "init would work before the timing starts: do all the work in each count")
			}
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
				if name := r.firstMemo(group); name != nil {
					return r.faultAt(name.Pos(), "the package variable %s could carry work from one count to the next: make it a constant, a field or a local variable", name)
				}
			}
		}
	}
	return nil
}

// firstMemo returns the first of some new package variables that could serve as a memo or a table, or nil.
func (r review) firstMemo(group *ast.GenDecl) *ast.Ident {
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		kind := spec.Type // or, for lack of a type, the value
		if kind == nil {
			kind = spec.Values[0]
		}
		isPool := r.Name == pipeExercise && len(spec.Names) == 1 && strings.HasPrefix(strings.TrimPrefix(types.ExprString(kind), "&"), "sync.Pool")
		for _, name := range spec.Names {
			isEmpty := r.Defs[name] != nil && r.Defs[name].Type().Underlying().String() == "struct{}"
			if name.Name != "_" && !isPool && !isEmpty && !r.handedOut("\nvar "+name.Name+" ") {
				return name
			}
		}
	}
	return nil
}

// checkUses keeps the student's code out of the search, and the search from using the student's version of a built-in name.
func (r review) checkUses() error {
	isFixed := func(place token.Pos) bool { return r.fixed.FileStart <= place && place <= r.fixed.FileEnd }
	for _, use := range slices.SortedFunc(maps.Keys(r.Uses), func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) }) {
		object := r.Uses[use]
		if object.Parent() != r.pkg.Scope() || isFixed(use.Pos()) == isFixed(object.Pos()) {
			continue
		}
		if isFixed(use.Pos()) && types.Universe.Lookup(use.Name) != nil {
			return r.faultAt(object.Pos(), "this changes what %s means in %s: choose another name", use, fixedFile)
		}
		switch object.(type) {
		case *types.Func, *types.Var:
			if isFixed(object.Pos()) {
				return r.faultAt(use.Pos(), "%s belongs to %s, which must do the search itself: leave it alone", use, fixedFile)
			}
		}
	}
	return nil
}
