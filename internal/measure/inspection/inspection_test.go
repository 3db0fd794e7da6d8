package inspection

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/pprof/profile"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

const markup = `if a <b && s == "</code><script>document.title = 'run'</script>" {`

// longFunction is an inspection of a function of 100 lines, whose instructions are in
// the reverse order. Line 60 is the hottest, and has the last instruction inlined into it.
func longFunction() *Inspection {
	const file, lines = "variants/mine/solver.go", 100
	function := &Function{Name: "search", File: file, Hot: true, Samples: 60}
	for i := range lines {
		function.Lines = append(function.Lines, &Line{File: file, Number: i + 1, Text: "count++", Runs: new(Mean(1_234_567_890))})
		function.Code = append(function.Code, &Instruction{Symbol: "mine.search", Offset: i, Text: "INCQ AX", place: place{file, lines - i}})
	}
	function.Lines[0].Text, function.Lines[1].Runs, function.Lines[59].Samples = markup, new(Mean(0.25)), 60
	function.Code = append(function.Code, &Instruction{Symbol: "mine.search", Offset: lines, Text: "DECQ AX", place: place{"far.go", 7}, caller: place{file, 60}})
	function.Code[lines].Samples = 60
	function.Lines[19].Allocations, function.Lines[19].Bytes, function.Lines[19].Escapes = 2.5, 40, []string{"row"}
	for _, idle := range function.Lines[29:33] {
		idle.Runs = new(Mean(0))
	}
	totals := &Totals{Instructions: 12_345_678_901, CacheMisses: new(Mean(9)), Source: Simulated}
	parents := &Totals{Instructions: 123_456_789_012, Source: Simulated}
	return &Inspection{
		Name: "mine", Parent: "yours", Operation: "count", Samples: 60, workSamples: 60, Simulated: true,
		Totals: totals, ParentTotals: parents, Functions: []*Function{function},
	}
}

func TestSourceStaysTextOnThePage(t *testing.T) {
	page, err := longFunction().HTML()
	if err != nil {
		t.Fatal(err)
	}
	if text := string(page); strings.Count(text, "<script>") != 1 || !strings.Contains(text, "if a &lt;b") || strings.Contains(text, "http") {
		t.Error(text)
	}
}

func TestJSONHasWholeNumbersAndKeepsAFraction(t *testing.T) {
	text, err := json.Marshal(longFunction().Record(false))
	for _, want := range []string{`"runs":1234567890,`, `"allocations":0,"mean_runs":0.25}`, `"allocations":2.5`, `"branches":null`, `"notes":[]`} {
		if !strings.Contains(string(text), want) || err != nil {
			t.Errorf("no %s in %.600s (%v)", want, text, err)
		}
	}
}

func TestTheReasonForAGain(t *testing.T) {
	const million = 1e6
	totals := func(source Source, instructions, mispredicts Mean) *Totals {
		return &Totals{Instructions: instructions * million, Mispredicts: mispredicts * million, Source: source}
	}
	simulated, counted := totals(Simulated, 1000, 100), totals(Hardware, 1000, 100)
	var got strings.Builder
	for _, c := range []struct {
		about        string
		ratio        float64
		own, other   *Totals
		otherSeconds float64
	}{
		{"fewer instructions", 2, totals(Simulated, 500, 50), simulated, 1},
		{"more instructions, and fewer real mispredictions", 2, totals(Hardware, 1200, 1), counted, 1},
		{"the same, simulated", 2, totals(Simulated, 1200, 1), simulated, 1},
		{"more simulated mispredictions than there was time for", 2, totals(Simulated, 1200, 1), simulated, 0.1},
		{"so few that a CPU learns them", 2, totals(Simulated, 0.01, 0), totals(Simulated, 0.01, 0.001), 1},
		{"nothing differs", 2, simulated, simulated, 1},
		{"both kinds", 4, totals(Hardware, 500, 10), counted, 1},
		{"a loss", 0.5, totals(Simulated, 2000, 100), simulated, 1},
		{"no change", 1, totals(Simulated, 500, 100), simulated, 1},
		{"no totals", 2, nil, simulated, 1},
		{"totals from two sources", 2, counted, simulated, 1},
	} {
		speed := paired.Judge(paired.Interval{Ratio: c.ratio, Low: 0.99 * c.ratio, High: 1.01 * c.ratio}, 0.03, 1)
		other := &Inspection{Name: "old", Totals: c.other, Timings: []Timing{{CPU: c.otherSeconds}}}
		in := &Inspection{Name: "new", Totals: c.own, Against: &Contrast{other, speed}}
		fmt.Fprintf(&got, "# %s\n%s\n", c.about, in.Reason())
		in.Warn(paired.Unjudged, "It is wrong.")
		if reason := in.Reason(); reason != "No gain can be judged. It is wrong." {
			t.Error(reason)
		}
	}
	checkGolden(t, "reasons.golden", got.String())
}

