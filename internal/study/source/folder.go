package source

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/solver"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/variants"
)

// The two places whose text is embedded.
const (
	rungsRoot   = "variants/"
	driversRoot = "internal/solver/"
)

// A folder is the code of one package, without its tests.
type folder struct {
	path    string           // from the root of the checkout
	comment ast.CommentGroup // the package comment
	code    []Excerpt

	// Only a rung's folder has these.
	driver string // the type of its variable Rung, such as backtrack.Rung
	parent *folder
	chosen []Excerpt
}

// readFolder reads an embedded folder: a rung's or a driver's.
func readFolder(dir string) (*folder, error) {
	var files fs.FS
	err := fmt.Errorf("%s is not a folder below %s or %s", dir, rungsRoot, driversRoot)
	if name, isRung := strings.CutPrefix(dir, rungsRoot); isRung {
		files, err = variants.Variant{Name: name}.Source()
	} else if below, isDriver := strings.CutPrefix(dir, driversRoot); isDriver {
		files, err = fs.Sub(solver.Source, below)
	}
	if err != nil {
		return nil, err
	}
	return parseFolder(dir, files)
}

func parseFolder(dir string, files fs.FS) (*folder, error) {
	names, _ := fs.Glob(files, "*") // fails only on a bad pattern
	// A reader starts with solver.go.
	if i := slices.Index(names, "solver.go"); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, "solver.go")
	}
	// Show this machine's assembly if the rung has some for it, and otherwise that of amd64.
	target := build.Default
	target.OpenFile = func(name string) (io.ReadCloser, error) { return files.Open(name) }
	if own, _ := fs.Glob(files, "*_"+target.GOARCH+".s"); own == nil {
		target.GOARCH = "amd64"
	}

	f := &folder{path: dir}
	for _, name := range names {
		if isBuilt, _ := target.MatchFile("", name); !isBuilt || strings.HasSuffix(name, "_test.go") {
			continue
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		file, text := path.Join(dir, name), strings.ReplaceAll(string(data), "\r\n", "\n")
		if path.Ext(name) == ".s" {
			for _, span := range gotool.AssemblySpans(strings.Split(text, "\n")) {
				f.add(file, text, span)
			}
		} else if err := f.addGo(file, text); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *folder) add(file, text string, span gotool.Span) {
	lines := strings.Split(text, "\n")[span.First-1 : span.Last]
	f.code = append(f.code, Excerpt{Name: span.Name, File: file, Line: span.First, Text: strings.Join(lines, "\n")})
}

// addGo adds a file's declarations. It skips Count, which only calls the driver,
// and the constants Parent and Idea, which only go generate reads.
func (f *folder) addGo(name, text string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	if file.Doc != nil {
		f.comment.List = append(f.comment.List, file.Doc.List...)
	}
	lineOf := func(pos token.Pos) int { return positions.PositionFor(pos, false).Line }
	for _, declaration := range file.Decls {
		declared, start := describe(declaration)
		if !slices.Contains([]string{"", "Count", "Parent", "Idea"}, declared) {
			f.add(name, text, gotool.Span{Name: declared, First: lineOf(start), Last: lineOf(declaration.End())})
		}
		for node := range ast.Preorder(declaration) {
			if value, ok := node.(*ast.CompositeLit); ok && declared == "Rung" && f.driver == "" {
				f.driver = text[positions.Position(value.Pos()).Offset:positions.Position(value.Lbrace).Offset]
			}
		}
	}
	return nil
}

// describe returns the first name that a declaration declares, and where it starts
// with its comment. Imports and the Go stubs of assembly functions get no name.
func describe(declaration ast.Decl) (name string, start token.Pos) {
	var above *ast.CommentGroup
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		above = d.Doc
		if d.Body != nil {
			name = gotool.FunctionName(d)
		}
	case *ast.GenDecl:
		above = d.Doc
		for node := range ast.Preorder(d) {
			if first, ok := node.(*ast.Ident); ok && name == "" && d.Tok != token.IMPORT {
				name = first.Name
			}
		}
	}
	if above != nil {
		return name, above.Pos()
	}
	return name, declaration.Pos()
}

// directives returns the arguments of each //nqueens:show in the package comment.
func (f *folder) directives() (all [][]string) {
	for _, line := range f.comment.List {
		if arguments, ok := strings.CutPrefix(line.Text, "//nqueens:show "); ok {
			all = append(all, strings.Fields(arguments))
		}
	}
	return all
}
