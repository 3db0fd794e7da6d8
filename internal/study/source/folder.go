package source

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/doc"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/solver"
	"github.com/nqueens/nqueens/variants"
)

// The two places whose text is embedded.
const (
	rungsRoot   = "variants/"
	driversRoot = "internal/solver/"
)

// A folder is the parsed code of one package, without its tests.
type folder struct {
	path         string // from the root of the checkout
	positions    *token.FileSet
	files        []*ast.File
	declarations []*declaration
	assembly     []Excerpt
}

// readFolder reads an embedded folder: a rung's or a driver's.
func readFolder(dir string) (*folder, error) {
	var files fs.FS
	var err error
	switch {
	case strings.HasPrefix(dir, rungsRoot):
		files, err = variants.Variant{Name: strings.TrimPrefix(dir, rungsRoot)}.Source()
	case strings.HasPrefix(dir, driversRoot):
		files, err = fs.Sub(solver.Source, strings.TrimPrefix(dir, driversRoot))
	default:
		err = fmt.Errorf("%s is not a folder below %s", dir, driversRoot)
	}
	if err != nil {
		return nil, err
	}
	return parseFolder(dir, files)
}

func parseFolder(dir string, files fs.FS) (*folder, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	var names []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "_") || strings.HasPrefix(name, "."): // the go command ignores these
		case name == "solver.go":
			names = slices.Insert(names, 0, name) // it is read first
		case path.Ext(name) == ".s", path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			names = append(names, name)
		}
	}
	arch := assemblyArch(names)
	f := &folder{path: dir, positions: token.NewFileSet()}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		if !isBuilt(name, text, arch) {
			continue
		}
		if path.Ext(name) == ".s" {
			f.assembly = append(f.assembly, assemblyFunctions(path.Join(dir, name), text)...)
			continue
		}
		file, err := parser.ParseFile(f.positions, path.Join(dir, name), text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		f.files = append(f.files, file)
		f.declarations = append(f.declarations, declarations(f.positions, file, text)...)
	}
	return f, nil
}

// vectorArchs are the architectures for which a rung may have assembly.
var vectorArchs = []string{"amd64", "arm64"}

// fileArch returns the architecture that a file's name ends in, or "".
func fileArch(name string) string {
	for _, arch := range vectorArchs {
		if strings.HasSuffix(name, "_"+arch+path.Ext(name)) {
			return arch
		}
	}
	return ""
}

// assemblyArch chooses the build to show: this machine's, unless only another has assembly.
func assemblyArch(names []string) string {
	chosen := runtime.GOARCH
	for _, name := range slices.Backward(names) {
		switch arch := fileArch(name); {
		case path.Ext(name) != ".s" || arch == "":
		case arch == runtime.GOARCH:
			return arch
		default:
			chosen = arch
		}
	}
	return chosen
}

// isBuilt reports whether a build for arch uses a file. Package go/build could
// tell, but setting that up would slow the start of every command.
func isBuilt(name, text, arch string) bool {
	if fileArch(name) != "" && fileArch(name) != arch {
		return false
	}
	for line := range strings.Lines(text) {
		if !constraint.IsGoBuild(line) {
			continue
		}
		condition, err := constraint.Parse(line)
		return err == nil && condition.Eval(func(tag string) bool {
			return tag == arch || tag == runtime.GOOS || strings.HasPrefix(tag, "go1.")
		})
	}
	return true
}

// notes returns the first paragraph of the package comment, and the rest.
func (f *folder) notes() (summary string, rest *comment.Doc) {
	var text string
	for _, file := range f.files {
		text += file.Doc.Text() + "\n"
	}
	rest = new(doc.Package).Parser().Parse(text)
	if len(rest.Content) == 0 {
		return "", rest
	}
	first := &comment.Doc{Content: rest.Content[:1]}
	rest.Content = rest.Content[1:]
	oneLine := comment.Printer{TextWidth: -1}
	return strings.TrimSpace(string(oneLine.Text(first))), rest
}

// driverCode returns the declarations that the package comment's directives name.
func (f *folder) driverCode() ([]Excerpt, error) {
	var code []Excerpt
	for _, words := range f.directives("show") {
		if len(words) < 2 {
			return nil, fmt.Errorf("//nqueens:show needs a folder below %s and the names of code in it", driversRoot)
		}
		driver, err := readFolder(words[0])
		if err != nil {
			return nil, fmt.Errorf("//nqueens:show: %w", err)
		}
		for _, name := range words[1:] {
			d := driver.lookup(name)
			if d == nil {
				return nil, fmt.Errorf("//nqueens:show names %s, which %s does not declare", name, driver.path)
			}
			code = append(code, d.Excerpt)
		}
	}
	return code, nil
}

// directives returns the arguments of each directive with the given name, such as show.
func (f *folder) directives(name string) (all [][]string) {
	for _, file := range f.files {
		if file.Doc == nil {
			continue
		}
		for _, line := range file.Doc.List {
			directive, ok := ast.ParseDirective(line.Slash, line.Text)
			if ok && directive.Tool == "nqueens" && directive.Name == name {
				all = append(all, strings.Fields(directive.Args))
			}
		}
	}
	return all
}

// imports returns the drivers' folders that the package imports.
func (f *folder) imports() (dirs []string) {
	for _, file := range f.files {
		for _, spec := range file.Imports {
			_, below, isDriver := strings.Cut(strings.Trim(spec.Path.Value, `"`), "/"+driversRoot)
			if isDriver && !slices.Contains(dirs, driversRoot+below) {
				dirs = append(dirs, driversRoot+below)
			}
		}
	}
	return dirs
}