func TestUntimedWorkExplainsNoGain(t *testing.T) {
	speed := paired.Judge(paired.Interval{Ratio: 2, Low: 1.9, High: 2.1}, 0.03, 1)
	other := &Inspection{Totals: &Totals{Instructions: 1000}, stopsTimer: true}
	in := &Inspection{Totals: &Totals{Instructions: 500}, Against: &Contrast{other, speed}}
	if got := in.Reason(); !strings.Contains(got, "nothing here tells") {
		t.Error(got)
	}
}

func TestSamplesOfAPositionIndependentProgramAreMovedBack(t *testing.T) {
	const shift = 0x5555_0000_0000
	in := func(name string, address uint64) *profile.Location {
		return &profile.Location{Address: shift + address, Line: []profile.Line{{Function: &profile.Function{Name: name}}}}
	}
	recorded := &profile.Profile{Location: []*profile.Location{in("long", 0x3500), {}, in("testing.(*B).runN", 0x2010)}}
	if got := loadShift(recorded, map[string]uint64{"testing.(*B).runN": 0x1fe0, "long": 0x2100}); got != shift {
		t.Errorf("got %#x", got)
	}
}

func TestCallgrindsCallsAndLibrariesAreKeptApart(t *testing.T) {
	const output = `events: Ir Bc Bcm Bi Bim D1mr D1mw
ob=/program
0x10 5 4 1
calls=3 0x80
0x14 900 90 9
0x14 3 0 0 3 2 4 1
ob=/lib/libc.so
0x10 100
ob=/program
0x10 2
`
	got, err := parseCallgrind(output, "/program")
	want := tally{
		{instructions, anywhere}: 110, {branches, anywhere}: 7, {mispredicts, anywhere}: 1,
		{instructions, 0x10}: 7, {branches, 0x10}: 4, {mispredicts, 0x10}: 1,
		{instructions, 0x14}: 3, {branches, 0x14}: 3, {mispredicts, 0x14}: 0, {cacheMisses, 0x14}: 5, {cacheMisses, anywhere}: 5,
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
	for _, damaged := range []string{"", "events: Ir\n0x10 1 2\n", "events: Ir\n0x10 many\n"} {
		if _, err := parseCallgrind(damaged, "/program"); err == nil {
			t.Errorf("%q is accepted", damaged)
		}
	}
}

func TestRemarksOnEscapes(t *testing.T) {
	reader := newListingReader("/clone", []sourceFile{{name: "mine/solver.go", path: "/clone/mine/solver.go", key: "example.com/m/mine/solver.go"}})
	reader.read(`# example.com/m/mine
mine/solver.go:7:2: moved to heap: total
mine/solver.go:7:15: make([]int, n) escapes to heap in search:
mine/solver.go:7:15:   flow: {heap} = &{storage for make([]int, n)}:
./solver.go:7:15: make([]int, n) escapes to heap
mine/solver.go:7:40: new(board) does not escape
mine/solver.go:7:50: "too large" escapes to heap
`)
	line := &Line{}
	w := watch{listing: &reader.listing, lines: map[place]*Line{{"mine/solver.go", 7}: line}}
	w.addRemarks()
	if got := line.remarks(); got != "" {
		t.Errorf("a line that allocates nothing has the remarks %q", got)
	}
	line.Allocations = 2
	if got, want := line.remarks(), "2 allocations; escapes to the heap: total, make([]int, n)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

var update = flag.Bool("update", false, "rewrite the golden files")

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	file := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if diff := cmp.Diff(string(want), got); diff != "" || err != nil {
		t.Errorf("%s differs (%v); -update rewrites it:\n%s", file, err, diff)
	}
}

// everyFigure is a short inspection that has each kind of figure.
func everyFigure() *Inspection {
	const file = "codec/decode.go"
	runs := func(m Mean) *Mean { return &m }
	code := []*Instruction{{Symbol: "codec.decode", Offset: 17, Bytes: "488b04c8", Text: "MOVQ (AX)(CX*8), AX", Runs: runs(100), Samples: 50, CacheMisses: 80}}
	lines := []*Line{
		{Text: "func decode(text []byte) (*tree, error) {", Runs: runs(1)},
		{Text: "\tfor _, b := range text {", Runs: runs(1), Iterations: runs(100), Samples: 10, Mispredicts: 1},
		{Text: "\t\tif isBad(table[b]) {", Runs: runs(100), Samples: 50, InlinedSamples: 9, CacheMisses: 80, BoundsChecks: 1, Inlined: []string{"isBad"}, Code: code},
		{Text: "\t\t\terr := &syntaxError{b}", Runs: runs(0), Escapes: []string{"&syntaxError{...}"}},
		{Text: "\t\t\treturn nil, err", Runs: runs(0)},
		{Text: "\t\t}"},
		{Text: "\t\tnames = append(names, strconv.Itoa(int(b)))", Runs: runs(100), Samples: 20, Allocations: 0.5, Bytes: 4, allocators: []string{"strconv.Itoa"}},
		{Text: "\t}"},
		{Text: "\treturn &tree{names}, nil", Runs: runs(1), Allocations: 1, Bytes: 24, Escapes: []string{"&tree{...}"}},
		{Text: "}"},
	}
	for i, line := range lines {
		line.File, line.Number = file, i+1
	}
	return &Inspection{
		Name: "Decode", Title: "Decode, in codec", Operation: "operation", Work: "the operations", Metrics: map[string]float64{},
		Totals:      &Totals{Instructions: 2500, Branches: runs(300), Mispredicts: 1, CacheMisses: runs(80), Source: Simulated},
		Allocations: 1.5, Bytes: 28, Timings: []Timing{{1, 2e-6, 2e-6}, {2, 3e-6, 6e-6}},
		Samples: 100, workSamples: 80, collectorSamples: 5, schedulerSamples: 12, Simulated: true,
		Functions: []*Function{{Name: "decode", File: file, Lines: lines, Samples: 80, Hot: true}},
	}
}

func TestTheTextAndTheJSON(t *testing.T) {
	checkGolden(t, "text.golden", everyFigure().Text(true))
	record, err := json.MarshalIndent(everyFigure().Record(true), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	checkGolden(t, "json.golden", string(record)+"\n")
}

func sampleIn(count int64, address uint64, functions ...string) *profile.Sample {
	sample := &profile.Sample{Value: []int64{count}}
	for _, name := range functions {
		frame := profile.Line{Function: &profile.Function{Name: name, Filename: name + ".go"}, Line: 1}
		sample.Location = append(sample.Location, &profile.Location{Address: address, Line: []profile.Line{frame}})
	}
	return sample
}

func TestSamplesAreSortedAndAFewRankNothing(t *testing.T) {
	inner, outer := &Line{File: "inner", Number: 1}, &Line{File: "outer", Number: 1}
	inlined := sampleIn(8, 0, "inner")
	inlined.Location[0].Line = append(inlined.Location[0].Line, sampleIn(0, 0, "outer").Location[0].Line...)
	w := &watch{
		result:    &Inspection{Name: "x"},
		listing:   &listing{fileNames: map[string]string{"inner.go": "inner", "outer.go": "outer"}},
		lines:     map[place]*Line{inner.place(): inner, outer.place(): outer},
		functions: []*Function{{Lines: []*Line{inner, outer}}},
		profile: &profile.Profile{Sample: []*profile.Sample{
			inlined, sampleIn(70, 0, "runtime.schedule", "runtime.park_m", "runtime.mcall"), sampleIn(20, 0, "runtime.gcBgMarkWorker"), sampleIn(2, 0, "other"),
		}},
	}
	w.annotate()
	if inner.Samples != 8 || outer.Samples != 0 || outer.InlinedSamples != 8 {
		t.Errorf("the inlined line is %+v, and its call %+v", inner, outer)
	}
	text := w.result.Text(false)
	if !strings.Contains(text, "20.0% in the garbage collector, 70.0% in Go's scheduler, and 2.0% elsewhere") ||
		!strings.Contains(text, "only 8 CPU samples") || strings.Contains(text, "hottest") {
		t.Error(text)
	}
}

func TestASimulationOfAnotherPathIsRefused(t *testing.T) {
	simulated := tally{{instructions, 0x1000}: 5}
	samples := []*profile.Sample{sampleIn(60, 0x1003, "mine.hash"), sampleIn(30, 0x9000, "runtime.scanobject")}
	if err := simulated.checkPath(&profile.Profile{Sample: samples}); err != nil {
		t.Error(err)
	}
	samples = append(samples, sampleIn(10, 0x2000, "crypto/sha256.blockSHANI"))
	err := simulated.checkPath(&profile.Profile{Sample: samples})
	if err == nil || !strings.HasPrefix(err.Error(), "10% of its time is in code that Valgrind did not run, such as sha256.blockSHANI") {
		t.Error(err)
	}
}

func TestTheTimeOfAnAtomicInstructionIsItsOwn(t *testing.T) {
	add, next := &Line{File: "a", Number: 1}, &Line{File: "a", Number: 2}
	code := []*Instruction{
		{Text: "XADDQ CX, (AX)", address: 0x10, place: add.place(), caller: add.place()},
		{Text: "XCHGL AX, AX", address: 0x14, place: next.place(), caller: next.place()}, // which does nothing
		{Text: "RET", address: 0x15, place: next.place(), caller: next.place()},
	}
	w := &watch{
		result:  &Inspection{},
		listing: &listing{symbols: []*symbol{{address: 0x10, size: 6, code: code}}},
		lines:   map[place]*Line{add.place(): add, next.place(): next},
		profile: &profile.Profile{Sample: []*profile.Sample{sampleIn(90, 0x14, "f"), sampleIn(10, 0x15, "f")}},
	}
	w.addSamples()
	if add.Samples != 90 || next.Samples != 10 || code[0].Samples != 90 || code[2].Samples != 10 {
		t.Errorf("the lines have %d and %d samples", add.Samples, next.Samples)
	}
}
