package results

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/nqueens/nqueens/internal/measure/builds"
)

const goTestOutput = `goos: linux
goarch: amd64
pkg: example.com/bench
cpu: Some CPU
BenchmarkCount/variant=bitmask/n=12-8   	     100	   9876543 ns/op	 16 B/op
BenchmarkProcess/variant=gcc-12/n=8     	       5	       1.5 ns/op
BenchmarkSpec/state=scan/control=stack/symmetry=none/n=9-8 	 7	 2000 ns/op
BenchmarkCount/variant=simd,rev=origin/main/n=9-8	1	5 ns/op
PASS
`

var parsed = &Set{
	Machine: []builds.Fact{{Key: "cpu", Value: "Some CPU"}, {Key: "goos", Value: "linux"}, {Key: "goarch", Value: "amd64"}},
	Samples: []Sample{
		{Key{Count, "bitmask", 12}, 100, 9876543},
		{Key{Process, "gcc-12", 8}, 5, 1.5},
		{Key{Spec, "state=scan/control=stack/symmetry=none", 9}, 7, 2000},
		{Key{Count, "simd,rev=origin/main", 9}, 1, 5},
	},
}

func utf16(text string, bom unicode.BOMPolicy) string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, bom).NewEncoder().String(text)
	return wide
}

// asEvents wraps output as go test -json does, in pieces that end at tabs too, between another package's.
func asEvents(output string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	for line := range strings.Lines(output) {
		for _, piece := range strings.SplitAfter(line, "\t") {
			encoder.Encode(map[string]string{"Action": "output", "Package": "ours", "Output": piece})
			encoder.Encode(map[string]string{"Action": "output", "Package": "other", "Output": "."})
		}
	}
	encoder.Encode(map[string]string{"Action": "pass", "Package": "ours"})
	return out.String()
}

func TestParseReadsFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(goTestOutput, "\n", "\r\n")
	for name, text := range map[string]string{
		"plain": goTestOutput, "ours": string(parsed.Format()), "CRLF": crlf, "BOM": "\uFEFF" + goTestOutput,
		"UTF-16":         utf16(crlf, unicode.UseBOM),
		"JSON":           asEvents(goTestOutput),
		"JSON in UTF-16": utf16(asEvents(goTestOutput), unicode.UseBOM),
		"JSON in a log":  strings.ReplaceAll(asEvents(goTestOutput), `{"`, `03:04:05 {"`),
		"indented":       strings.ReplaceAll(goTestOutput, "\n", "\n\n  "),
		"logs":           "go: downloading x v1\nwarning: hot\x00\nBenchmarking\n" + strings.Repeat("x", 1<<17) + "\n" + goTestOutput + "--- BENCH: BenchmarkCount/variant=bitmask/n=12-8\n",
		"verbose":        strings.Replace(goTestOutput, "BenchmarkCount", "BenchmarkCount\nBenchmarkCount/variant=bitmask/n=12\nBenchmarkCount", 1),
		"split line":     strings.Replace(goTestOutput, "     100", "a log line\n     100", 1),
		"timestamps":     strings.ReplaceAll(goTestOutput, "Benchmark", "Benchmark\tRun\t2026-01-02T03:04:05Z Benchmark"),
		"colours":        strings.ReplaceAll(goTestOutput, "Benchmark", "\x1b[1mBenchmark"),
	} {
		got, err := ParseFile([]byte(text))
		if diff := cmp.Diff(&File{Runs: []*Set{parsed}}, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestParseRefusesWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                      "is empty",
		"PASS\n":                   "no nqueens benchmarks: write one",
		"FAIL\tx [build failed]\n": "go test failed",
		"BenchmarkCount/variant=x/n=8 1 NaN ns/op\n":          "line 1 is cut short or damaged",
		"BenchmarkQueens-4 1 5 ns/op\n":                       `"BenchmarkQueens-4": report reads names such as BenchmarkCount/variant=NAME/n=12, and go tool benchstat`,
		asEvents("BenchmarkCount/8-4\t1\t5 ns/op\n"):          `only others such as "BenchmarkCount/8-4"`,
		goTestOutput + utf16(goTestOutput, unicode.IgnoreBOM): "mixes two encodings",
		utf16(goTestOutput, unicode.IgnoreBOM):                "without a byte order mark",
		goTestOutput + utf16(goTestOutput, unicode.UseBOM):    "mixes two encodings",
		utf16(goTestOutput, unicode.UseBOM) + goTestOutput:    "mixes two encodings",
	} {
		if _, err := ParseFile([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v; want %q", text, err, want)
		}
	}
}

func TestParseLeavesNothingOutInSilence(t *testing.T) {
	const name = "BenchmarkCount/variant=x/n=8 "
	for tail, want := range map[string]string{
		name + "1 0 ns/op\n" + name + "1 12": "damaged: 2, the first at line 10",
		name:                                 "damaged: 1",
		"BenchmarkCount/vari":                "damaged: 1",
		"100 12 ns/op\n":                     "damaged: 1",
		name + "1 2 ns/op" + strings.Repeat(" 1 B/op", 1000):  "damaged: 1",
		`{"Action":"output","Output":"Bench`:                  "damaged: 1",
		"BenchmarkMine-8 1 5 ns/op\n":                         `other benchmarks: 1, the first "BenchmarkMine-8"`,
		name + "\nBenchmarkMine-8 a log line\n 1 5 ns/op\nok": `other benchmarks: 1, the first "BenchmarkMine-8"`,
		"--- FAIL: BenchmarkCount/variant=x/n=8":              "had failures",
		"panic: out of range\n":                               "had failures",
	} {
		file, err := ParseFile([]byte(goTestOutput + tail))
		if err != nil || !strings.Contains(fmt.Sprint(file.Warnings()), want) || !cmp.Equal(file.Runs, []*Set{parsed}) {
			t.Errorf("%.80q: got %+v, %v; want %q", tail, file, err, want)
		}
	}
}

func TestRunsUnderDifferentConditionsAreKeptApart(t *testing.T) {
	const x, y = "BenchmarkCount/variant=x/n=8", "BenchmarkCount/variant=y/n=8"
	const timing = " 1 5 ns/op\n"
	for text, want := range map[string]string{
		x + timing + x + "-2" + timing + x + timing:                             "GOMAXPROCS=1: 2; GOMAXPROCS=2: 1; ",
		"goos: linux\ncpu: A\n" + x + timing + "cpu: B\n" + y + timing:          "A: 1; B: 1; ",
		"pkg: a\n" + x + timing + "pkg: b\n" + x + timing:                       "a: 1; b: 1; ",
		"# build commit: a\n" + x + timing + "# build commit: b\n" + x + timing: "commit a: 1; commit b: 1; ",
		"cpu: A\n# build commit: a\n" + x + timing + "cpu: A\n" + x + timing:    "commit a: 1; run 2: 1; ",
		"pkg: a\n" + x + timing + "pkg: b\n" + y + "-2" + timing:                ": 2; ",
		strings.Repeat("cpu: A\n# build commit: a\n"+x+timing, 2):               ": 2; ",
	} {
		file, err := ParseFile([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, run := range file.Runs {
			got += fmt.Sprintf("%s: %d; ", run.Label, len(run.Samples))
		}
		if got != want || file.Warnings() != nil {
			t.Errorf("%q: got %q and %q, want %q", text, got, file.Warnings(), want)
		}
	}
}

func TestBuildSettingsSurviveAFile(t *testing.T) {
	set := *parsed
	set.Build = []builds.Fact{{Key: "commit", Value: "1a2b3c4"}, {Key: "GOAMD64", Value: "v3"}, {Key: "-gcflags", Value: "all=-B -l: --- FAIL"}}
	file, err := ParseFile(set.Format())
	if diff := cmp.Diff(&File{Runs: []*Set{&set}}, file); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(goTestOutput))
	f.Add([]byte(asEvents(goTestOutput)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := ParseFile(data)
		if err != nil {
			return
		}
		for _, run := range file.Runs {
			for key, timing := range run.Timings() {
				if key.N < 1 || !(timing.Center > 0) || strings.ContainsAny(key.Name+run.Label, "\x1b\n") {
					t.Errorf("%+v takes %v", key, timing.Center)
				}
			}
		}
	})
}
