package exercise

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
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

// pipeImports are for a pipe between goroutines alone. With them, code could tell a test from a timing.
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
	positions := token.NewFileSet()
	var parsed []*ast.File
	var code bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name == fixedFile || strings.HasSuffix(name, "_test.go") {
			continue
		}
		place := path.Join("variants", e.Name, name)
		if path.Ext(name) != ".go" {
			return fmt.Errorf("%s is not Go, so grade cannot tell what it does: remove it", place)
		}
		file, err := parser.ParseFile(positions, place, files[name], parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if err := format.Node(&code, positions, file); err != nil {
			return err
		}
		parsed = append(parsed, file)
	}
	r := review{fixed: e.parse(fixedFile), handedOut: e.parse(studentFile), files: parsed, isPipe: e.Name == "channels"}
	if at, fault := r.firstFault(); fault != "" {
		return fmt.Errorf("%s: %s", positions.Position(at.Pos()), fault)
	}
	if code.Len() > mostCode {
		return fmt.Errorf("your code has over %d KB, which is room for a table of results: make it shorter", mostCode>>10)
	}
	return nil
}

func (e Exercise) parse(name string) *ast.File {
	file, err := parser.ParseFile(token.NewFileSet(), name, e.file(name), parser.SkipObjectResolution)
	if err != nil {
		panic(err) // a test parses them all
	}
	return file
}

// A review holds a student's files against those that were handed out. It goes by names alone, and so errs on the strict side.
type review struct {
	fixed, handedOut *ast.File
	files            []*ast.File
	isPipe           bool // which may yield to the scheduler, and keep its buffers in a sync.Pool
}

func (r review) firstFault() (at ast.Node, fault string) {
	for _, file := range r.files {
		for _, spec := range file.Imports {
			same := func(given *ast.ImportSpec) bool { return given.Path.Value == spec.Path.Value }
			imported := strings.Trim(spec.Path.Value, "\"`")
			allowed := slices.Contains(plainImports, imported) || r.isPipe && slices.Contains(pipeImports, imported)
			if !allowed && !slices.ContainsFunc(r.handedOut.Imports, same) {
				return spec, "an exercise may not import " + spec.Path.Value + ", because grade cannot tell what work that does for it"
			}
		}
	}
	searchUses := usedNames(r.fixed)
	for _, d := range declarations(r.files...) {
		switch name := d.name.Name; {
		case name == "init":
			return d.name, "init would work before the timing starts: do all the work in each count"
		case doc.IsPredeclared(name) && searchUses[name] != nil:
			return d.name, fmt.Sprintf("this changes what %s means in %s: choose another name", name, fixedFile)
		case d.keyword == token.VAR && !r.keepsNothing(name, d.spec.(*ast.ValueSpec)):
			return d.name, "the package variable " + name + " could carry work from one count to the next: make it a constant, a field or a local variable"
		}
	}
	uses := usedNames(r.files...)
	for _, d := range declarations(r.fixed) {
		if use := uses[d.name.Name]; use != nil && (d.keyword == token.FUNC || d.keyword == token.VAR) {
			return use, fmt.Sprintf("%s belongs to %s, which must do the search itself: leave it alone, and give things of your own other names", use.Name, fixedFile)
		}
	}
	return nil, ""
}

// keepsNothing reports whether a package variable was handed out, or else cannot serve as a memo or a table.
func (r review) keepsNothing(name string, spec *ast.ValueSpec) bool {
	if name == "_" || find(name, r.handedOut).keyword == token.VAR {
		return true
	}
	kind := spec.Type // or, for lack of a type, the value
	if kind == nil && len(spec.Names) == 1 {
		kind = spec.Values[0]
	}
	if pointer, ok := kind.(*ast.UnaryExpr); ok {
		kind = pointer.X
	}
	if literal, ok := kind.(*ast.CompositeLit); ok {
		kind = literal.Type
	}
	switch kind := kind.(type) {
	case *ast.BasicLit:
		return !r.mayChange(name)
	case *ast.SelectorExpr:
		return r.isPipe && kind.Sel.Name == "Pool"
	case *ast.Ident:
		if named, ok := find(kind.Name, r.files...).spec.(*ast.TypeSpec); ok {
			fields, ok := named.Type.(*ast.StructType)
			return ok && fields.Fields.NumFields() == 0
		}
	}
	return false
}

// mayChange reports whether the code assigns to a name, or takes its address.
func (r review) mayChange(name string) bool {
	var targets []ast.Expr
	for _, file := range r.files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				targets = append(targets, node.Lhs...)
			case *ast.IncDecStmt:
				targets = append(targets, node.X)
			case *ast.RangeStmt:
				targets = append(targets, node.Key, node.Value)
			case *ast.UnaryExpr:
				targets = append(targets, node.X)
			}
		}
	}
	return slices.ContainsFunc(targets, func(target ast.Expr) bool {
		id, ok := ast.Unparen(target).(*ast.Ident)
		return ok && id.Name == name
	})
}

// A declaration gives a name to something for a whole package.
type declaration struct {
	name    *ast.Ident
	keyword token.Token // FUNC, TYPE, VAR or CONST
	spec    ast.Spec    // nil for a function
}

func declarations(files ...*ast.File) (all []declaration) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
				all = append(all, declaration{function.Name, token.FUNC, nil})
			} else if group, ok := decl.(*ast.GenDecl); ok {
				all = append(all, declarationsIn(group)...)
			}
		}
	}
	return all
}

func declarationsIn(group *ast.GenDecl) (all []declaration) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			all = append(all, declaration{spec.Name, group.Tok, spec})
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				all = append(all, declaration{name, group.Tok, spec})
			}
		}
	}
	return all
}

func find(name string, files ...*ast.File) declaration {
	for _, d := range declarations(files...) {
		if d.name.Name == name {
			return d
		}
	}
	return declaration{}
}

// usedNames returns a use of each name in the files. A name after a dot, as in strings.Count, is another thing.
func usedNames(files ...*ast.File) map[string]*ast.Ident {
	uses, afterDot := map[string]*ast.Ident{}, map[*ast.Ident]bool{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				afterDot[selector.Sel] = true
			} else if id, ok := node.(*ast.Ident); ok && !afterDot[id] {
				uses[id.Name] = id
			}
		}
	}
	return uses
}
