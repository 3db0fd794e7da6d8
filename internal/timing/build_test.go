package timing

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

var slow = flag.Bool("slow", false, "also build rungs with settings, and from old commits")

func TestBuildsAgreeWithThisProgramAndLeaveNothing(t *testing.T) {
	if !*slow {
		t.Skip("it builds programs: give -slow")
	}
	checkout, err := gotool.Checkout(t.Context())
	if err != nil {
		t.Skip(err)
	}
	settings := []string{",tags=purego", ",pgo=on", ",rev=HEAD,gcflags=-B"}
	if exec.Command("git", "cat-file", "-e", oldestCommit).Run() == nil { // a shallow clone lacks it
		settings = append(settings, ",rev="+oldestCommit)
	}
	temporary := t.TempDir()
	t.Setenv("GOTMPDIR", temporary)
	folder, err := builds.Open(t.Context(), checkout)
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings {
		checkBuild(t, folder, catalogue.Standard.Name+setting)
	}
	folder.Close()
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("files are left in the temporary folder: %v", left)
	}
}

func checkBuild(t *testing.T, folder *builds.Folder, text string) {
	const n = 10
	contender, err := builds.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	build, err := FindRung(t.Context(), folder, contender)
	if err != nil {
		t.Fatal(err)
	}
	program, err := CompileRung(t.Context(), build, n)
	if err != nil {
		t.Fatal(err)
	}
	layout, err := program.Link(t.Context(), 0, builds.Anywhere)
	if err != nil {
		t.Fatal(err)
	}
	summary := program.Summary()
	if !strings.Contains(summary, contender.Tags) || !strings.Contains(summary, contender.GCFlags) || strings.Contains(summary, "pgo=on") != (contender.PGO == "on") {
		t.Errorf("%s was built with %s", text, summary)
	}
	runners, stop, err := Start(t.Context(), Launcher{Args: []string{program.Path}}, Launcher{Args: []string{layout}})
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	known := KnownCounts{}
	for _, runner := range append(runners, Solver(catalogue.Standard.Solver)) {
		subject := Subject{Name: text, N: n, Runner: runner, Known: known}
		if err := subject.Pilot(t.Context(), time.Hour, time.Hour); err != nil || len(known) != 1 {
			t.Errorf("%s: got %v, with %d splits", text, err, len(known))
		}
		_, err := runner.Run(t.Context(), worker.Slice{N: 99, Calls: 1})
		if _, refused := errors.AsType[worker.Refusal](err); !refused {
			t.Errorf("%s: N=99 gives %v", text, err)
		}
	}
}

const misbehavingRung = `package odd

import (
	"os"
	"runtime"

	"github.com/nqueens/nqueens/internal/solver/whole"
)

var Rung = whole.Rung{MaxN: 4, Solve: func(n int) uint64 {
	switch os.Getenv("FAULT") {
	case "print":
		print("trying")
	case "flood":
		for {
			println("again")
		}
	case "panic":
		panic("no board")
	case "exit":
		os.Exit(0)
	case "threads":
		return uint64(runtime.GOMAXPROCS(0))
	}
	return []uint64{1: 1, 4: 2}[n]
}}
`

func TestABuiltRungThatMisbehavesGetsNoRatio(t *testing.T) {
	if !*slow {
		t.Skip("it builds programs: give -slow")
	}
	checkout, err := gotool.Checkout(t.Context())
	if err != nil {
		t.Skip(err)
	}
	folder, err := builds.Open(t.Context(), checkout)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	overlay := map[string][]byte{filepath.Join(checkout, "variants/odd/solver.go"): []byte(misbehavingRung)}
	build, err := FindRung(t.Context(), folder, builds.Contender{Subject: "odd", Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	program, err := CompileRung(t.Context(), build, 4)
	if err != nil {
		t.Fatal(err)
	}
	for fault, want := range map[string]string{
		"none": "<nil>", "print": `printed "trying"`, "flood": `printed "again"`, "panic": "odd at N=1 panicked at variants/odd/solver.go:19: no board",
		"exit": "ended the program (exit status 0)", "threads": "counts 3 for N=1",
	} {
		runners, stop, err := Start(t.Context(), Launcher{Args: []string{program.Path}, Env: []string{"FAULT=" + fault}, Threads: 3})
		if err != nil {
			t.Fatal(err)
		}
		if err := NewSubject("odd", 4, runners[0]).Check(t.Context(), 4); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", fault, err, want)
		}
		stop()
	}
}
