package scaffold

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/emit"
)

// copyCode returns all that is in the folder from, less its doc.go, as the files of the package
// variants/to. They are the user's to edit, so none is marked as the project's generated code.
func copyCode(tree fs.FS, from, to string) (Files, error) {
	files := Files{}
	err := fs.WalkDir(tree, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		ignored := strings.ContainsAny(entry.Name()[:1], "._") // as the go command does
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		inFolder := strings.TrimPrefix(name, from+"/")
		if ignored || entry.IsDir() || inFolder == "doc.go" {
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		if rest, marked := bytes.CutPrefix(text, []byte(emit.Header)); marked {
			text = bytes.TrimLeft(rest, "\r\n")
		}
		if err == nil && path.Ext(name) == ".go" && !strings.Contains(name, "/testdata/") {
			text, err = movePackage(name, text, path.Base(from), to, path.Dir(name) == from)
		}
		files[inFolder] = text
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot copy %s: %w", path.Base(from), err)
	}
	return files, nil
}

// movePackage makes a Go file of variants/from one of variants/to. A subfolder's package keeps its name.
func movePackage(filename string, text []byte, from, to string, atTop bool) ([]byte, error) {
	// A copy's split may change, so its checkpoints must not pass for its parent's.
	ownScheme := regexp.MustCompile(`(Scheme:\s*")` + regexp.QuoteMeta(from) + `-`)
	text = ownScheme.ReplaceAll(text, []byte("${1}"+to+"-"))

	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, filename, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if atTop && file.Name.Name == from+"_test" {
		file.Name.Name = path.Base(to) + "_test"
	} else if atTop && file.Name.Name == from {
		file.Name.Name = path.Base(to)
	}
	// An external test that still imported the parent would pass whatever the copy did.
	const variants = emit.Module + "/variants/"
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		below, isOwn := strings.CutPrefix(imported+"/", variants+from+"/")
		if !isOwn {
			continue
		}
		if below == "" && spec.Name == nil {
			spec.Name = &ast.Ident{NamePos: spec.Pos(), Name: from}
		}
		spec.Path.Value = strconv.Quote(path.Join(variants, to, below))
	}
	var moved bytes.Buffer
	err = format.Node(&moved, positions, file)
	return moved.Bytes(), err
}
