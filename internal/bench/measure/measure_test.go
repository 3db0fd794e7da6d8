package measure

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// A machine that slows to half its speed during the run must favour no case.
func TestDriftDropsOutOfTheSamples(t *testing.T) {
	const rounds = 10
	var clock time.Duration
	var ran []string
	fake := func(name string, call time.Duration) Case {
		return Case{Key: results.Key{Name: name}, Time: func(_ context.Context, calls int) (time.Duration, error) {
			if runtime.GOMAXPROCS(0) != 1 {
				t.Error("a case runs with more than one thread")
			}
			ran = append(ran, name)
			slowdown := 1 + clock.Seconds()/450
			elapsed := time.Duration(float64(calls) * float64(call) * slowdown)
			clock += elapsed
			return elapsed, nil
		}}
	}
	cases := []Case{fake("a", 100*time.Millisecond), fake("b", 103*time.Millisecond), fake("c", 300*time.Millisecond)}
	set, err := RoundsOf(t.Context(), cases, rounds, func(int) time.Duration { return 10 * time.Second }, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	var recorded string
	for _, sample := range set.Samples {
		recorded += sample.Name
	}
	if recorded != strings.Repeat("abc", rounds) || !strings.Contains(strings.Join(ran, ""), "aa") {
		t.Errorf("the samples are recorded as %s, or the turns were never shuffled", recorded)
	}
	timings := set.Timings()
	for c, want := range map[int]float64{1: 1 / 1.03, 2: 1.0 / 3} {
		gain := timings[cases[c].Key].Over(timings[cases[0].Key])
		if !gain.Significant || math.Abs(gain.Ratio/want-1) > 0.003 {
			t.Errorf("%s: got %+v, want a ratio of %.4f", cases[c].Name, gain, want)
		}
	}
}

func TestEverySampleGetsEveryPartEquallyOften(t *testing.T) {
	for _, shape := range [][3]int{{10, 1, 1}, {10, 3, 10}, {6, 2, 4}, {1, 1, 7}} {
		d := deck{seconds: make([]float64, shape[0]), laps: shape[1], parts: shape[2]}
		for slice := range d.slices() {
			d.deal(time.Second << (4 * (slice % d.parts % 7))) // each part has a digit of its own
		}
		if slices.Min(d.seconds) != slices.Max(d.seconds) {
			t.Errorf("samples, laps and parts %v: got %v", shape, d.seconds)
		}
	}
}

func TestWindowsPathsKeepTheirBackslashes(t *testing.T) {
	for command, want := range map[string][]string{
		`.\solver.exe {n}`:                      {`.\solver.exe`, "{n}"},
		`"C:\Program Files\O'Neil\py.exe" a\b\`: {`C:\Program Files\O'Neil\py.exe`, `a\b\`},
		`'\\host\a b\s.exe' "c:\dir\"`:          {`\\host\a b\s.exe`, `c:\dir\`},
	} {
		if got, err := splitCommand(command, "windows"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
}

func TestOnlySizesThatTimeStartUpAreWarnedOf(t *testing.T) {
	set := new(results.Set)
	for n, seconds := range map[int]float64{8: 0.0012, 14: 0.2} {
		set.Samples = append(set.Samples, NewSample(results.Key{Kind: results.Process, Name: "mine", N: n}, seconds, 1))
	}
	got := StartUpWarnings(set, map[string]time.Duration{"mine": time.Millisecond})
	if len(got) != 1 || !strings.Contains(got[0], "N=8") || !strings.Contains(got[0], "mine") {
		t.Errorf("got %q", got)
	}
}

func TestAWrongResultIsNeverTimed(t *testing.T) {
	calls := 0
	c := Checked(results.Key{Name: "flaky", N: 8}, func(context.Context) (uint64, error) {
		calls++
		return 92 + uint64(calls/3), nil
	})
	if _, err := c.Time(t.Context(), 5); err == nil || !strings.Contains(err.Error(), "flaky counts 93 for N=8") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyDefaultSizesAreSkipped(t *testing.T) {
	slow := results.Key{Kind: results.Count, Name: "recursive", N: 16}
	keys, skipped, _ := Selection{}.Keys(results.Count)
	if slices.Contains(keys, slow) || !slices.Contains(skipped, Skip{Name: "recursive", N: 16}) || keys[0].Name != "recursive" {
		t.Errorf("by default: %v, skipping %v", keys, skipped)
	}
	keys, _, _ = Selection{Sizes: []int{16}}.Keys(results.Count)
	if keys[0] != slow || keys[len(keys)-1].Kind != results.Control {
		t.Errorf("on request: %v", keys)
	}
}

func TestCommandsAreSplitAndNotExpanded(t *testing.T) {
	programs, err := ParsePrograms([]string{`c++="./a b" "x $HOME\n" 'y;z' *.go k=v`}, child.Limits{})
	if want := []string{"./a b", `x $HOME\n`, "y;z", "*.go", "k=v"}; err != nil || programs[0].Name != "c++" || !slices.Equal(programs[0].Command, want) {
		t.Errorf("got %+v, %v", programs, err)
	}
	for _, specs := range [][]string{{"./solver"}, {"a="}, {"=x"}, {"a b=x"}, {"a/b=x"}, {"mirror=x"}, {"a=x", "a=y"}, {`a="x`}} {
		if _, err := ParsePrograms(specs, child.Limits{}); err == nil {
			t.Errorf("%q is accepted", specs)
		}
	}
}

// Any name that is accepted must come back whole from a results file.
func FuzzParsePrograms(f *testing.F) {
	for _, spec := range []string{"mine=python3 solver.py", "gcc-12=./a.out {n}", "풀이='a b'"} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		programs, err := ParsePrograms([]string{spec}, child.Limits{})
		if err != nil {
			return
		}
		key := results.Key{Kind: results.Process, Name: programs[0].Name, N: 8}
		written := results.Set{Samples: []results.Sample{{Key: key, Calls: 1, Nanoseconds: 5}}}
		if set, _, err := results.Parse(written.Format()); err != nil || set.Samples[0].Key != key {
			t.Errorf("%q comes back as %+v, %v", key.Name, set, err)
		}
	})
}
