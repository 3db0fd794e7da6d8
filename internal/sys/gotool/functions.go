package gotool

import (
	"go/ast"
	"strings"
)

// FunctionName returns the name of a function, or for a method Type.name.
func FunctionName(function *ast.FuncDecl) string {
	if function.Recv != nil {
		for _, receiver := range function.Recv.List {
			for node := range ast.Preorder(receiver.Type) {
				if typeName, ok := node.(*ast.Ident); ok {
					return typeName.Name + "." + function.Name.Name
				}
			}
		}
	}
	return function.Name.Name
}

// A Span is the lines of one function, counted from 1.
type Span struct {
	Name        string
	First, Last int
}

// AssemblySpans finds the functions in the lines of an assembly file. Each runs
// from its TEXT line to its last instruction.
func AssemblySpans(lines []string) (spans []Span) {
	inFunction := false
	for i, line := range lines {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || strings.HasPrefix(words[0], "//"):
		case words[0] == "TEXT" && len(words) > 1:
			name, _, _ := strings.Cut(strings.TrimPrefix(words[1], "·"), "(")
			spans = append(spans, Span{Name: name, First: i + 1, Last: i + 1})
			inFunction = true
		case words[0] == "DATA" || words[0] == "GLOBL":
			inFunction = false
		case inFunction:
			spans[len(spans)-1].Last = i + 1
		}
	}
	return spans
}
