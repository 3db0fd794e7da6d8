package inspection

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// declareCounters ends one file of each package. The linker makes all those arrays one, and only the part in use takes memory.
const declareCounters = `
//go:linkname inspectionCounters inspection.counters
var inspectionCounters [1 << 20]uint64
`

// countRuns gives the lines their runs, from a second build whose source has counters.
func (w *watch) countRuns(ctx context.Context) error {
	if err := w.leaveModuleCache(ctx); err != nil {
		return err
	}
	program, err := w.withOverlay(ctx, w.counting)
	if err != nil {
		return err
	}
	counts, err := perOperation(ctx, w, program.readCounts)
	if err != nil {
		return err
	}
	for _, line := range w.lines {
		line.Runs, line.Iterations = line.runs.value(counts), line.iterations.value(counts)
	}
	return nil
}

// value returns nil for a line that has no sum.
func (s *sum) value(counts map[counter]Mean) *Mean {
	if s == nil {
		return nil
	}
	var runs Mean
	for _, c := range s.plus {
		runs += counts[c]
	}
	for _, c := range s.minus {
		runs -= counts[c]
	}
	if runs < 1e-9 { // fractions do not cancel exactly
		runs = 0
	}
	return &runs
}

// leaveModuleCache makes the counting build reach a downloaded module through
// a link, because the go command allows no overlay in its module cache.
func (w *watch) leaveModuleCache(ctx context.Context) error {
	module := w.build.Package.Module
	if module.Main || !strings.Contains(filepath.Base(module.Dir), "@") {
		return nil
	}
	mainModule, err := gotool.Command{Dir: w.build.Dir}.Output(ctx, "env", "GOMOD")
	if err != nil {
		return err
	}
	goMod := strings.TrimSpace(string(mainModule))
	text, readErr := w.build.ReadFile(goMod)
	link, err := w.build.NewPath("module")
	if err = cmp.Or(err, readErr, os.Symlink(module.Dir, link)); err != nil {
		return err
	}
	moved := map[string][]byte{goMod: fmt.Appendf(text, "\nreplace %s => %q\n", module.Path, link)}
	if _, err := os.Stat(filepath.Join(link, "go.mod")); err != nil { // an old module has none
		moved[filepath.Join(link, "go.mod")] = []byte("module " + module.Path)
	}
	for file, source := range w.counting {
		moved[strings.Replace(file, module.Dir, link, 1)] = source
	}
	w.counting = moved
	return nil
}

// readCounts runs a program that counts.
func (p *Program) readCounts(ctx context.Context, one pass) (map[counter]Mean, error) {
	file, err := p.build.NewPath("counts")
	if err != nil {
		return nil, err
	}
	if _, err := p.run(ctx, one, gobench.Options{Env: []string{countsVariable + "=" + file}}); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	counts := map[counter]Mean{}
	for line := range strings.Lines(string(text)) {
		var c counter
		var count Mean
		if _, err := fmt.Sscan(line, &c, &count); err != nil {
			return nil, err
		}
		counts[c] = count
	}
	return counts, err
}

// readSource cuts the shown files into their functions, and plans the counters of those in Go.
func (w *watch) readSource(context.Context) error {
	w.lines, w.counting, w.declared = map[place]*Line{}, map[string][]byte{}, map[string]bool{}
	for _, file := range w.files() {
		text, err := w.build.ReadFile(file.path)
		if err != nil {
			return err
		}
		if err := w.readFile(file, text); err != nil {
			return err
		}
	}
	return nil
}

func (w *watch) readFile(file sourceFile, text []byte) error {
	texts := strings.Split(string(text), "\n")
	if path.Ext(file.name) == ".s" {
		for _, span := range gotool.AssemblySpans(texts) {
			w.addFunction(file, span, texts)
		}
		return nil
	}
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, file.name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	in := &instrumenter{
		file: positions.File(parsed.Pos()), used: &w.counters,
		lineAt: func(number int) *Line { return w.lines[place{file.name, number}] }, before: map[token.Pos]counter{},
	}
	for _, declaration := range parsed.Decls {
		name := "a function in a variable"
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction && function.Body != nil {
			name = gotool.FunctionName(function)
		} else if !hasFunctionLiteral(declaration) {
			continue
		}
		w.addFunction(file, gotool.Span{Name: name, First: in.lineNumber(declaration.Pos()), Last: in.lineNumber(declaration.End())}, texts)
		ast.Inspect(declaration, in.visit)
	}
	if in.insertions != nil {
		w.counting[file.path] = in.source(text, parsed)
		if scope := path.Join(path.Dir(file.key), parsed.Name.Name); !w.declared[scope] {
			w.declared[scope] = true
			w.counting[file.path] = append(w.counting[file.path], declareCounters...)
		}
	}
	return nil
}

func (w *watch) addFunction(file sourceFile, span gotool.Span, texts []string) {
	function := &Function{Name: span.Name, File: file.name, isOwn: file.isOwn}
	for number := span.First; number <= span.Last; number++ {
		line := &Line{File: file.name, Number: number, Text: strings.TrimSuffix(texts[number-1], "\r")}
		function.Lines = append(function.Lines, line)
		w.lines[line.place()] = line
	}
	markUntimed(function.Lines)
	w.functions = append(w.functions, function)
}

func hasFunctionLiteral(root ast.Node) bool {
	for node := range ast.Preorder(root) {
		if _, isLiteral := node.(*ast.FuncLit); isLiteral {
			return true
		}
	}
	return false
}

// markUntimed marks the lines from a call of StopTimer to the next of StartTimer.
func markUntimed(lines []*Line) {
	stopped := -1
	for i, line := range lines {
		switch {
		case strings.Contains(line.Text, ".StopTimer()"):
			stopped, line.untimed = i, true
		case strings.Contains(line.Text, ".StartTimer()") && stopped >= 0:
			for _, between := range lines[stopped : i+1] {
				between.untimed = true
			}
			stopped = -1
		}
	}
}
