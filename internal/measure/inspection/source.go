package inspection

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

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
