package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

func TestNoCommandIsFooledByAnUnrulyRung(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	source, err := os.ReadFile("testdata/unruly/solver.go")
	if err != nil {
		t.Fatal(err)
	}
	c.expect(0, "nqueens new trialunruly --from bitmask")
	c.write("variants/trialunruly/solver.go", string(source))
	c.expect(0, "go generate")
	c.expect(0, "go build -o nqueens.exe ./cmd/nqueens")

	const (
		verify   = "verify --variant trialunruly --json"
		count    = "count 9 --variant trialunruly --json"
		estimate = "estimate 9 --variant trialunruly --budget 1s --json"
		compare  = "compare bitmask trialunruly --size 9 --budget 1s --json"
		panicked = "trialunruly at N=9 panicked at variants/trialunruly/solver.go:41"
		exited   = "trialunruly at N=9 ended the program"
	)
	for _, row := range []struct {
		way, line string
		status    int
		says      string
	}{
		{"Count", verify, exit.StatusFailed, "N=2: its Count gave 2"},
		{"shared", verify, exit.StatusFailed, "shared state"},
		{"shared", "count 12 --variant trialunruly --checkpoint saved", exit.StatusFailed, "shared state"},
		{"init", verify, exit.StatusFailed, "init function"},
		{"init", "--variant trialunruly verify", exit.StatusFailed, "init function"},
		{"init", "exercise grade garbage", exit.StatusFailed, "init function"},
		{"init", "inspect trialunruly", exit.StatusFailed, "init function"},
		{"exit", "--variant trialunruly count 9", exit.StatusFailed, exited},
		{"exit", verify, exit.StatusFailed, "N=9: it ended the program"},
		{"exit", count, exit.StatusFailed, exited},
		{"exit", estimate, exit.StatusFailed, exited},
		{"exit", compare, exit.StatusFailed, exited},
		{"panic", verify, exit.StatusFailed, "N=9: it panicked at variants/trialunruly/solver.go:41"},
		{"panic", count, exit.StatusFailed, panicked},
		{"panic", estimate, exit.StatusFailed, panicked},
		{"panic", compare, exit.StatusFailed, panicked},
		{"hang", count, exit.StatusFailed, "Still waiting for trialunruly at N=9"},
		{"wrong", count, exit.StatusFailed, "is 432, but the published count is 352"},
		{"wrong", count + " --unique", exit.StatusFailed, "56 solutions for N=9 are unique, but the published number is 46"},
		{"wrong", estimate, exit.StatusFailed, "is 432, but the published count is 352"},
		{"print", verify, exit.StatusFailed, "N=9: it printed"},
		{"print", compare, exit.StatusFailed, "trialunruly at N=9 printed"},
		{"print", count, 0, "trialunruly at N=9 printed"},
		{"print", estimate, 0, "trialunruly at N=9 printed"},
	} {
		cmd := exec.Command(filepath.Join(c.dir, "nqueens.exe"), strings.Fields(row.line)...)
		cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "UNRULY="+row.way)
		got := start(t, cmd).wait()
		hasResult := got.stdout != "" || row.status == 0
		if got.status != row.status || !strings.Contains(got.stderr, row.says) || strings.Contains(got.stderr, "goroutine") || hasResult && !json.Valid([]byte(got.stdout)) {
			t.Errorf("UNRULY=%s nqueens %s: got %+v, want status %d and %q", row.way, row.line, got, row.status, row.says)
		}
	}
	if _, err := os.Stat(filepath.Join(c.dir, "saved")); err == nil {
		t.Error("the sums of a rung with shared state were saved")
	}
}
