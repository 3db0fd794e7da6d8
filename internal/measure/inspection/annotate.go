package inspection

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const (
	// hotPercent is the share of the samples that makes any function worth reading.
	hotPercent = 2
	// fewLines is the length up to which all that ran of a benchmark's package is worth reading.
	fewLines = 200
)

// annotate reads the packages' source, and fills in the result's functions.
func (w *watch) annotate() error {
	result := w.result
	w.lines = map[place]*Line{}
	var functions []*Function
	for _, file := range w.files() {
		found, err := w.readFunctions(file)
		if err != nil {
			return err
		}
		functions = append(functions, found...)
	}
	w.addCode()
	w.addRemarks()
	w.addSamples()

	ownLines := 0
	for _, function := range functions {
		for _, line := range function.Lines {
			function.Samples += line.Samples
			if line.untimed && line.passes() > 0 {
				result.stopsTimer = true
				result.AddNote("The benchmark stops its timer in each operation. The runs and totals include the work that it does meanwhile, and the stopping.")
			}
		}
		if function.ran() || function.Samples > 0 || function.isOwn && !w.showsTests() {
			function.Code = w.codeOf(function)
			result.Functions = append(result.Functions, function)
		}
		if function.isOwn && function.ran() {
			ownLines += len(function.Lines)
		}
	}
	showsAllOwn := !w.showsTests() || ownLines <= fewLines
	for _, function := range result.Functions {
		isSampled := function.Samples > 0 && 100*function.Samples >= hotPercent*result.Samples
		function.Hot = isSampled || showsAllOwn && function.isOwn && function.ran()
	}
	slices.SortStableFunc(result.Functions, func(a, b *Function) int { return cmp.Compare(b.Samples, a.Samples) })
	return nil
}

func (f *Function) ran() bool { return slices.ContainsFunc(f.Lines, (*Line).ran) }

func (f *Function) holds(at place) bool {
	return at.file == f.File && f.Lines[0].Number <= at.line && at.line <= f.Lines[len(f.Lines)-1].Number
}

// readFunctions cuts a file into its functions. Those in Go get their run counts.
func (w *watch) readFunctions(source sourceFile) ([]*Function, error) {
	file := source.name
	data, err := os.ReadFile(source.path)
	if err != nil {
		return nil, err
	}
	texts := strings.Split(string(data), "\n")
	var functions []*Function
	add := func(span gotool.Span) {
		function := &Function{Name: span.Name, File: file, isOwn: source.isOwn}
		for number := span.First; number <= span.Last; number++ {
			line := &Line{File: file, Number: number, Text: strings.TrimSuffix(texts[number-1], "\r")}
			function.Lines = append(function.Lines, line)
			w.lines[place{file, number}] = line
		}
		functions = append(functions, function)
	}
	if path.Ext(file) == ".s" {
		for _, span := range gotool.AssemblySpans(texts) {
			add(span)
		}
		return functions, nil
	}

	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, file, data, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, declaration := range parsed.Decls {
		name := "a function in a variable"
		function, isFunction := declaration.(*ast.FuncDecl)
		if isFunction && function.Body != nil {
			name = gotool.FunctionName(function)
		} else if firstFunctionLiteral(declaration) == nil {
			continue
		}
		first, last := positions.PositionFor(declaration.Pos(), false), positions.PositionFor(declaration.End(), false)
		add(gotool.Span{Name: name, First: first.Line, Last: last.Line})
		markRuns(declaration, positions, w.blocks[source.key], func(number int) *Line { return w.lines[place{file, number}] })
		markUntimed(functions[len(functions)-1].Lines)
	}
	return functions, nil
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

// addCode gives each line its instructions, and what they tell about it.
func (w *watch) addCode() {
	for _, s := range w.listing.symbols {
		for _, instruction := range s.code {
			if w.simulation != nil {
				instruction.Runs = new(w.simulation[eventAt{instructions, instruction.address}])
				instruction.Mispredicts = w.simulation[eventAt{mispredicts, instruction.address}]
			}
			line := w.lines[instruction.place]
			if line == nil {
				continue
			}
			if s.isAssembly && line.Code == nil {
				line.Runs = instruction.Runs
			}
			line.Code = append(line.Code, instruction)
			line.Mispredicts += instruction.Mispredicts
			line.Calls = appendNew(line.Calls, w.call(instruction))
		}
	}
}

// call names the function that an instruction calls, with the reason why it is
// not inlined. It returns "" if the instruction is no call that the source asks for.
func (w *watch) call(instruction *Instruction) string {
	target, isCall := strings.CutPrefix(instruction.Text, "CALL ")
	if !isCall {
		return ""
	}
	name, isDirect := strings.CutSuffix(target, "(SB)")
	if !isDirect {
		return "a call through a function value or an interface"
	}
	for _, added := range []string{"runtime.morestack", "runtime.panic", "runtime.gopanic", "runtime.gcWriteBarrier", "runtime.wb"} {
		if strings.HasPrefix(name, added) {
			return ""
		}
	}
	reason := w.listing.notInlined[name]
	if strings.HasPrefix(name, "bits.OnesCount") {
		reason = "called only on a CPU without POPCNT"
	}
	ownPackage, _, _ := strings.Cut(instruction.Symbol, ".")
	name = withoutTypeArguments(strings.TrimPrefix(name, ownPackage+"."))
	if reason == "" {
		return name
	}
	return fmt.Sprintf("%s (%s)", name, reason)
}

// withoutTypeArguments shortens the name of an instance of a generic function, such as Less[go.shape.int].
func withoutTypeArguments(name string) string {
	first, last := strings.Index(name, "["), strings.LastIndex(name, "]")
	if first < 0 || last < first {
		return name
	}
	return name[:first] + name[last+1:]
}

// addRemarks sorts the compiler's messages by what they say.
func (w *watch) addRemarks() {
	for at, remarks := range w.listing.remarks {
		line := w.lines[at]
		if line == nil {
			continue
		}
		for _, r := range remarks {
			callee, isInlined := strings.CutPrefix(r.message, "inlining call to ")
			variable, isMoved := strings.CutPrefix(r.message, "moved to heap: ")
			value, escapes := strings.CutSuffix(r.message, " escapes to heap")
			switch {
			case r.message == "Found IsInBounds" || r.message == "Found IsSliceInBounds":
				line.BoundsChecks++
			case isInlined:
				line.Inlined = appendNew(line.Inlined, withoutTypeArguments(callee))
			case isMoved:
				line.Escapes = appendNew(line.Escapes, variable)
			case escapes && !strings.HasPrefix(value, `"`): // a constant string is never allocated
				line.Escapes = appendNew(line.Escapes, value)
			}
		}
	}
}

// codeOf returns the value of a function's field Code.
func (w *watch) codeOf(function *Function) (code []*Instruction) {
	for _, s := range w.listing.symbols {
		for _, instruction := range s.code {
			if function.holds(instruction.caller) || function.holds(instruction.place) {
				code = append(code, instruction)
			}
		}
	}
	return code
}
