package builds

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// setUp is the name under which a testSource keeps what may affect every benchmark.
const setUp = "init"

// A testSource is the declarations in a package's test files. It goes by names alone,
// without types, so it may think that a function reaches more than it does, but not less.
type testSource struct {
	benchmarks   []string
	broken       bool // a file that may have benchmarks does not parse, and the compiler is to say why
	looksOutside bool // a file names a path above its folder
	declarations map[string][]declaration
}

// A declaration is part of a test file.
type declaration struct {
	text  string   // its tokens, without comments or positions
	names []string // all that it mentions
}

var (
	benchmarkName = regexp.MustCompile(`^Benchmark($|\P{Ll})`)
	parentFolder  = regexp.MustCompile("[\"`/]\\.\\.[\"`/]")
)

func readTests(b *Build, p Package) *testSource {
	s := &testSource{declarations: map[string][]declaration{}}
	for _, name := range p.testFiles() {
		text, _ := b.ReadFile(filepath.Join(p.Dir, name)) // the go command has just read it
		s.addFile(text)
	}
	return s
}

func (s *testSource) hasBenchmarks() bool { return len(s.benchmarks) > 0 || s.broken }

func (s *testSource) addFile(text []byte) {
	s.looksOutside = s.looksOutside || parentFolder.Match(text)
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		s.broken = s.broken || bytes.Contains(text, []byte("func Benchmark"))
		return
	}
	add := func(node ast.Node, doc *ast.CommentGroup, names ...string) {
		start := node.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		d := scanDeclaration(text[start-file.FileStart:node.End()-file.FileStart], file.Imports)
		for _, name := range names {
			if name == "_" || name == "TestMain" {
				name = setUp
			}
			s.declarations[name] = append(s.declarations[name], d)
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			// A method goes by its type's name too: whoever has the type may call it through an interface.
			add(decl, decl.Doc, strings.Split(gotool.FunctionName(decl), ".")...)
			if decl.Recv == nil && benchmarkName.MatchString(decl.Name.Name) {
				s.benchmarks = append(s.benchmarks, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				// A constant's value may depend on its place in the group.
				if decl.Tok == token.CONST || !decl.Lparen.IsValid() && decl.Tok != token.IMPORT {
					add(decl, decl.Doc, declaredNames(spec)...)
				} else {
					add(spec, docOf(spec), declaredNames(spec)...)
				}
			}
		}
	}
}

func declaredNames(spec ast.Spec) (names []string) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		names = append(names, spec.Name.Name)
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			names = append(names, name.Name)
		}
	case *ast.ImportSpec:
		if spec.Name != nil && (spec.Name.Name == "_" || spec.Name.Name == ".") {
			names = append(names, setUp)
		}
	}
	return names
}

func docOf(spec ast.Spec) *ast.CommentGroup {
	if value, ok := spec.(*ast.ValueSpec); ok {
		return value.Doc
	}
	return nil
}

func scanDeclaration(source []byte, imports []*ast.ImportSpec) (d declaration) {
	var tokens []string
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		switch {
		case kind == token.COMMENT && !strings.HasPrefix(text, "//go:"), kind == token.SEMICOLON && text == "\n":
			continue
		case kind == token.IDENT:
			d.names = append(d.names, text)
		}
		tokens = append(tokens, kind.String()+text)
	}
	// The same words mean something else if a package's name stands for another path.
	for _, imported := range imports {
		path, _ := strconv.Unquote(imported.Path.Value)
		names := strings.FieldsFunc(path, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if imported.Name != nil {
			names = []string{imported.Name.Name}
		}
		if slices.ContainsFunc(names, func(name string) bool { return name != "_" && slices.Contains(d.names, name) }) {
			tokens = append(tokens, path)
		}
	}
	d.text = strings.Join(tokens, " ")
	return d
}

// reachedFrom returns, in order, the text of a function, of the set-up, and of all
// the declarations that those lead to. The function's own name is left out.
func (s *testSource) reachedFrom(function string) (texts []string) {
	seen := map[string]bool{}
	for waiting := []string{function, setUp}; len(waiting) > 0; waiting = waiting[1:] {
		if name := waiting[0]; !seen[name] {
			seen[name] = true
			for _, d := range s.declarations[name] {
				texts = append(texts, strings.ReplaceAll(d.text, token.IDENT.String()+function+" ", ""))
				waiting = append(waiting, d.names...)
			}
		}
	}
	slices.Sort(texts)
	return texts
}

func (s *testSource) benchmarksNotIn(other *testSource) []string {
	return slices.DeleteFunc(slices.Clone(s.benchmarks), func(name string) bool { return slices.Contains(other.benchmarks, name) })
}

// renamedIn returns the new name of each benchmark that differs in nothing else in the later source.
func (s *testSource) renamedIn(later *testSource) map[string]string {
	renamed := map[string]string{}
	added := later.benchmarksNotIn(s)
	for _, old := range s.benchmarksNotIn(later) {
		source := s.reachedFrom(old)
		if at := slices.IndexFunc(added, func(name string) bool { return slices.Equal(source, later.reachedFrom(name)) }); at >= 0 {
			renamed[old] = added[at]
			added = slices.Delete(added, at, at+1)
		}
	}
	return renamed
}
