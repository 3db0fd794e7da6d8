package source

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// assemblyFunctions cuts an assembly file into its functions, without its tables.
func assemblyFunctions(file, text string) (functions []Excerpt) {
	lines := strings.Split(text, "\n")
	for _, span := range gotool.AssemblySpans(lines) {
		body := strings.Join(lines[span.First-1:span.Last], "\n")
		functions = append(functions, Excerpt{Name: span.Name, File: file, Line: span.First, Text: body})
	}
	return functions
}

// kernels pairs each assembly function with the Go that it replaces.
func (f *folder) kernels(ancestors []*folder) ([]Kernel, error) {
	if len(f.assembly) == 0 {
		return nil, nil
	}
	// The nearest rung comes first, and each rung before its drivers.
	var places []*folder
	for _, ancestor := range ancestors {
		places = append(places, ancestor)
		for _, dir := range ancestor.imports() {
			driver, err := readFolder(dir)
			if err != nil {
				return nil, err
			}
			places = append(places, driver)
		}
		if len(ancestor.assembly) == 0 {
			break // this is the rung whose Go is replaced
		}
	}
	places = slices.DeleteFunc(places, func(place *folder) bool { return len(place.assembly) > 0 })

	var kernels []Kernel
	for _, assembly := range f.assembly {
		kernels = append(kernels, Kernel{Assembly: assembly, Go: replaced(assembly.Name, places)})
	}
	return kernels, nil
}

// replaced returns the Go function with the longest name that a kernel's name starts with.
func replaced(kernel string, places []*folder) (best Excerpt) {
	for _, place := range places {
		for _, d := range place.declarations {
			_, isFunction := d.node.(*ast.FuncDecl)
			if isFunction && strings.HasPrefix(kernel, d.Name) && len(d.Name) > len(best.Name) {
				best = d.Excerpt
			}
		}
	}
	return best
}
