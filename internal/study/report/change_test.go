package report

import (
	"testing"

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

func TestAChangeMustStandClearOfTheControl(t *testing.T) {
	onlyTables := func(s results.Sample) bool { return s.Name != "tables" }
	noControl := func(s results.Sample) bool { return s.Kind == results.Control }
	for name, c := range map[string]struct {
		before, after *results.Set
		want          string
	}{
		"drift alone":           {slowed(1, nil), slowed(1.21, nil), `Nothing is clearly faster or slower; 8 that may be drift.(?s).*tables at N=10 measured 1.21x slower`},
		"drift and a real loss": {slowed(1, nil), slowed(1.21, map[string]float64{"bitmask": 2}), `2 slower, 0 faster; 6 that may be drift.\n\nAt N=1\d, bitmask is 2.42x slower`},
		"the control's rung":    {slowed(1, nil), slowed(1, map[string]float64{"tables": 0.5}), `0 slower, 2 faster; 6 with no significant change.\n\nAt N=1\d, tables is 2.00x faster`},
		"that rung alone":       {without(slowed(1, nil), onlyTables), slowed(1.21, nil), `Nothing is clearly(?s).*tables measured 1.21x slower, which may be drift`},
		"no control":            {without(slowed(1, nil), noControl), slowed(1.21, nil), `8 slower(?s).*The files share no control.*\| benchmark \|`},
		"one binary twice":      {slowed(1, nil), slowed(1, map[string]float64{"bitmask": 0.96}), `Nothing is clearly(?s).*Runs made apart cannot show small changes.*\| benchmark \|`},
		"too few samples":       {madeUp(3, results.Count, rungTimes), madeUp(3, results.Count, map[string]float64{"bitmask": 1}), `2 with too few samples`},
	} {
		t.Run(name, func(t *testing.T) { mustMatch(t, string(render(t, load(t, c.before, c.after), ".md")), c.want) })
	}
}

func TestNothingIsDroppedAndNoGrowthJoinsTwoRuns(t *testing.T) {
	before := without(slowed(1, nil), func(s results.Sample) bool { return s.Name == "bitmask" })
	after := without(slowed(2, nil), func(s results.Sample) bool { return s.N == 10 })
	d := load(t, before, after)
	mustMatch(t, string(render(t, d, ".md")), `\| bitmask \| 12 \| unknown \| only in b.txt \| not measured \| 100.0ms`, `\| tables \| 10 \| unknown \| only in a.txt`)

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
