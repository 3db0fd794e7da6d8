package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
)

// ways has what the rung "mine" does at N=9 in a copy of this program.
var ways = map[string]func(){
	"count":        func() {},
	"exit":         func() { os.Exit(0) },
	"panic":        func() { panic("too far") },
	"panic beside": func() { go panic("too far"); hang() },
	"Goexit":       runtime.Goexit,
	"overflow":     func() { debug.SetMaxStack(1 << 16); os.Exit(descend(1 << 20)) },
	"killed":       func() { self, _ := os.FindProcess(os.Getpid()); self.Kill(); hang() },
	"hang":         hang,
	"print":        func() { fmt.Print("no newline") },
	"println":      func() { println("trying") },
	"print panic":  func() { fmt.Println("panic: only words") },
	"flood":        func() { fmt.Print(strings.Repeat("flood\n", mostPrinted)); hang() },
}

func hang() { time.Sleep(time.Hour) }

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

// TestMain plays the copy of a Watcher, and both processes of a watched command.
func TestMain(m *testing.M) {
	way, role := ways[os.Getenv("WAY")], os.Getenv("ROLE")
	if way == nil {
		m.Run()
		return
	}
	beforeRungs(role == "init")
	if role == "init" {
		way()
	}
	AfterRungs()
	results := os.Stdout
	if role != "" {
		results = WatchCommand(role == "timed")
	}
	err := unit.Guard("mine", 9, func() error { way(); return nil })
	if role == "" {
		Exit(0, fmt.Sprint("answer ", err))
	}
	fmt.Fprintln(results, 352)
	Exit(3, "")
}

func watch(ctx context.Context, way string, patience time.Duration) (Ending, error) {
	return Watcher{Task: "test", Env: []string{"WAY=" + way}, Prints: new(strings.Builder), Patience: patience}.Run(ctx)
}

func TestOnlyACopyThatCallsExitGivesAnAnswer(t *testing.T) {
	for way, want := range map[string]struct{ answer, fault, printed string }{
		"count":        {answer: "answer <nil>"},
		"panic":        {answer: "answer mine at N=9 panicked: too far"},
		"exit":         {fault: "mine at N=9 ended the program (exit status 0)"},
		"panic beside": {fault: "mine at N=9 panicked: too far"},
		"Goexit":       {fault: "mine at N=9 panicked: runtime.Goexit was called"},
		"overflow":     {fault: "mine at N=9 panicked: stack overflow"},
		"killed":       {fault: "mine at N=9 "},
		"flood":        {fault: `mine at N=9 printed "flood"` + PrintsAreTimed},
		"print":        {answer: "answer <nil>", printed: `mine at N=9 printed "no newline"`},
		"println":      {answer: "answer <nil>", printed: `mine at N=9 printed "trying"`},
		"print panic":  {answer: "answer <nil>", printed: `mine at N=9 printed "panic: only words"`},
	} {
		got, err := watch(t.Context(), way, 0)
		if err != nil || got.Answer != want.answer || !says(got.Fault, want.fault) || !says(got.Printed, want.printed) {
			t.Errorf("%s: got %+v and %v, want %+v", way, got, err, want)
		}
	}
}

// says reports whether a fault starts with some text, or is absent if there is none.
func says(fault *unit.Fault, start string) bool {
	if fault == nil || start == "" {
		return fault == nil && start == ""
	}
	return strings.HasPrefix(fault.Error(), start)
}

func TestAHangIsStopped(t *testing.T) {
	if got, err := watch(t.Context(), "hang", beat); err != nil || got.Fault == nil || !strings.HasPrefix(got.Fault.What, "gave no answer") {
		t.Errorf("got %+v and %v", got, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if got, err := watch(ctx, "hang", 0); !errors.Is(err, context.DeadlineExceeded) || got.Answer != "" {
		t.Errorf("when the context ends: got %+v and %v", got, err)
	}
}

func TestOnlyAReturnOrIdlenessIsProgress(t *testing.T) {
	heard := newListener(new(strings.Builder), mostPrinted)
	for _, step := range []struct {
		report
		progress bool
	}{
		{report{}, false}, // the packages are being initialised
		{report{Rung: "mine", N: 8, Running: 1}, false},
		{report{Rung: "mine", N: 9, Running: 2, Returns: 1}, true},
		{report{Rung: "mine", N: 9, Running: 2, Returns: 1}, false},
		{report{Rung: "mine", N: 9, Returns: 3}, true},
		{report{Rung: "mine", N: 9, Returns: 3}, true}, // our own code is at work
	} {
		child.Send(heard, step.report)
		if _, got, _ := heard.news(); got != step.progress {
			t.Errorf("%+v: got %v", step, got)
		}
	}
}

func TestAWatchedCommandKeepsItsStatusAndResultsUnlessARungSpoilsThem(t *testing.T) {
	if !hasOwnStderr {
		t.Skip("prints cannot be told from notes here")
	}
	for _, want := range []struct {
		role, way      string
		status         int
		stdout, stderr string
	}{
		{"timed", "count", 3, "352\n", ""},
		{"init", "count", 3, "352\n", ""},
		{"init", "exit", 1, "", "nqueens: a rung's init function or package variable ended the program (exit status 0): a rung must return its count\n"},
		{"untimed", "exit", 1, "", "nqueens: mine at N=9 ended the program (exit status 0): a rung must return its count\n"},
		{"untimed", "println", 3, "352\n", "trying\nWarning: mine at N=9 printed \"trying\". A rung's prints go to standard error, and count in its time.\n"},
		{"timed", "flood", 1, "", `nqueens: mine at N=9 printed "flood"` + PrintsAreTimed + "\n"},
	} {
		var stdout, stderr strings.Builder
		result, err := child.Command{Args: os.Args[:1], Env: []string{"ROLE=" + want.role, "WAY=" + want.way}, Stdout: &stdout, Stderr: &stderr}.Run(t.Context())
		if err != nil || result.Status != want.status || stdout.String() != want.stdout || stderr.String() != want.stderr {
			t.Errorf("got %v, %v, %q and %q, want %+v", result, err, &stdout, &stderr, want)
		}
	}
}

func TestACrashIsBlamedOnTheInnermostLineOfARung(t *testing.T) {
	const trace = "panic: index out of range\n\ngoroutine 7 [running]:\n" +
		"example.com/m/internal/solver/backtrack.AttacksOf(...)\n\t/home/variants/m/internal/solver/backtrack/prefix.go:9 +0x1d\n" +
		"example.com/m/variants/mine.complete(0x9)\n\t/home/variants/m/variants/mine/solver.go:20 +0x1d\n" +
		"example.com/m/variants/mine.Count(...)\n\t/home/variants/m/variants/mine/solver.go:5\n"
	if got, want := Crashed(trace), "panicked at variants/mine/solver.go:20: index out of range"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
