package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/results"
)

// madeUp returns a set whose medians are the given milliseconds, at N=10 and 25 times that at N=12.
// Its control is tables, at 2.004 ms.
func madeUp(rounds int, kind results.Kind, milliseconds map[string]float64) *results.Set {
	set := &results.Set{Machine: []builds.Fact{{Key: "cpu", Value: "Made-up <b>CPU</b>"}}}
	for round := range rounds {
		jitter := 1 + float64(2*round-rounds+1)/1000
		for i, n := range []int{10, 12} {
			growth := []float64{1, 25}[i]
			for _, name := range slices.Sorted(maps.Keys(milliseconds)) { // the first name can be the base
				ms := milliseconds[name]
				set.Samples = append(set.Samples, results.Sample{Key: results.Key{Kind: kind, Name: name, N: n}, Calls: 1, Nanoseconds: ms * 1e6 * growth * jitter})
			}
			set.Samples = append(set.Samples, results.Sample{Key: results.Key{Kind: results.Control, Name: "tables", N: n}, Calls: 1, Nanoseconds: 2.004e6 * growth * jitter})
		}
	}
	return set
}

var rungTimes = map[string]float64{"recursive": 8, "iterative": 10, "tables": 2, "bitmask": 2}

// hostile is a name that would be live in a page, a chart, a table or a spreadsheet.
const hostile = `=<script>alert("x")</script>|[a](b)&`

