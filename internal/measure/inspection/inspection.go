// Package inspection shows what a Go benchmark's code does, line by line, down
// to its machine code. It runs the benchmark as it was written.
//
// A figure for one operation is the difference between a longer and a shorter
// run, so the program's start and the benchmark's set-up cancel out.
//
//   - program.go builds the benchmark, and listing.go reads what the compiler says meanwhile.
//   - passes.go runs it.
//   - runs.go counts how often each line runs, in a second build to which instrument.go adds counters.
//   - samples.go takes the CPU profile.
//   - allocations.go takes heap profiles.
//   - totals.go counts instructions, branches and mispredictions, in the CPU or in Valgrind's model of one.
//   - annotate.go puts all that beside the source, and against.go two results beside each other.
//   - text.go, json.go and html.go write the result.
package inspection

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// A Subject is a benchmark to inspect.
type Subject struct {
	Name      string // what the result calls it
	Benchmark gobench.Benchmark
	// Package may be the import path of the source to show, in place of the benchmark's own package.
	Package string
	// Idle may name a benchmark that is the same but for doing no operation.
	// Run counts and allocations are then those of the very first operation.
	Idle string
	// SetUp may name a function, with its package, whose samples are set-up.
	SetUp string
	// Threads, if it is above 1, is how many the CPU profile is taken on. All else is counted on one.
	Threads int
}

// An Inspection is what was found about one operation of a benchmark.
type Inspection struct {
	Name  string
	Title string
	// Operation is the word for one operation, and Work for the part of it that is not set-up.
	Operation, Work string
	// Metrics has what the benchmark reported, by unit, such as "allocs/op".
	Metrics map[string]float64
	// Totals and ParentTotals are nil if they could not be measured. A note says why.
	Totals, ParentTotals *Totals
	Parent               string // the name of what ParentTotals belong to
	Allocations, Bytes   Mean
	// Timings has that on one thread, and then any on the subject's Threads.
	Timings []Timing
	// Samples is the size of the profile. The others are parts of it.
	Samples, SetUpSamples                           int64
	workSamples, collectorSamples, schedulerSamples int64
	// Simulated says that lines and instructions have Valgrind's figures.
	Simulated bool
	// Functions has the package's own, and those that ran of the packages that it uses. The most sampled come first.
	Functions []*Function
	Against   *Contrast // may be nil
	// Warnings say why a figure is missing or in doubt.
	Warnings []paired.Warning

	// stopsTimer says that the totals include work that is not timed.
	stopsTimer bool
	entry      gobench.Labelled // for timing it beside another
}

// A Timing is the seconds that an operation took under the profiler.
type Timing struct {
	Threads int     `json:"threads"`
	Elapsed float64 `json:"seconds"`
	CPU     float64 `json:"cpu_seconds"` // of all threads together
}

// A Function is the source of a Go or assembly function.
type Function struct {
	Name    string
	File    string // from the root of the module, with slashes
	Lines   []*Line
	Samples int64
	Hot     bool // it is worth reading
	// Code is its machine code in the order of memory, with that of the calls
	// inlined into it, and its own copies wherever it is inlined.
	Code []*Instruction

	isOwn bool // it is in the package that is to be read
}

// A Mean is how often something happens in one operation, on average.
type Mean float64

// A Line is a line of source, and what happened there.
type Line struct {
	File   string `json:"file"`
	Number int    `json:"line"`
	Text   string `json:"text"`
	// Runs is how often the line's first statement was reached, or its function
	// called. It is nil for a line that has neither, or was not counted.
	Runs *Mean `json:"runs"`
	// Iterations is how often the body of a loop on the line began.
	Iterations *Mean `json:"iterations,omitempty"`
	Samples    int64 `json:"samples"`
	// SetUpSamples is the part of Samples that was set-up.
	SetUpSamples int64 `json:"set_up_samples,omitempty"`
	// InlinedSamples were taken in code that is inlined here. They are the Samples of that code's own lines.
	InlinedSamples int64 `json:"inlined_samples,omitempty"`
	Mispredicts    Mean  `json:"mispredicts,omitempty"`
	CacheMisses    Mean  `json:"cache_misses,omitempty"`
	Allocations    Mean  `json:"-"` // a RecordLine has it, with its fraction
	Bytes          Mean  `json:"allocated_bytes"`
	BoundsChecks   int   `json:"bounds_checks"`
	// Inlined and Calls have the calls that were inlined, and those that were not.
	Inlined []string       `json:"inlined,omitempty"`
	Calls   []string       `json:"calls,omitempty"`
	Escapes []string       `json:"escapes,omitempty"`
	Code    []*Instruction `json:"asm,omitempty"`

	allocators       []string // the functions of libraries that allocate on its behalf
	runs, iterations *sum     // how to work them out from the counters
	untimed          bool     // it stands before ResetTimer, or between StopTimer and StartTimer
}

