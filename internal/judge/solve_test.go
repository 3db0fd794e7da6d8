//go:build unix

package judge

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/sys/input"
)

func shell(t *testing.T, script string, limits Limits, args ...string) Outcome {
	t.Helper()
	outcome, err := Solve(t.Context(), append([]string{"sh", "-c", script, "sh"}, args...), 8, limits)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestAnswers(t *testing.T) {
	for script, want := range map[string]string{
		`read n; echo $((n * 11 + 4))`:    "92",
		`printf 92`:                       "92",
		`printf '\357\273\277 92 \r\n\n'`: "92",
		`printf '\377\3769\0002\000'`:     "92",
		`echo 92; echo debugging >&2`:     "92",
		`printf 'Enter N: 92'`:            `printed "Enter N: 92": print the count alone`,
		`printf '\033[2J92'`:              `printed "\x1b[2J92"`,
		`true`:                            "printed nothing",
		`echo 92; exit 3`:                 "ended with exit status 3",
		`kill -SEGV $$`:                   "ended with signal: segmentation fault",
		`echo warning >&2; printf 'Usage: q N\n  -v\n'; exit 2`: `and printed "Usage: q N"`,
		`yes`:                                "printed more than 64 KiB",
		`yes | head -c 9000000 >&2; echo 92`: "92",
		`printf 'Traceback\n  line 3\nIndexError: too far\n' >&2; exit 1`: `and said "IndexError: too far"`,
	} {
		got := ""
		if answer, err := shell(t, script, Limits{}).Answer(); err != nil {
			got = err.Error()
		} else {
			got = answer.String()
		}
		if !strings.Contains(got, want) || want == "92" && got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestTheSizeGoesInTheArgumentsOrTheInput(t *testing.T) {
	if got := shell(t, `echo "$1|$(cat)"`, Limits{}, "--n={n}; $(true)").Stdout; got != "--n=8; $(true)|\n" {
		t.Errorf("got %q", got)
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	const leaveChild = `exec 3>"$1"; sleep 1000 & `
	checkNothingIsLeft(t, leaveChild+"echo 92", Exited)
	checkNothingIsLeft(t, leaveChild+"trap '' TERM; sleep 1000", TimedOut)
	checkNothingIsLeft(t, leaveChild+"yes", Flooded)
}

// checkNothingIsLeft runs a script that opens the pipe $1. The pipe reaches its end only when every process that holds it is gone.
func checkNothingIsLeft(t *testing.T, script string, want Ending) {
	t.Helper()
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(fifo, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	var limits Limits
	if want == TimedOut {
		limits.Time = 300 * time.Millisecond
	}
	if got := shell(t, script, limits, fifo).Ending; got != want {
		t.Errorf("%s: ending %v, want %v", script, got, want)
	}
	pipe.SetReadDeadline(time.Now().Add(20 * time.Second))
	if _, err := io.ReadAll(pipe); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("%s: a child lives on", script)
	}
}

func TestAChildsMemoryCounts(t *testing.T) {
	const limit = 20 << 20
	outcome := shell(t, `awk 'BEGIN { s = "x"; for (i = 0; i < 26; i++) s = s s; system("sleep 1000") }'; true`, Limits{Time: time.Minute, Memory: limit})
	if outcome.Ending != OverMemory || outcome.Peak <= limit {
		t.Errorf("got %+v", outcome)
	}
}

func TestAShortProgramHasSomeMemory(t *testing.T) {
	for range 20 {
		if outcome := shell(t, "true", Limits{Memory: 1 << 30}); outcome.Peak < 100<<10 {
			t.Fatalf("got %+v", outcome)
		}
	}
}

func TestAdvice(t *testing.T) {
	for script, want := range map[string]string{
		`echo 92 >&2`: "on standard error",
		`echo 9.2`:    "two ways",
		`echo 91`:     "",
	} {
		if got := shell(t, script, Limits{LastNumber: true}).Advice(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestACommandForAShellIsToldSo(t *testing.T) {
	for command, want := range map[string]string{
		"./a 2>&1":                   `sh -c './a 2>&1'`,
		"X=1 ./a {n}":                `sh -c 'X=1 ./a {n}'`,
		"./a | tail -1":              `sh -c './a | tail -1'`,
		"'./a|tail -1'":              `sh -c './a|tail -1'`,
		"cd build && ./a":            `sh -c 'cd build && ./a'`,
		"python3 ~/a.py":             `sh -c 'python3 ~/a.py'`,
		"python3 'my a.py' >out":     `sh -c 'python3 '\''my a.py'\'' >out'`,
		"./a --size={n} k=v":         "",
		"sh -c './a 2>&1 | tail -1'": "",
	} {
		words, _ := shellquote.Split(command)
		if got := shellAdvice(words); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
	if _, err := Solve(t.Context(), []string{"X=1", "true"}, 8, Limits{}); err == nil || !strings.Contains(err.Error(), "no shell is used") {
		t.Errorf("got %v", err)
	}
}

func TestAMissingProgramIsAStartError(t *testing.T) {
	for _, program := range []string{"no-such-solver", "./no-such-solver", t.TempDir()} {
		_, err := Solve(t.Context(), []string{program}, 8, Limits{})
		if _, ok := errors.AsType[*StartError](err); !ok {
			t.Errorf("%s: got %v", program, err)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add([]byte("92\r\n"), []byte("panic: \x1b[31m"), 0)
	f.Add([]byte("\x1b]0;title\a"), []byte("a\nb"), 1)
	f.Fuzz(func(t *testing.T, stdout, stderr []byte, ending int) {
		answer, err := Outcome{Ending: Ending(ending & 7), Stdout: input.Decode(stdout), Stderr: input.Decode(stderr)}.Answer()
		if (answer == nil) == (err == nil) || err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("got %v, %v", answer, err)
		}
	})
}

func TestLastNumber(t *testing.T) {
	for _, c := range []struct {
		script, want string
		mayHelp      bool
	}{
		{`echo 92`, "92", false},
		{`printf 'N? Total: 92'`, "92", true},
		{`yes '1 3 0 2' | head -n 100000; echo 92`, "92", true},
		{`echo 'Total: 91'`, "91", false},
		{`echo done`, `printed no whole number in "done"`, false},
		{`echo 'Total: 92'; exit 1`, `ended with exit status 1 and printed "Total: 92"`, false},
	} {
		answer, err := shell(t, c.script, Limits{LastNumber: true}).Answer()
		got := answer.String()
		if err != nil {
			got = err.Error()
		}
		if mayHelp := shell(t, c.script, Limits{}).lastNumberMayHelp(); got != c.want || mayHelp != c.mayHelp {
			t.Errorf("%s: got %s and %v, want %s and %v", c.script, got, mayHelp, c.want, c.mayHelp)
		}
	}
}
