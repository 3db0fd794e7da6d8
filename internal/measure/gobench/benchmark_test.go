package gobench

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// TestRealBenchmarks builds testdata/kinds once. No result depends on how long anything takes.
func TestRealBenchmarks(t *testing.T) {
	folder, err := builds.OpenPackages(t.Context(), []string{"./testdata/kinds"})
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	folder.Patch = Hook
	suites, err := folder.Suites(t.Context(), []builds.Contender{{Name: All, Subject: All}}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	named := func(name string) Benchmark {
		return Benchmark{Program: suites[0].Programs[0].Path, Dir: suites[0].Programs[0].Dir, Name: name}
	}
	found, _, err := named(All).Find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]Found{}
	var got []string
	for _, f := range found {
		all[f.Name] = f
		if f.Problem == nil {
			got = append(got, regexp.MustCompile(`Shifty/\d+`).ReplaceAllString(f.Name, "Shifty/PID"))
		} else {
			got = append(got, regexp.MustCompile(`:\d+`).ReplaceAllString(f.Problem.Error(), ""))
		}
	}
	run := func(t *testing.T, name string, options Options) Sample {
		sample, err := all[name].Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		return sample
	}

	t.Run("every benchmark and every problem is named", func(t *testing.T) {
		want := []string{
			"Names/users/42", "Names/users", "Names/panics panics: no room, at kinds_test.go", "Names/a+b_(2)",
			"Fails/now fails: kinds_test.go: wrong sum", "Fails/later", "Skips skips: kinds_test.go: no GPU",
			"Exits ends with exit status 3: no config", "Prints", "World", "Twice/inside", "Rare", "Lots",
			"Obstacle/none", "Obstacle/overlaps", "Obstacle/sleeps", "Obstacle/reports",
			"Codec/encode", "Codec/decode", "Shifty/PID", "Twice#01/outside",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("names as people type them", func(t *testing.T) {
		for given, count := range map[string]int{"BenchmarkNames/a+b (2)": 1, "Names/users": 2, "Twice": 2} {
			if found, _, err := named(given).Find(t.Context()); err != nil || len(found) != count {
				t.Errorf("%s: got %v, %v", given, found, err)
			}
		}
		for given, nearest := range map[string]string{"skip": "Skips", "Obstacle/sleep": "Obstacle/sleeps"} {
			_, _, err := named(given).Find(t.Context())
			if exit.StatusOf(err) != exit.StatusUsage || !strings.Contains(err.Error(), "nearest are "+nearest) {
				t.Errorf("%s: got %v", given, err)
			}
		}
	})
	t.Run("a result is the benchmark's own", func(t *testing.T) {
		for _, name := range []string{"Names/users", "Names/users/42", "Twice#01/outside", "Prints"} {
			if sample := run(t, name, Options{Ops: 1000}); sample.Ops != 1000 || name == "Prints" && sample.Metrics["items/op"] != 7 {
				t.Errorf("%s: got %+v", name, sample)
			}
		}
		if allocs := run(t, "Rare", Options{Ops: 100_000}).Metrics["allocs/op"]; math.Abs(allocs-0.1) > 0.005 {
			t.Errorf("got %v allocations", allocs)
		}
	})
	t.Run("RunParallel deals out lots as it would after a real run", func(t *testing.T) {
		options := Options{Ops: 5000, Env: []string{"GOMAXPROCS=2"}, orders: []string{"expect", "100"}}
		if lot := run(t, "Lots", options).Metrics["lot"]; lot != 1000 {
			t.Errorf("got %v", lot)
		}
	})
	t.Run("a benchmark gets what an earlier one leaves behind", func(t *testing.T) {
		s := newSide(all["Codec/decode"], 0, "")
		if err := s.checkLeadIn(t.Context()); err != nil {
			t.Fatal(err)
		}
		if sample, err := s.take(t.Context(), 0, 50); err != nil || sample.Ops != 50 {
			t.Errorf("got %+v, %v", sample, err)
		}
	})
	t.Run("a panic under ever new names is not chased for ever", func(t *testing.T) {
		b := named("Shifty")
		b.Env = []string{"SHIFTY=1"}
		if found, _, err := b.Find(t.Context()); err != nil || found[0].Problem == nil {
			t.Errorf("got %v, %v", found, err)
		}
	})
	t.Run("late problems", func(t *testing.T) {
		_, err := all["Fails/later"].Run(t.Context(), Options{Ops: 2})
		if problem, ok := errors.AsType[*Problem](err); !ok || problem.Cause != Breaks || !strings.Contains(problem.What, "too many") {
			t.Errorf("got %v", err)
		}
		b := named("Prints")
		b.Patience = time.Millisecond
		_, err = b.Run(t.Context(), Options{Env: []string{"HANG=1"}})
		if problem, ok := errors.AsType[*Problem](err); !ok || problem.Cause != Hangs {
			t.Errorf("got %v", err)
		}
	})
	t.Run("on a shared CPU", func(t *testing.T) {
		if firstMethod(false) != together {
			t.Skip("only Linux shares one")
		}
		shared := Options{Ops: 10, orders: []string{"share", fmt.Sprint(child.CurrentCPU())}}
		if cpus := run(t, "World", shared).Metrics["cpus"]; int(cpus) != runtime.NumCPU() {
			t.Errorf("it sees %v CPUs", cpus)
		}
		for name, want := range map[string]obstacle{"none": "", "overlaps": hasGoroutines, "sleeps": sleeps, "reports": reportsTime} {
			// As in a match, an obstacle counts if it comes every time.
			got := run(t, "Obstacle/"+name, shared).obstacle()
			for try := 0; got != want && want == "" && try < 10; try++ {
				got = run(t, "Obstacle/"+name, shared).obstacle()
			}
			if got != want {
				t.Errorf("%s: got %q", name, got)
			}
		}
	})
}