func load(t *testing.T, sets ...*results.Set) *Document {
	t.Helper()
	var paths []string
	for i, set := range sets {
		paths = append(paths, filepath.Join(t.TempDir(), string(rune('a'+i))+".txt"))
		if err := os.WriteFile(paths[i], set.Format(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Load(paths, 0)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func render(t *testing.T, d *Document, name string) []byte {
	t.Helper()
	format, _ := FormatOf(name)
	out, err := format(d, t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no %q in\n%.3000s", pattern, text)
		}
	}
}

func TestTextShowsGainsLossesAndNoise(t *testing.T) {
	mustMatch(t, Text(madeUp(10, results.Count, rungTimes), ""),
		`tables +2.000ms +±1% +recursive +4.00x +yes, p<0.001 +4.00x`,
		`iterative .* 1.25x slower +yes`,
		`bitmask .* tables +1.00x +no, p=1.000`,
		`Noise floor: tables measured twice differs by 0.2%`)
}

func TestTooFewSamplesGiveAWarningAndNoInterval(t *testing.T) {
	d := load(t, madeUp(3, results.Count, rungTimes))
	mustMatch(t, string(render(t, d, ".md")), `Warning: .*too few samples`, `\| tables \| 2.000ms \| ±∞ \| recursive \| 4.00x \| too few samples`)
	if svg := render(t, d, ".svg"); bytes.Contains(svg, []byte(`class="interval"`)) {
		t.Error("the chart has intervals")
	}
	mustMatch(t, string(render(t, d, ".json")), `"low_seconds": null`)
}

func TestNamesStayText(t *testing.T) {
	d := load(t, madeUp(6, results.Process, map[string]float64{"recursive": 8, "tables": 2, hostile: 5}))
	for _, name := range []string{".html", ".svg", ".md"} {
		if out := render(t, d, name); regexp.MustCompile(`[^\\]<(script>alert|b>CPU)|[^\\]\[a\]\(b\)& `).Match(out) {
			t.Errorf("a name is markup in %s", name)
		}
	}
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(render(t, d, ".svg"))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	if !slices.Contains(texts, hostile+": 125.0ms") {
		t.Errorf("the chart's texts are %q", texts)
	}
	rows, err := csv.NewReader(bytes.NewReader(render(t, d, ".csv"))).ReadAll()
	if err != nil || rows[3][2] != "'"+hostile || rows[3][8] != "tables" {
		t.Errorf("the CSV is %q, %v", rows, err)
	}
	var data struct{ Benchmarks []record }
	if err := json.Unmarshal(render(t, d, ".json"), &data); err != nil || data.Benchmarks[2].Variant != hostile {
		t.Errorf("the JSON is %+v, %v", data, err)
	}
}

// without returns the set less the samples that drop accepts.
func without(set *results.Set, drop func(results.Sample) bool) *results.Set {
	set.Samples = slices.DeleteFunc(set.Samples, drop)
	return set
}

func mustNotMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if found := regexp.MustCompile(".{0,80}" + pattern + ".{0,80}").FindString(text); found != "" {
			t.Errorf("found %q in %q", pattern, found)
		}
	}
}

func TestARungWithoutItsParentIsStillCompared(t *testing.T) {
	set := new(results.Set)
	for _, name := range []string{"mirror", "simd", "iterative"} {
		times := map[string]float64{"mirror": 6, "simd": 2, "iterative": 60}
		set.Samples = append(set.Samples, madeUp(6, results.Count, map[string]float64{name: times[name]}).Samples...)
	}
	text := Text(set, "")
	mustMatch(t, text, `over mirror\n`, `simd .* \(mirror\) +3.00x +yes`, `iterative .* \(mirror\) +10.0x slower`, `mirror .* none +baseline +baseline`)
	mustNotMatch(t, text, `\s-\s`)
	mustMatch(t, Text(set, "iterative"), `over iterative\n`, `simd .* \(mirror\) +3.00x +yes, p=0.002 +30.0x`, `mirror .* \(iterative\) +10.0x`)

	// The stand-ins stay out of the keys that mean the parent and the textbook.
	for _, r := range load(t, set).records() {
		if r.OverParent != nil || r.OverRecursive != nil || r.Variant == "simd" && r.Parent != "branchless" {
			t.Errorf("the record is %+v", r)
		}
	}
}

func TestBuildsOfARungAreComparedWithEachOther(t *testing.T) {
	d := load(t, madeUp(6, results.Count, map[string]float64{"tables": 8, "bitmask": 2, "bitmask,goamd64=v3": 1, "unrolled,pgo=on": 0.5}))
	mustMatch(t, string(render(t, d, ".md")), `bitmask,goamd64=v3 .* \| bitmask \| 2.00x`, `unrolled,pgo=on .* \| \(bitmask\) \| 4.00x`)
	svg := string(render(t, d, ".svg"))
	mustMatch(t, svg, `>bitmask,goamd64=v3</text>`)
	mustNotMatch(t, svg, `class="outside"`)
}

func TestNoTwoContendersAreEachOthersParent(t *testing.T) {
	for _, c := range []struct{ base, other, want string }{
		{"bitmask,rev=HEAD~1", "bitmask", `rev=HEAD~1 .* none +baseline +baseline\n +bitmask .* bitmask,rev=HEAD~1 +2.00x`},
		{"recursive,rev=main", "recursive", `rev=main .* none +baseline +baseline\n +recursive .* recursive,rev=main +2.00x`},
		{"unrolled,rev=main", "bitmask", `bitmask .* \(unrolled,rev=main\) +2.00x.*\n.*rev=main .* none +baseline`},
		{"unrolled", "bitmask", `bitmask .* none +baseline +2.00x\n +unrolled .* bitmask +2.00x slower`},
	} {
		set := madeUp(6, results.Count, map[string]float64{c.base: 4})
		set.Samples = append(set.Samples, madeUp(6, results.Count, map[string]float64{c.other: 2}).Samples...)
		mustMatch(t, Text(set, ""), c.want)
	}
}

func TestTheHeadlineIsAboutTheFullestLadderOrTheSizeThatWasAskedFor(t *testing.T) {
	d := load(t, without(madeUp(6, results.Count, rungTimes), func(s results.Sample) bool { return s.N == 12 && s.Name == "recursive" }))
	mustMatch(t, d.headline(), `^At N=10, tables is 4.00x as fast as the textbook solver, recursive\.$`)
	d.featured = nil
	if err := d.feature(12); err != nil {
		t.Fatal(err)
	}
	mustMatch(t, d.headline(), `^At N=12, tables is 1.00x as fast as bitmask, which may be noise\.$`)
}

func TestTheHeadlineNamesAnotherWinnerOfTheLargestBoard(t *testing.T) {
	set := without(madeUp(6, results.Count, map[string]float64{"recursive": 8, "simd": 1, "meet": 2}), func(s results.Sample) bool { return s.N == 12 && s.Name == "recursive" })
	for i, s := range set.Samples {
		if s.N == 12 && s.Name == "meet" {
			set.Samples[i].Nanoseconds /= 10
		}
	}
	mustMatch(t, load(t, set).headline(), `^At N=10, simd is 8.00x .* At N=12, meet is the fastest\.$`)
}

func TestSettingsLoseTheirDirectories(t *testing.T) {
	mustMatch(t, withoutDirectories(`/a/b.pprof pgo=C:\me\c.pprof rev=origin/main x=/d`), `^b.pprof pgo=c.pprof rev=origin/main x=d$`)
}

func TestTheRunsOfOneFileGetTablesOfTheirOwn(t *testing.T) {
	text := string(madeUp(6, results.Count, rungTimes).Format())
	path := filepath.Join(t.TempDir(), "cpus.txt")
	if err := os.WriteFile(path, []byte(text+strings.ReplaceAll(text, "\t1\t", "-2\t1\t1")), 0o666); err != nil {
		t.Fatal(err)
	}
	d, err := Load([]string{path}, 0)
	if err != nil {
		t.Fatal(err)
	}
	mustMatch(t, string(render(t, d, ".md")), `N=10 in GOMAXPROCS=1\n\n.*\n.*\n\| recursive \| 8.000ms`, `N=10 in GOMAXPROCS=2\n\n.*\n.*\n\| recursive \| 18.00ms`)
	mustMatch(t, string(render(t, d, ".csv")), `over_recursive,run\n`, `cpus.txt,Count,tables,10,6,.*,GOMAXPROCS=2\n`)
	mustMatch(t, string(render(t, load(t, madeUp(6, results.Count, rungTimes)), ".csv")), `^file,kind,.*,over_recursive\n`)
}

func TestFileNamesDifferAndHideTheirDirectories(t *testing.T) {
	for paths, want := range map[string]string{
		"/home/me/a.txt /tmp/b.txt -":           "a.txt|b.txt|standard input",
		"/home/me/old/r.txt /home/me/new/r.txt": "old/r.txt|new/r.txt",
		"r.txt /home/me/old/r.txt":              "r.txt|old/r.txt",
		"/r.txt r.txt ./r.txt":                  "r.txt|r.txt (2)|r.txt (3)",
	} {
		if got := strings.Join(fileNames(strings.Fields(paths)), "|"); got != want {
			t.Errorf("%s: got %s, want %s", paths, got, want)
		}
	}
}

func ablationSet() *results.Set {
	times := map[string]float64{}
	for _, spec := range emit.Specs() {
		times[spec.String()] = 12
		if spec.State == emit.Bitmask && spec.Control == emit.Unrolled {
			times[spec.String()] = 4
		}
	}
	return madeUp(6, results.Spec, times)
}

func TestAblationShowsAChoiceAloneAndWithOthers(t *testing.T) {
	mustMatch(t, Text(ablationSet(), ""),
		`what the control is worth, over recursive\n +starting from +stack +unrolled\n +scan, recursive, none \(alone\) +~1.00x +~1.00x`,
		`bitmask, recursive, none +~1.00x +3.00x`)
}

func TestThePageGrowsInStepWithTheNames(t *testing.T) {
	size := func(names int) float64 {
		times := maps.Clone(rungTimes)
		for i := range names {
			times[fmt.Sprintf("solver%03d", i)] = float64(1 + i%10)
		}
		set := madeUp(1, results.Count, times)
		p := load(t, set, set).page()
		p.Recordings = []recording{{}}
		text, err := execute("page.html", p)
		if err != nil {
			t.Fatal(err)
		}
		return float64(len(text))
	}
	few, more, most := size(10), size(40), size(70)
	if first, second := more-few, most-more; second > 1.01*first {
		t.Errorf("30 more names took %v bytes, and the next 30 took %v", first, second)
	}
}
