package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

func openProbe(t *testing.T) *probe {
	t.Helper()
	if !*slow {
		t.Skip("needs -slow")
	}
	root, err := gotool.Checkout(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	folder, err := builds.Open(t.Context(), filepath.Join(root, probeFolder))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	folder.Patch = gobench.Hook
	p, err := buildProbe(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// inspected is an inspection with the questions that tests ask of it.
type inspected struct {
	*inspection.Inspection
	t *testing.T
}

func inspectRung(t *testing.T, p *probe, name string, n int) inspected {
	t.Helper()
	r, _ := p.lookup(name)
	in, err := p.inspect(t.Context(), []probedRung{r}, n, 1)
	if err != nil {
		t.Fatal(err)
	}
	return inspected{in, t}
}

// line returns the first line of the rung's own that holds some text.
func (in inspected) line(text string) inspection.Line {
	in.t.Helper()
	for _, line := range in.Record(true).Lines {
		if strings.HasPrefix(line.File, "variants/") && strings.Contains(line.Text, text) {
			return line.Line
		}
	}
	in.t.Fatalf("%s has no line with %q", in.Name, text)
	return inspection.Line{}
}

func explained(t *testing.T, name string, n int) work.Work {
	t.Helper()
	rung, err := catalogue.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	counted, err := work.Count(t.Context(), rung, n, n)
	if err != nil {
		t.Fatal(err)
	}
	return counted
}

// checkBoundsChecks holds an inspection to the list that the compiler prints.
func (in inspected) checkBoundsChecks() {
	in.t.Helper()
	folder := "variants/" + in.Name + "/"
	compile := exec.Command("go", "build", "-gcflags=-d=ssa/check_bce", "./"+folder)
	compile.Dir = "../.."
	out, err := compile.CombinedOutput()
	if err != nil {
		in.t.Fatalf("%v: %s", err, out)
	}
	got, want := map[string]int{}, map[string]int{}
	found := regexp.MustCompile(`(` + folder + `.*:\d+):\d+: Found`)
	for _, match := range found.FindAllStringSubmatch(filepath.ToSlash(string(out)), -1) {
		want[match[1]]++
	}
	for _, line := range in.Record(false).Lines {
		if strings.HasPrefix(line.File, folder) && line.BoundsChecks > 0 {
			got[fmt.Sprintf("%s:%d", line.File, line.Number)] = line.BoundsChecks
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		in.t.Errorf("bounds checks of %s: %s", in.Name, diff)
	}
}

func TestTheFiguresOfTablesHaveTheKnownAnswers(t *testing.T) {
	const n = 8
	p := openProbe(t)
	in := inspectRung(t, p, "tables", n)
	search := explained(t, "tables", n).Search

	// The driver fills the first row.
	for text, want := range map[string]uint64{
		"if taken.attack(": search.SquaresTried - n,
		"func search(":     search.Boards() - 1 - search.NodesPerRow[n],
		"count++":          search.NodesPerRow[n],
		"return 1":         0,
	} {
		if got := *in.line(text).Runs; got != inspection.Mean(want) {
			t.Errorf("%q ran %v times, want %d", text, got, want)
		}
	}
	in.checkBoundsChecks()
	if hottest := in.Functions[0]; hottest.File != "variants/tables/solver.go" || hottest.Samples == 0 {
		t.Errorf("the hottest function is %s, with %d samples", hottest.Name, hottest.Samples)
	}
	// A try takes about twenty instructions.
	perTry := uint64(in.Totals.Instructions) / search.SquaresTried
	if perTry < 10 || perTry > 50 || in.ParentTotals.Instructions < in.Totals.Instructions {
		t.Errorf("totals %+v, and the parent's %+v", in.Totals, in.ParentTotals)
	}

	p.rungs = []probedRung{p.rungs[0], {Name: "wide", Unavailable: "no such CPU"}}
	ladder, err := p.ladder(t.Context(), n)
	if err != nil || ladder.Rungs[0].Totals == nil || !slices.Equal(ladder.Notes, []string{"No totals for wide: variant wide is unavailable (no such CPU)."}) {
		t.Errorf("the ladder is %+v (%v)", ladder, err)
	}
}

func TestAssemblyHasRunsAndSetUpIsToldFromTheSearch(t *testing.T) {
	p := openProbe(t)
	if r, _ := p.lookup("meetsimd"); r.Unavailable != "" {
		t.Skip(r.Unavailable)
	}
	in := inspectRung(t, p, "meetsimd", 12)
	in.checkBoundsChecks()
	hasRuns := func(l inspection.RecordLine) bool {
		return strings.HasSuffix(l.File, ".s") && l.Runs != nil && *l.Runs > 0
	}
	if !slices.ContainsFunc(in.Record(false).Lines, hasRuns) || in.SetUpSamples == 0 || in.SetUpSamples == in.Samples {
		t.Error(in.Text(false))
	}
}

func TestChoosingRungsAndASize(t *testing.T) {
	p := &probe{rungs: []probedRung{
		{Name: "plain", QuickN: 12, MaxN: 28},
		{Name: "quick", Parent: "plain", QuickN: 16, MaxN: 28},
		{Name: "wide", Unavailable: "no such CPU"},
		{Name: "lesson", Parent: "quick", QuickN: 11, MaxN: 28, IsExercise: true},
	}}
	for name, want := range map[string]string{"plain": "up to size 13", "wide": "no such CPU", "no-such": "go generate"} {
		_, _, err := p.choose(14, []string{"quick", name})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal with %q", name, err, want)
		}
	}
	for names, want := range map[string]int{"quick": 10, "quick quick": 14, "quick plain": 10, "lesson": 10} {
		if _, got, err := p.choose(0, strings.Fields(names)); got != want || err != nil {
			t.Errorf("%s: size %d, want %d (%v)", names, got, want, err)
		}
	}
}

func TestTheLadderRoundsAndCompares(t *testing.T) {
	totals := func(instructions, mispredicts inspection.Mean) *inspection.Totals {
		return &inspection.Totals{Instructions: instructions, Branches: new(inspection.Mean(999)), Mispredicts: mispredicts, Source: inspection.Simulated}
	}
	ladder := ladderTotals{N: 9, Rungs: []rungTotals{{"old", "", totals(1_234_567, 4000)}, {"new", "old", totals(2_469_134, 100)}, {"wide", "new", nil}}}
	got := strings.Join(strings.Fields(ladder.text()), " ")
	if !strings.Contains(got, "simulated") || !strings.HasSuffix(got, "new 2,470,000 2.00x more 999 100 40.0x fewer") {
		t.Error(got)
	}
}

func TestAWrongCountOnEitherSideIsAnError(t *testing.T) {
	side := func(name string, solutions float64) *inspection.Inspection {
		return &inspection.Inspection{Name: name, Metrics: map[string]float64{"solutions": solutions}}
	}
	in := side("right", 92)
	if err := checkSolutions(in, 8); err != nil {
		t.Error(err)
	}
	in.Against = &inspection.Contrast{Other: side("careless", 2113)}
	if err := checkSolutions(in, 8); err == nil || !strings.HasPrefix(err.Error(), "careless is wrong") {
		t.Errorf("got %v", err)
	}
}
