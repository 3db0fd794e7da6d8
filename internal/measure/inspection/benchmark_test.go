package inspection

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
)

var slow = flag.Bool("slow", false, "build and inspect benchmarks, which needs Valgrind")

// findWords finds the module in testdata/words.
func findWords(t *testing.T) *builds.Build {
	if !*slow {
		t.Skip("needs -slow")
	}
	folder, err := builds.OpenPackages(t.Context(), []string{"./testdata/words"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	folder.Patch = gobench.Hook
	build, err := folder.Find(t.Context(), builds.Contender{Name: "words"})
	if err != nil {
		t.Fatal(err)
	}
	return build
}

func compileWords(t *testing.T) *Program {
	program, err := Compile(t.Context(), findWords(t))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// inspect returns an inspection, and a function that finds the first of its lines that holds some text.
func inspect(t *testing.T, p *Program, benchmark string) (*Inspection, func(string) Line) {
	in, err := p.Inspect(t.Context(), Subject{Name: benchmark, Benchmark: p.Benchmark(benchmark)})
	if err != nil {
		t.Fatal(err)
	}
	return in, func(text string) Line {
		t.Helper()
		for _, line := range in.Record(true).Lines {
			if strings.Contains(line.Text, text) {
				return line.Line
			}
		}
		t.Fatalf("no line has %q:\n%s", text, in.Text(false))
		return Line{}
	}
}

func TestOneOperationIsToldFromTheSetUp(t *testing.T) {
	t.Setenv("GOFLAGS", "-ldflags=-s -gcflags=-l")
	p := compileWords(t)
	if p.valgrind == "" {
		t.Fatal("valgrind is not on the PATH")
	}
	in, line := inspect(t, p, "Sum")
	for text, want := range map[string]Mean{"sum += values": 100, "sink += Sum": 1, "values := numbers": 0} {
		if got := *line(text).Runs; got != want {
			t.Errorf("%q ran %v times, want %v", text, got, want)
		}
	}
	if got := in.Totals.Instructions; got < 400 || got > 1500 {
		t.Errorf("100 turns of a short loop take %v instructions", got)
	}
	add := line("sum += values")
	isSampled := slices.ContainsFunc(add.Code, func(i *Instruction) bool { return i.Samples > 0 })
	if add.BoundsChecks != 1 || add.Samples == 0 || !isSampled {
		t.Error(in.Text(true))
	}
	// The simulation and the coverage counters are independent witnesses.
	if in.Simulated && !slices.ContainsFunc(add.Code, func(i *Instruction) bool { return *i.Runs == 100 }) {
		t.Error(in.Text(true))
	}
	if inlined := line("sink += Sum").Inlined; inlined != nil {
		t.Errorf("in spite of GOFLAGS, %q is inlined", inlined)
	}
}

func TestEscapesAndInlinedLibraryCodeWithoutValgrind(t *testing.T) {
	p := compileWords(t)
	p.valgrind = ""
	in, line := inspect(t, p, "Repeat/few_times")
	if got := line("text := out").Escapes; !slices.Contains(got, "text") || in.Allocations < 2 {
		t.Errorf("%q escape, in %v allocations", got, in.Allocations)
	}
	// The library's code is inlined two deep. Its samples stand at the inner call, and its instructions at the outer.
	inner, outer := line("out.WriteString"), line("kept = ")
	if *inner.Runs != 20 || inner.Samples == 0 || *outer.Runs != 1 || !slices.Contains(outer.Calls, "runtime.growslice") {
		t.Error(in.Text(true))
	}
	if in.Totals == nil && !strings.Contains(in.Text(false), "install the package valgrind") {
		t.Errorf("the notes are %q", in.Warnings)
	}
}

func TestTheUsersCompilerFlagsAreRepeated(t *testing.T) {
	const own = "example.com/words"
	for goFlags, want := range map[string][]string{
		"-gcflags=-B":                           {"-gcflags=" + own + "=-B -S", "-gcflags=m/used= -S"},
		"'--gcflags=all=-N -l' -gcflags=-d=nil": {"-gcflags=" + own + "=-d=nil -S", "-gcflags=m/used=-N -l -S"},
	} {
		t.Setenv("GOFLAGS", goFlags)
		build := findWords(t)
		w := &watch{Program: &Program{build: *build}, result: &Inspection{}, own: build.Package, shown: []builds.Package{build.Package, {ImportPath: "m/used"}}}
		got, err := w.toolFlags(t.Context(), "gcflags", "-S")
		if !slices.Equal(got, want) || err != nil || w.result.Warnings == nil {
			t.Errorf("%s gives %q and %v, want %q (%v)", goFlags, got, w.result.Warnings, want, err)
		}
	}
}

// Each line of testdata/words/branches.go that counts ends in a comment with its runs.
func TestEveryKindOfLineHasItsRuns(t *testing.T) {
	p := compileWords(t)
	p.valgrind = ""
	in, _ := inspect(t, p, "Branches")
	checked := 0
	for _, line := range linesOf(in.Functions) {
		if _, want, found := strings.Cut(line.Text, "// runs "); found {
			checked++
			if got := cell(line.Runs); got != want {
				t.Errorf("%s ran %s times: %s", line.place(), got, line.Text)
			}
		}
	}
	if checked != 24 {
		t.Errorf("%d lines were checked:\n%s", checked, in.Text(false))
	}
}

func TestAllocationsAreMeasuredAndAddUp(t *testing.T) {
	p := compileWords(t)
	p.valgrind = ""
	in, line := inspect(t, p, "Allocate")
	// The last two share a block of 16 bytes, so a plain heap profile lacks one of them.
	for text, want := range map[string]Mean{"strings.Split": 1, "new([128]byte)": 0.25, "append(roomy": 0, "panic(": 0, "untimed = ": 0, "first = ": 1, "second = ": 1} {
		if got := line(text).Allocations; got != want {
			t.Errorf("%q has %v allocations, want %v", text, got, want)
		}
	}
	var allocations, bytes Mean
	for _, l := range linesOf(in.Functions) {
		allocations, bytes = allocations+l.Allocations, bytes+l.Bytes
	}
	if allocations != 3.25 || in.Allocations != 3.25 || bytes != 96 || in.Bytes != 96 {
		t.Errorf("the lines have %v allocations and %v bytes:\n%s", allocations, bytes, in.Text(false))
	}

	// A plain heap profile of one run is a second witness.
	const operations = 4000
	heap := filepath.Join(t.TempDir(), "heap")
	flags := []string{"-test.memprofile=" + heap, "-test.memprofilerate=1"}
	if _, err := p.run(t.Context(), pass{p.Benchmark("Allocate"), operations}, gobench.Options{Flags: flags}); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(heap)
	recorded, parseErr := profile.ParseData(data)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr)
	}
	for _, text := range []string{"strings.Split", "new([128]byte)"} {
		l, profiled := line(text), int64(0)
		for _, sample := range recorded.Sample {
			if slices.ContainsFunc(sample.Location, func(at *profile.Location) bool {
				return slices.ContainsFunc(at.Line, func(frame profile.Line) bool {
					return strings.HasSuffix(frame.Function.Name, "words.Allocate") && int(frame.Line) == l.Number
				})
			}) {
				profiled += sample.Value[1]
			}
		}
		if Mean(profiled/operations) != l.Bytes {
			t.Errorf("%q has %v bytes, and %d in the heap profile", text, l.Bytes, profiled/operations)
		}
	}
}
