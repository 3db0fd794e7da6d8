package builds

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/worker"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

var slow = flag.Bool("slow", false, "also build with PGO, and from old commits")

func TestContendersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Contender{
		" tables , GCFLAGS = -N -l\r\n":  {Name: "tables,gcflags=-N -l", Rung: "tables", GCFlags: "-N -l"},
		"meet,tags=purego,b,pgo=on":      {Name: "meet,tags=purego,b,pgo=on", Rung: "meet", Tags: "purego,b", PGO: "on"},
		"x,gcflags=-d=a=1,b=2,rev=a/b~1": {Name: "x,gcflags=-d=a=1,b=2,rev=a/b~1", Rung: "x", GCFlags: "-d=a=1,b=2", Rev: "a/b~1"},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "../x", "a,b", "a,", "a,pgo", "a,tags=x,pgo", "a,pgo=yes", "a,goamd64=v9", "a,rev=", "a,rev=x,rev=y", "a,cc=gcc", "a,tags=x;y", "a,gcflags=B", "a,rev=x\ny"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestCompilerFlagsReachTheRung(t *testing.T) {
	for flags, want := range map[string]string{"-B -l": "-gcflags=m/...=-B -l", "all=-B": "-gcflags=all=-B"} {
		if got := (Contender{GCFlags: flags}).arguments("m"); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q", flags, got)
		}
	}
}

func TestBuildsAgreeWithThisProgramAndLeaveNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	checkout, err := gotool.Checkout(t.Context())
	if err != nil {
		t.Skip(err)
	}
	settings := []string{",tags=purego"}
	if *slow {
		settings = append(settings, ",pgo=on", ",rev=HEAD,gcflags=-B")
		if _, err := resolve(t.Context(), checkout, firstRelease); err == nil { // a shallow clone lacks it
			settings = append(settings, ",rev="+firstRelease)
		}
	}
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	shop, err := Open(checkout)
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings {
		checkBuild(t, shop, catalogue.Standard.Name+setting)
	}
	shop.Close()
	if left, _ := os.ReadDir(temporary); len(left) > 0 || (tree{root: checkout}).has(folder) {
		t.Errorf("files are left in the checkout, or in the temporary folder: %v", left)
	}
}

func checkBuild(t *testing.T, shop *Shop, text string) {
	const n = 10
	contender, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	build, err := shop.Find(t.Context(), contender)
	if err != nil {
		t.Fatal(err)
	}
	if err := build.Compile(t.Context(), n, 2, func() {}); err != nil {
		t.Fatal(err)
	}
	summary := build.Summary()
	if !strings.Contains(summary, contender.Tags) || !strings.Contains(summary, contender.GCFlags) || strings.Contains(summary, "pgo=on") != (contender.PGO == "on") {
		t.Errorf("%s was built with %s", text, summary)
	}
	runners, stop, err := Start(t.Context(), build.Layouts...)
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	ledger := slicing.Ledger{}
	for _, runner := range append(runners, slicing.Solver(catalogue.Standard.Solver)) {
		subject := slicing.Subject{Name: text, N: n, Runner: runner, Ledger: ledger}
		if err := subject.Pilot(t.Context(), 1<<62); err != nil || !ledger.Complete(subject.Split) || len(ledger) != 1 {
			t.Errorf("%s: got %v, with %d splits", text, err, len(ledger))
		}
		_, err := runner.Run(t.Context(), worker.Slice{N: 99, Calls: 1})
		if _, refused := errors.AsType[worker.Refusal](err); !refused {
			t.Errorf("%s: N=99 gives %v", text, err)
		}
	}
}
