package gobench

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// With this variable set, the test binary stands in for a user's, and has these benchmarks.
const standIn = "GOBENCH_STAND_IN"

var userBenchmarks = []testing.InternalBenchmark{
	{Name: "BenchmarkDecode", F: func(b *testing.B) {
		b.Run("small one", loop)
		b.Run("panics", func(*testing.B) { panic("no room") })
		b.Run("a+b (2)", loop)
	}},
	{Name: "BenchmarkFails", F: func(b *testing.B) { b.Fatal("wrong sum") }},
	{Name: "BenchmarkFailsLater", F: func(b *testing.B) {
		if b.N > 1 {
			b.Error("too many")
		}
	}},
	{Name: "BenchmarkSkips", F: func(b *testing.B) { b.Skip("no GPU") }},
	{Name: "BenchmarkExits", F: func(*testing.B) { fmt.Println("no config"); os.Exit(3) }},
	{Name: "BenchmarkPrints", F: func(b *testing.B) {
		fmt.Print("no newline")
		loop(b)
		b.ReportMetric(7, "items/op")
	}},
}

func loop(b *testing.B) {
	for b.Loop() {
	}
}

func TestMain(m *testing.M) {
	switch os.Getenv(standIn) {
	case "user":
		testing.Main(regexp.MatchString, nil, userBenchmarks, nil)
	case "hangs":
		time.Sleep(time.Hour)
	}
	m.Run()
}

func userBenchmark(t *testing.T, name string) Benchmark {
	t.Setenv(standIn, "user")
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return Benchmark{Program: program, Name: name}
}

func TestFindNamesEveryProblemAndGoesOn(t *testing.T) {
	found, _, err := userBenchmark(t, All).Find(t.Context())
	var got []string
	for _, f := range found {
		text := f.Name
		if f.Problem != nil {
			text = regexp.MustCompile(`:\d+`).ReplaceAllString(f.Problem.Error(), "")
		}
		got = append(got, text)
	}
	want := []string{
		"Decode/small_one", "Decode/panics panics: no room, at gobench_test.go", "Decode/a+b_(2)",
		"Fails fails: gobench_test.go: wrong sum", "FailsLater", "Skips skips: gobench_test.go: no GPU",
		"Exits ends with exit status 3: no config", "Prints",
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	for given, want := range map[string]string{"BenchmarkDecode/small one": "Decode/small_one", "Decode/a+b_(2)": "Decode/a+b_(2)", "Fails": "Fails"} {
		found, name, err := userBenchmark(t, given).Find(t.Context())
		if err != nil || name != want || len(found) != 1 {
			t.Errorf("%s: got %s, %v, %v", given, name, found, err)
		}
	}
	for given, nearest := range map[string]string{"skip": "Skips", "Decode/smal": "Decode/small_one"} {
		_, _, err := userBenchmark(t, given).Find(t.Context())
		if exit.StatusOf(err) != exit.StatusUsage || !strings.Contains(err.Error(), "nearest are "+nearest) {
			t.Errorf("%s: got %v", given, err)
		}
	}
}

func TestRun(t *testing.T) {
	sample, err := userBenchmark(t, "Prints").Run(t.Context(), Options{Ops: 1000})
	if err != nil || sample.Ops != 1000 || sample.Metrics["items/op"] != 7 {
		t.Errorf("got %+v, %v", sample, err)
	}
	_, err = userBenchmark(t, "FailsLater").Run(t.Context(), Options{Ops: 2})
	if problem, ok := errors.AsType[*Problem](err); !ok || !strings.Contains(problem.What, "too many") {
		t.Errorf("got %v", err)
	}
	b := userBenchmark(t, "Prints")
	b.Patience = time.Millisecond
	if _, err = b.Run(t.Context(), Options{Env: []string{standIn + "=hangs"}}); err == nil || !strings.Contains(err.Error(), "hangs") {
		t.Errorf("got %v", err)
	}
}

// madeUp returns a sample of 100 ms, all timed, at whose looks so many threads were busy in turn.
func madeUp(cpu time.Duration, busy ...int) Sample {
	s := Sample{Ops: 1000, Metrics: map[string]float64{"ns/op": 1e5, "MB/s": 10}, wall: 100 * time.Millisecond, cpu: cpu}
	for i := range 100 {
		l := look{busy: map[string]time.Duration{}}
		for thread := range busy[i%len(busy)] {
			l.busy[fmt.Sprint(thread)] = time.Duration(i)
		}
		s.looks = append(s.looks, l)
	}
	return s
}

func TestWhatCannotShareACPUIsNoticed(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		sample           Sample
		sleeps, parallel bool
	}{
		"plain, on a busy machine": {sample: madeUp(20*ms, 1, 2)},
		"sleeps":                   {sample: madeUp(50*ms, 1, 0), sleeps: true},
		"parallel":                 {sample: madeUp(100*ms, 4, 4, 1), parallel: true},
	} {
		if waits([]Sample{c.sample}, 0.01) != c.sleeps || c.sample.isParallel() != c.parallel {
			t.Errorf("%s is misjudged", name)
		}
	}
}

func TestSharedTimesAreMadeTrue(t *testing.T) {
	shared, alone := madeUp(50*time.Millisecond, 1), madeUp(0, 1)
	shared.Metrics["ns/item"], alone.Metrics["ns/item"] = 8, 4
	shared.inCPUTime()
	var got []map[string]float64
	for _, sample := range (&side{samples: []Sample{shared, shared}, alone: []Sample{alone}}).trueSamples() {
		got = append(got, sample.Metrics)
	}
	want := []map[string]float64{{"ns/op": 5e4, "MB/s": 20, "ns/item": 4}, {"ns/op": 5e4, "MB/s": 20}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPairsByTheRestOfTheName(t *testing.T) {
	entrantWith := func(subject string, names ...string) *entrant {
		e := &entrant{Contender: builds.Contender{Name: subject, Subject: subject}}
		for _, name := range names {
			e.found = append(e.found, Found{Benchmark: Benchmark{Name: name}})
		}
		return e
	}
	c := Comparison{entrants: []*entrant{entrantWith("Old", "Old/a", "Old/b"), entrantWith("New", "New/c", "New/b")}}
	matches, err := c.pairUp()
	if err != nil || len(matches) != 1 || matches[0].sides[0].Name != "Old/b" || matches[0].sides[1].Name != "New/b" {
		t.Fatalf("got %v, %v", matches, err)
	}
	want := []string{"Not compared, because Old has no such benchmark: New/c.", "Not compared, because New has no such benchmark: Old/a."}
	if !slices.Equal(c.warnings, want) {
		t.Errorf("got %q", c.warnings)
	}
}
