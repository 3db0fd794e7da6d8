package inspect

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/study/inspect/reply"
	"github.com/nqueens/nqueens/internal/sys/gosource"
)

// hotPercent is the share of the samples that makes a driver's function worth reading.
const hotPercent = 2

// findings is what the tools have found, before it is joined by line.
type findings struct {
	rung       string
	packages   []goPackage
	blocks     map[string][]block
	listing    *listing
	profile    reply.Reply
	simulation *simulation // may be nil

	lines map[place]*Line
}

func (f *findings) hasAssembly() bool {
	return slices.ContainsFunc(f.packages, func(p goPackage) bool { return len(p.SFiles) > 0 })
}

// annotate reads the packages' source, and fills in the result's functions.
func (f *findings) annotate(result *Inspection, root string) error {
	f.lines = map[place]*Line{}
	var functions []*Function
	for _, p := range f.packages {
		for _, name := range slices.Concat(p.GoFiles, p.SFiles) {
			found, err := f.readFunctions(root, path.Join(p.folder(), name))
			if err != nil {
				return err
			}
			functions = append(functions, found...)
		}
	}
	f.addCode()
	f.addRemarks()
	result.Samples = f.addSamples()

	for _, function := range functions {
		function.Code = f.codeOf(function)
		ran := false
		for _, line := range function.Lines {
			function.Samples += line.Samples
			ran = ran || line.Samples > 0 || line.Runs != nil && *line.Runs > 0
		}
		isOwn := strings.HasPrefix(function.File, "variants/"+f.rung+"/")
		function.Hot = ran && (isOwn || function.Samples > 0 && 100*function.Samples >= hotPercent*result.Samples)
		if ran || isOwn {
			result.Functions = append(result.Functions, function)
		}
	}
	slices.SortStableFunc(result.Functions, func(a, b *Function) int { return cmp.Compare(b.Samples, a.Samples) })
	return nil
}

// readFunctions cuts a file into its functions. Those in Go get their run counts.
func (f *findings) readFunctions(root, file string) ([]*Function, error) {
	data, err := os.ReadFile(filepath.Join(root, filepath.FromSlash(file)))
	if err != nil {
		return nil, err
	}
	texts := strings.Split(string(data), "\n")
	var functions []*Function
	add := func(span gosource.Span) {
		function := &Function{Name: span.Name, File: file}
		for number := span.First; number <= span.Last; number++ {
			line := &Line{File: file, Number: number, Text: strings.TrimSuffix(texts[number-1], "\r")}
			function.Lines = append(function.Lines, line)
			f.lines[place{file, number}] = line
		}
		functions = append(functions, function)
	}
	if path.Ext(file) == ".s" {
		for _, span := range gosource.AssemblySpans(texts) {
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
			name = gosource.FunctionName(function)
		} else if firstFunctionLiteral(declaration) == nil {
			continue
		}
		first, last := positions.PositionFor(declaration.Pos(), false), positions.PositionFor(declaration.End(), false)
		add(gosource.Span{Name: name, First: first.Line, Last: last.Line})
		markRuns(declaration, positions, f.blocks[file], func(number int) *Line { return f.lines[place{file, number}] })
	}
	return functions, nil
}

// addCode gives each line its instructions, and what they tell about it.
func (f *findings) addCode() {
	for _, s := range f.listing.symbols {
		for _, instruction := range s.code {
			if f.simulation != nil {
				events := f.simulation.at[instruction.address-f.listing.markerAddress+f.simulation.markerAddress]
				instruction.Runs, instruction.Mispredicts = new(events.Instructions), events.Mispredicts
			}
			line := f.lines[instruction.place]
			if line == nil {
				continue
			}
			if s.isAssembly && line.Code == nil {
				line.Runs = instruction.Runs
			}
			line.Code = append(line.Code, instruction)
			line.Mispredicts += instruction.Mispredicts
			line.Calls = withNote(line.Calls, f.call(instruction))
		}
	}
}

// call names the function that an instruction calls, with the reason why it is
// not inlined. It returns "" if the instruction is no call that the source asks for.
func (f *findings) call(instruction *Instruction) string {
	target, isCall := strings.CutPrefix(instruction.Text, "CALL ")
	if !isCall {
		return ""
	}
	name, isDirect := strings.CutSuffix(target, "(SB)")
	if !isDirect {
		return "a function value"
	}
	for _, added := range []string{"runtime.morestack", "runtime.panic", "runtime.gopanic", "runtime.gcWriteBarrier", "runtime.wb"} {
		if strings.HasPrefix(name, added) {
			return ""
		}
	}
	reason := f.listing.notInlined[name]
	if strings.HasPrefix(name, "math/bits.OnesCount") {
		reason = "called only on a CPU without POPCNT"
	}
	ownPackage, _, _ := strings.Cut(instruction.Symbol, ".")
	name = strings.TrimPrefix(name, ownPackage+".")
	if reason == "" {
		return name
	}
	return fmt.Sprintf("%s (%s)", name, reason)
}

// addRemarks sorts the compiler's messages by what they say.
func (f *findings) addRemarks() {
	for at, remarks := range f.listing.remarks {
		line := f.lines[at]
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
				line.Inlined = withNote(line.Inlined, callee)
			case isMoved:
				line.Escapes = withNote(line.Escapes, variable)
			case escapes && !strings.HasPrefix(value, `"`): // a constant string is never allocated
				line.Escapes = withNote(line.Escapes, value)
			}
		}
	}
}

// addSamples gives each sample to its instruction and line, and returns their
// number. One taken in Go's library or runtime goes to the call that led there.
func (f *findings) addSamples() (total int64) {
	for _, sample := range f.profile.Samples {
		total += sample.Count
		for _, address := range sample.Stack {
			instruction := f.listing.instructionAt(address - f.profile.MarkerAddress + f.listing.markerAddress)
			if instruction != nil && f.lines[instruction.place] != nil {
				instruction.Samples += sample.Count
				f.lines[instruction.place].Samples += sample.Count
				break
			}
		}
	}
	return total
}

// codeOf returns the value of a function's field Code.
func (f *findings) codeOf(function *Function) (code []*Instruction) {
	first, last := function.Lines[0].Number, function.Lines[len(function.Lines)-1].Number
	holds := func(at place) bool { return at.file == function.File && first <= at.line && at.line <= last }
	for _, s := range f.listing.symbols {
		for _, instruction := range s.code {
			if holds(s.declared) || holds(instruction.place) {
				code = append(code, instruction)
			}
		}
	}
	return code
}
