package bitset

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

//go:embed *.go
var gradedFiles embed.FS

func TestNoLoopIsLeft(t *testing.T) {
	entries, _ := gradedFiles.ReadDir(".")
	positions := token.NewFileSet()
	for _, entry := range entries {
		if entry.Name() == "solver.go" || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		text, _ := gradedFiles.ReadFile(entry.Name())
		file, err := parser.ParseFile(positions, entry.Name(), text, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node.(type) {
			case *ast.ForStmt, *ast.RangeStmt, *ast.LabeledStmt:
				t.Fatalf("no method may need a loop, but there is one at %s", positions.Position(node.Pos()))
			}
		}
	}
}
