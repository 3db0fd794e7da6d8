package inspection

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

const (
	// hotPercent is the share of the samples that makes any function worth reading.
	hotPercent = 2
	// fewLines is the length up to which all that ran of a benchmark's package is worth reading.
	fewLines = 200
	// fewestSamples is how many it takes to rank lines. Chance then moves a share by up to a seventh of the whole.
	fewestSamples = 50
	// mispredictSeconds is the least that a misprediction costs: some ten cycles of a fast CPU.
	mispredictSeconds = 2e-9
)

// annotate puts what the tools have found beside the source, and fills in the result's functions.
func (w *watch) annotate() {
	result := w.result
	w.addCode()
	w.addRemarks()
	w.addSamples()

	ownLines := 0
	for _, function := range w.functions {
		for _, line := range function.Lines {
			function.Samples += line.Samples
			result.stopsTimer = result.stopsTimer || line.untimed && line.passes() > 0
		}
		if function.ran() || function.Samples > 0 || function.isOwn && !w.showsTests() {
			function.Code = w.codeOf(function)
			result.Functions = append(result.Functions, function)
		}
		if function.isOwn && function.ran() {
			ownLines += len(function.Lines)
		}
	}
	if result.stopsTimer {
		result.Warn(paired.Advice, "%s does work for each operation that is not timed. Its runs, instructions and branches include that work.", result.Name)
	}
	if result.workSamples < fewestSamples {
		result.Warn(paired.Advice, "The lines of %s have only %s, too few to rank them. That happens if the code mostly waits, or is mostly not timed.",
			result.Name, plural(Mean(result.workSamples), "CPU sample"))
	}
	if result.Simulated && result.Totals.Source == Simulated && float64(result.Totals.Mispredicts)*mispredictSeconds > result.Timings[0].CPU {
		result.Warn(paired.Advice, "This CPU predicts %s far better than Valgrind does: the simulated mispredictions alone would take longer than it runs.", result.Name)
	}
	showsAllOwn := !w.showsTests() || ownLines <= fewLines
	for _, function := range result.Functions {
		isSampled := function.Samples > 0 && 100*function.Samples >= hotPercent*result.Samples
		allocates := slices.ContainsFunc(function.Lines, (*Line).allocates)
		function.Hot = isSampled || allocates || showsAllOwn && function.isOwn && function.ran()
	}
	slices.SortStableFunc(result.Functions, func(a, b *Function) int { return cmp.Compare(b.Samples, a.Samples) })
}

func (f *Function) ran() bool { return slices.ContainsFunc(f.Lines, (*Line).ran) }

func (f *Function) holds(at place) bool {
	return at.file == f.File && f.Lines[0].Number <= at.line && at.line <= f.Lines[len(f.Lines)-1].Number
}

// addCode gives each line its instructions, and what they tell about it.
func (w *watch) addCode() {
	for _, s := range w.listing.symbols {
		for _, instruction := range s.code {
			if w.simulation != nil {
				instruction.Runs = new(w.simulation[eventAt{instructions, instruction.address}])
				instruction.Mispredicts = w.simulation[eventAt{mispredicts, instruction.address}]
				instruction.CacheMisses = w.simulation[eventAt{cacheMisses, instruction.address}]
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
			line.CacheMisses += instruction.CacheMisses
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
