package inspection

import (
	"encoding/json"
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
	function := &Function{Name: "search", File: file, Hot: true, Samples: 3}
	for i := range lines {
		function.Lines = append(function.Lines, &Line{File: file, Number: i + 1, Text: "count++", Runs: new(Mean(1_234_567_890))})
		function.Code = append(function.Code, &Instruction{Symbol: "mine.search", Offset: i, Text: "INCQ AX", place: place{file, lines - i}})
	}
	function.Lines[0].Text, function.Lines[1].Runs, function.Lines[59].Samples = markup, new(Mean(0.25)), 3
	function.Code = append(function.Code, &Instruction{Symbol: "mine.search", Offset: lines, Text: "DECQ AX", place: place{"far.go", 7}, caller: place{file, 60}})
	totals := &Totals{Instructions: 12_345_678_901, Source: Simulated}
	return &Inspection{Name: "mine", Parent: "yours", Samples: 3, Simulated: true, Totals: totals, ParentTotals: totals, Functions: []*Function{function}}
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
	for _, want := range []string{`"runs":1234567890,`, `"runs":0,"samples":0,"bounds_checks":0,"mean_runs":0.25}`, `"branches":null`, `"notes":[]`} {
		if !strings.Contains(string(text), want) || err != nil {
			t.Errorf("no %s in %.600s (%v)", want, text, err)
		}
	}
}

func TestTheReasonForAGain(t *testing.T) {
	totals := func(instructions, mispredicts Mean) *Totals {
		return &Totals{Instructions: instructions, Mispredicts: mispredicts, Source: Simulated}
	}
	for _, c := range []struct {
		ratio  float64
		totals *Totals
		doubt  string
		want   string
	}{
		{2, totals(500, 50), "", "new is 2.00x faster than old, because it does less work: it runs 2.00x fewer instructions."},
		{2, totals(1200, 1), "", "because it does the same work faster: it runs 1.20x more instructions, with 100x fewer mispredictions."},
		{2, totals(1000, 100), "", "the same work faster: it runs as many instructions, for a cause that is not counted here"},
		{4, totals(500, 10), "", "less work, with 2.00x fewer instructions, and also does it faster, with 10.0x fewer mispredictions."},
		{0.5, totals(2000, 100), "", "There is no gain: new is 2.00x slower than old, because it does more work"},
		{1, totals(500, 100), "", "No gain is shown: new has 0.99 to 1.01 times the speed of old, with 2.00x fewer instructions."},
		{2, nil, "", "2.00x faster than old, but without the instructions of the timed work, nothing here tells"},
		{2, &Totals{Instructions: 500, Source: Hardware}, "", "nothing here tells"},
		{2, totals(500, 50), "It is wrong.", "No gain can be judged. It is wrong."},
	} {
		speed := paired.Judge(paired.Interval{Ratio: c.ratio, Low: 0.99 * c.ratio, High: 1.01 * c.ratio}, 0.03, 1)
		in := &Inspection{Name: "new", Totals: c.totals, Against: &Comparison{&Inspection{Name: "old", Totals: totals(1000, 100)}, speed}}
		if c.doubt != "" {
			in.Warn(paired.Unjudged, "%s", c.doubt)
		}
		if got := in.Text(false); !strings.Contains(got, c.want) {
			t.Errorf("no %q in:\n%s", c.want, got)
		}
	}
}

func TestUntimedWorkExplainsNoGain(t *testing.T) {
	speed := paired.Judge(paired.Interval{Ratio: 2, Low: 1.9, High: 2.1}, 0.03, 1)
	other := &Inspection{Totals: &Totals{Instructions: 1000}, stopsTimer: true}
	in := &Inspection{Totals: &Totals{Instructions: 500}, Against: &Comparison{other, speed}}
	if got := in.reason(); !strings.Contains(got, "nothing here tells") {
		t.Error(got)
	}
}

func TestSamplesOfAPositionIndependentProgramAreMovedBack(t *testing.T) {
	const shift = 0x5555_0000_0000
	in := func(name string, address uint64) *profile.Location {
		return &profile.Location{Address: shift + address, Line: []profile.Line{{Function: &profile.Function{Name: name}}}}
	}
	// The first sample lies over a page into its function, and is outvoted.
	recorded := &profile.Profile{Location: []*profile.Location{in("long", 0x3500), in("long", 0x2010), in("short", 0x1fe8), in("unknown", 0), {}}}
	if got := loadShift(recorded, map[string]uint64{"short": 0x1fe0, "long": 0x2000}); got != shift {
		t.Errorf("got %#x", got)
	}
}

func TestCallgrindsCallsAndLibrariesAreKeptApart(t *testing.T) {
	const output = `events: Ir Bc Bcm Bi Bim
ob=/program
0x10 5 4 1
calls=3 0x80
0x14 900 90 9
0x14 3 0 0 3 2
ob=/lib/libc.so
0x10 100
ob=/program
0x10 2
`
	got, err := parseCallgrind(output, "/program")
	want := tally{
		{instructions, anywhere}: 110, {branches, anywhere}: 7, {mispredicts, anywhere}: 3,
		{instructions, 0x10}: 7, {branches, 0x10}: 4, {mispredicts, 0x10}: 1,
		{instructions, 0x14}: 3, {branches, 0x14}: 3, {mispredicts, 0x14}: 2,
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
	if got, want := line.remarks(), "escapes to the heap: total, make([]int, n)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
