package report

import (
	"cmp"
	"regexp"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/results"
)

// slowed returns the made-up run with each time multiplied by its name's factor, and by a drift that moves them all.
func slowed(drift float64, factors map[string]float64) *results.Set {
	set := madeUp(10, results.Count, rungTimes)
	for i, s := range set.Samples {
		set.Samples[i].Nanoseconds *= drift
		if factor, ok := factors[s.Name]; ok {
			set.Samples[i].Nanoseconds *= factor
		}
	}
	return set
}

func TestTwoFilesLeadWithWhatIsFasterAndSlower(t *testing.T) {
	before, after := slowed(1, nil), slowed(1, map[string]float64{"bitmask": 2, "recursive": 0.8})
	before.Build = []builds.Fact{{Key: "commit", Value: "1a2b3c4, with changes"}, {Key: "pgo", Value: "/home/me/cpu.pprof"}}
	after.Build = []builds.Fact{{Key: "commit", Value: "5d6e7f8"}, {Key: "GOAMD64", Value: "v3"}}
	d := load(t, before, after)
	mustMatch(t, string(render(t, d, ".md")),
		`^### From a.txt to b.txt\n\nBenchmarks: 2 slower, 2 faster; 4 with no significant change.\n\nAt N=1\d, bitmask is 2.00x slower.`,
		`At N=10, recursive is 1.25x faster.`,
		`\| bitmask \| 10 \| 2.00x slower \| slower, p<0.001 \| 2.000ms ±1% \| 4.000ms ±1% \|`,
		`a.txt: .*commit 1a2b3c4, with changes, pgo cpu.pprof; .*b.txt: .*commit 5d6e7f8, GOAMD64 v3`,
		`### N=10 in a.txt`, `### N=10 in b.txt`)
	mustMatch(t, string(render(t, d, ".svg")), `class="before"`)
}

// wholeLadder returns a run of twelve rungs at two sizes, with the control on bitmask, and each time multiplied as by slowed.
func wholeLadder(drift float64, factors map[string]float64) *results.Set {
	times := map[string]float64{}
	for _, rung := range catalogue.All()[:12] {
		times[rung.Name] = 10 * drift * cmp.Or(factors[rung.Name], 1)
	}
	set := madeUp(6, results.Count, times)
	for i, s := range set.Samples {
		if s.Kind == results.Control {
			set.Samples[i].Name, set.Samples[i].Nanoseconds = "bitmask", s.Nanoseconds/2.004*times["bitmask"]
		}
	}
	return set
}

func TestAChangeMustStandClearOfTheLaddersDrift(t *testing.T) {
	allButTables := func(s results.Sample) bool { return s.Name != "tables" }
	before, edited := wholeLadder(1, nil), map[string]float64{"bitmask": 0.5, "tables": 3, "unrolled": 2}
	most := map[string]float64{}
	for _, rung := range catalogue.All()[4:12] {
		most[rung.Name] = 3
	}
	for name, c := range map[string]struct {
		after *results.Set
		want  string
	}{
		"the control's rung changes":  {wholeLadder(1, edited), `4 slower, 2 faster; 18 with no significant change.\n\nAt N=1\d, tables is 3.00x slower`},
		"and the machine drifts too":  {wholeLadder(1.3, edited), `4 slower, 2 faster; 18 that may be drift.\n\nThe ladder as a whole measured 1.30x slower`},
		"drift alone":                 {wholeLadder(1.21, nil), `No benchmark stands out as faster or slower; 24 that may be drift.\n\nThe ladder as a whole measured 1.21x slower`},
		"a gain is no loss":           {wholeLadder(0.5, map[string]float64{"tables": 1.6}), `No benchmark stands out`},
		"most rungs share the change": {wholeLadder(1, most), `16 slower, 0 faster; 8 with no`},
		"one rung alone":              {without(wholeLadder(3, nil), allButTables), `2 slower, 0 faster; 22 in one file only(?s).*too few solvers to show that drift`},
		"one binary twice":            {wholeLadder(1, map[string]float64{"bitmask": 0.96}), `No benchmark stands out as faster or slower; 2 that may be drift; 22 with no`},
		"too few samples":             {madeUp(1, results.Count, map[string]float64{"bitmask": 1}), `2 with too few samples`},
	} {
		t.Run(name, func(t *testing.T) { mustMatch(t, string(render(t, load(t, before, c.after), ".md")), c.want) })
	}
}

func TestLargeGainsHideNoLoss(t *testing.T) {
	after := wholeLadder(1, map[string]float64{"tables": 0.1, "bitmask": 0.1, "unrolled": 0.1, "mirror": 0.1, "simd": 1.2})
	mustMatch(t, string(render(t, load(t, wholeLadder(1, nil), after), ".md")),
		`2 slower, 8 faster.*\n\nAt N=1\d, simd is 1.20x slower`, `is 10.0x faster.\n\nThe table has more that are faster`)
}

func TestTheChartShowsASizeThatChangedWithEachTimeAtItsOwnMark(t *testing.T) {
	after := slowed(1, nil)
	for i, s := range after.Samples {
		if s.N == 10 && s.Name == "recursive" {
			after.Samples[i].Nanoseconds /= 8
		}
	}
	svg := string(render(t, load(t, slowed(1, nil), after), ".svg"))
	mustMatch(t, svg, "Time to count N=10 in b.txt")
	places := regexp.MustCompile(`class="mark" cx="(.+?)".*\n<text class="value" x="(.+?)" .* text-anchor="middle"`).FindAllStringSubmatch(svg, -1)
	if len(places) != len(rungTimes) || slices.ContainsFunc(places, func(p []string) bool { return p[1] != p[2] }) {
		t.Errorf("the marks and their times are at %q", places)
	}
}

func TestNothingIsDroppedAndNoGrowthJoinsTwoRuns(t *testing.T) {
	before := without(slowed(1, nil), func(s results.Sample) bool { return s.Name == "bitmask" })
	after := without(slowed(2, nil), func(s results.Sample) bool { return s.N == 10 })
	d := load(t, before, after)
	mustMatch(t, string(render(t, d, ".md")), `; 4 in one file only`, `\| bitmask \| 100.0ms`)

	race := madeUp(6, results.Process, rungTimes)
	mustMatch(t, string(render(t, load(t, before, race), ".md")), "a.txt and b.txt have no benchmark in common")

	charts := append(d.runs[0].growthCharts(), d.runs[1].growthCharts()...)
	if len(charts) != 1 || charts[0].Title != "a.txt" {
		t.Fatalf("the growth charts are %+v", charts)
	}
	for _, line := range charts[0].Lines {
		if line.Growth != "5.0x per size, 10 to 12" {
			t.Errorf("%s grows by %s", line.Name, line.Growth)
		}
	}
}
