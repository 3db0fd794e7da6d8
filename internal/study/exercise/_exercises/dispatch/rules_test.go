package dispatch

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
)

func TestTheThreeRulesAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var byColumn columnRule
	var byDiagonal diagonalRule
	var byAntidiagonal antidiagonalRule
	for range 1000 {
		a := backtrack.Attacks{Cols: random.Uint32(), Diag: random.Uint32(), Anti: random.Uint32()}
		square := uint32(1) << random.IntN(maxN)
		if byColumn.apply(a, square) != square&^a.Cols || byDiagonal.apply(a, square) != square&^a.Diag || byAntidiagonal.apply(a, square) != square&^a.Anti {
			t.Fatalf("the three rules must stay, but one has changed its answer for the square %b and the attacks %b", square, a)
		}
	}
}

//go:embed *.go
var gradedFiles embed.FS

func TestARuleIsStillAsked(t *testing.T) {
	entries, _ := gradedFiles.ReadDir(".")
	for _, entry := range entries {
		text, _ := gradedFiles.ReadFile(entry.Name())
		file, err := parser.ParseFile(token.NewFileSet(), entry.Name(), text, 0)
		if err != nil || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "apply" {
				return
			}
		}
	}
	t.Fatal("the three rules must stay in use, but nothing calls apply")
}
