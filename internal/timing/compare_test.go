package timing

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/results"
)

func TestEveryContenderComesBackFromTheFileUnderItsOwnName(t *testing.T) {
	rung := catalogue.Standard.Name
	t.Chdir(t.TempDir()) // outside a checkout nothing is built
	r := Request{N: 6}
	r.Contenders, r.Terms = []string{rung, rung, rung, rung}, paired.Terms{Precision: 0.01, Budget: 20 * time.Millisecond}
	r.Note, r.Progress = func(string) {}, func(string, int, int) {}
	c, err := r.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range []string{"a", "a", "a,gcflags=-N -l", "a,rev=origin/fix-2"} {
		c.contenders[i].Name = name
	}
	set, warnings, err := results.Parse(c.samples().Format())
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	var got []string
	for _, key := range set.Keys(results.Count) {
		got = append(got, key.Name)
	}
	if want := []string{"a", "a#2", "a,gcflags=-N_-l", "a,rev=origin_fix-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// madeUp returns a comparison of ten rounds. A count of the base takes 10 ms, and one of a contender what its function says.
func madeUp(dropped int, milliseconds map[string]func(round int) float64) *Comparison {
	names := append([]string{"base"}, slices.Sorted(maps.Keys(milliseconds))...)
	m := &paired.Measurement{Spent: 10 * time.Second, Dropped: dropped}
	for index := range 10 {
		round := paired.Round{{Ops: 50, Seconds: 0.5}}
		for _, name := range names[1:] {
			count := paired.Cost{Ops: 1, Seconds: milliseconds[name](index) / 1000, Allocs: 3, Bytes: 4096}
			round = append(round, count.Times(50))
		}
		m.Rounds = append(m.Rounds, round)
	}
	outcome := &Outcome{Measurement: m, Method: Whole}
	for _, name := range names {
		outcome.Subjects = append(outcome.Subjects, &Subject{Name: name})
	}
	c := &Comparison{N: 12}
	c.judge(outcome, paired.Terms{Precision: paired.DefaultPrecision})
	return c
}

func TestMadeUpTimingsGetTheirVerdicts(t *testing.T) {
	wobbling := func(mean float64) func(int) float64 {
		return func(round int) float64 { return mean + 0.01*float64(round%2*2-1) }
	}
	c := madeUp(0, map[string]func(int) float64{
		"a-copy": wobbling(10), "b-quick": wobbling(8), "c-slow": wobbling(10.2),
		"d-lumpy": func(round int) float64 { return 10 + 2*float64(round/9) }, // 2%, all in one round
	})
	for i, want := range []struct {
		verdict paired.Verdict
		ratio   float64
		row     string
	}{
		{paired.Same, 1, `a-copy +10.00ms +1.0000 .* the same within 1% +3 +4,096`},
		{paired.Faster, 1.25, `b-quick +8.000ms +1.2500 .* faster by 25.0%`},
		{paired.Slower, 1 / 1.02, `c-slow +10.20ms +0.9804 .* slower by 2.0%`},
		{paired.Unresolved, 1 / 1.02, `d-lumpy +10.20ms +0.9804 .* unresolved`},
	} {
		got := c.Summary().Results[i]
		if got.Verdict != want.verdict || got.Low > want.ratio || got.High < want.ratio || !regexp.MustCompile(want.row).MatchString(c.Text()) {
			t.Errorf("got %+v, want %+v, in\n%s", got, want, c.Text())
		}
	}
}

func TestAWarningIsInTheTextAndTheJSON(t *testing.T) {
	for dropped := range 2 {
		c := madeUp(dropped, map[string]func(int) float64{"a-copy": func(int) float64 { return 10 }})
		if got := c.Summary().Warnings; got == nil || len(got) != dropped || strings.Count(c.Text(), "Warning: ") != dropped {
			t.Errorf("%d dropped rounds: got %q, and\n%s", dropped, got, c.Text())
		}
	}
}

func TestTheWholeTextOfAComparison(t *testing.T) {
	c := madeUp(1, map[string]func(int) float64{
		"quick": func(round int) float64 { return 8 + 0.02*float64(round%2) },
		"slow":  func(round int) float64 { return 12 + 0.02*float64(round%2) },
	})
	want, err := os.ReadFile("testdata/comparison.txt")
	if diff := cmp.Diff(string(want), c.Text()); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