// passes is how often the line ran, or for a loop how often it went round.
func (l *Line) passes() (passes Mean) {
	if l.Runs != nil {
		passes = *l.Runs
	}
	if l.Iterations != nil {
		passes = max(passes, *l.Iterations)
	}
	return passes
}

// isSetUp reports whether the line runs no more often in a longer run.
func (l *Line) isSetUp() bool { return l.Runs != nil && l.passes() == 0 }

// ran reports whether the line is a part of the operation.
func (l *Line) ran() bool { return l.passes() > 0 || l.allocates() || l.Samples > 0 && l.Runs == nil }

// An Instruction is one instruction of the program's machine code.
type Instruction struct {
	Symbol string `json:"function"` // the compiled function that holds it
	Offset int    `json:"offset"`   // in bytes from its start, as the targets of jumps are
	Bytes  string `json:"bytes"`    // in hexadecimal, with zeros for addresses that the linker fills in
	Text   string `json:"text"`
	// Runs, Mispredicts and CacheMisses come from the simulation.
	Runs        *Mean `json:"runs,omitempty"`
	Mispredicts Mean  `json:"mispredicts,omitempty"`
	CacheMisses Mean  `json:"cache_misses,omitempty"`
	Samples     int64 `json:"samples"`

	// An inlined instruction comes from the line at place, and got here by the call at caller.
	// For any other the two are the same.
	place, caller place
	address       uint64
}

// A place is a line of a file, which is named as in a Function.
type place struct {
	file string
	line int
}

// A watch is one subject under inspection, with what the tools have found so far.
type watch struct {
	*Program
	subject   Subject
	first     gobench.Sample // of the very first operation
	operation time.Duration  // about how long one takes
	result    *Inspection

	own        builds.Package   // the package that is to be read
	shown      []builds.Package // those whose source is shown
	profile    *profile.Profile
	addresses  map[string]uint64 // of the program's functions, by their symbols
	functions  []*Function
	counting   map[string][]byte // their files with counters, by path
	counters   counter           // how many those have
	declared   map[string]bool   // the packages that declare them
	listing    *listing
	simulation tally // may be nil
	lines      map[place]*Line
}

// watch starts an inspection. It compiles the program again, guided by its profile, if the contender has pgo=on.
func (p Program) watch(ctx context.Context, subject Subject) (w *watch, err error) {
	subject.Benchmark.Program, subject.Benchmark.Patience = p.Path, patience
	w = &watch{Program: &p, subject: subject, result: &Inspection{
		Name: subject.Name, Title: subject.Name + ", in " + p.build.Package.ImportPath, Operation: "operation", Work: "the operations",
	}}
	if err := w.findPace(ctx); err != nil {
		return nil, err
	}
	if subject.Threads > 0 {
		w.result.entry.Env = append(slices.Clone(subject.Benchmark.Env), fmt.Sprint("GOMAXPROCS=", subject.Threads))
	}
	if p.build.PGO != "on" {
		return w, nil
	}
	p.build.Profile, err = w.takeProfile(ctx, profileTime, 1)
	if err != nil {
		return nil, err
	}
	w.Program, err = p.withOverlay(ctx, nil)
	w.result.entry.Program, w.result.Timings = w.Path, nil
	return w, err
}

// Inspect watches one of the program's benchmarks.
func (p *Program) Inspect(ctx context.Context, subject Subject) (*Inspection, error) {
	w, err := p.watch(ctx, subject)
	if err != nil {
		return nil, err
	}
	// The profile has the machine to itself, to get as many samples as it can.
	if _, err := w.takeProfile(ctx, profileTime, 1); err != nil {
		return nil, err
	}
	_, first := w.first.Span()
	if usual := w.result.Timings[0].CPU; subject.Idle != "" && first.Seconds() > max(5*usual, passTime.Seconds()/5) {
		w.result.Warn(paired.Unjudged, "%s took far longer the first time than later, as it would if it remembered its answer.", subject.Name)
	}
	for _, step := range []func(context.Context) error{w.findPackages, w.readSource, w.list} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	counted := make(chan error)
	go func(first *watch) { counted <- first.countRuns(ctx) }(w.firstOperation())
	w.countEvents(ctx, true)
	if err := <-counted; err != nil {
		w.result.Warn(paired.Advice, "The lines have no run counts: %v.", err)
	}
	if err := w.firstOperation().countAllocations(ctx); err != nil {
		return nil, err
	}
	if subject.Threads > 1 {
		if _, err := w.takeProfile(ctx, profileTime, subject.Threads); err != nil {
			return nil, err
		}
	}
	w.annotate()
	return w.result, ctx.Err()
}

// Warn adds a warning. After one of the kind Unjudged, the operation's time proves nothing.
func (in *Inspection) Warn(kind paired.Kind, format string, args ...any) {
	in.Warnings = append(in.Warnings, paired.Warning{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// appendNew appends a text, unless it is empty or in the list.
func appendNew(list []string, text string) []string {
	if text == "" || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
