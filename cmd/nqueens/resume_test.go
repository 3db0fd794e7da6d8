//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/verify"
)

// With a save every millisecond, many of the kills land inside one.
func TestKilledCountsEndExact(t *testing.T) {
	n, kills := 16, 3
	if *slow {
		n, kills = 17, 100
	}
	random := rand.New(rand.NewPCG(7, 8))
	for kills > 0 {
		path := filepath.Join(t.TempDir(), "killed")
		command := func() *exec.Cmd {
			return exec.Command("nqueens", "count", fmt.Sprint(n), "--checkpoint", path, "--save-every", "1ms", "--jobs", fmt.Sprint(1+random.IntN(4)))
		}
		for range min(kills, 5) {
			p := start(t, command())
			time.Sleep(time.Duration(random.IntN(60_000)) * time.Microsecond)
			p.Process.Kill()
			if got := p.wait(); got.status == 0 {
				break
			} else if got.status != -1 {
				t.Fatalf("a run failed by itself: %+v", got)
			}
			kills--
		}
		want, _ := verify.Published(n)
		if got := start(t, command()).wait(); got.stdout != fmt.Sprintln(want.Total) {
			t.Fatalf("N=%d: got %+v", n, got)
		}
	}
}

// startLongCount returns once the count has saved some work.
func startLongCount(t *testing.T, path string) *process {
	p := start(t, exec.Command("nqueens", "count", "22", "--checkpoint", path, "--save-every", "10ms"))
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if state, err := long.Read(path); err == nil && state.Done() > 0 {
			return p
		}
	}
	t.Fatal("the count never saved")
	return nil
}

func TestSignalsSaveAndSayHowToResume(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		path := filepath.Join(t.TempDir(), "my count")
		p := startLongCount(t, path)
		if second := runIn(t, "", "", "count", "22", "--checkpoint", path); !second.isOneLine(exit.StatusFailed, "in use by another process") {
			t.Errorf("a second process: got %+v", second)
		}
		p.Process.Signal(signal)
		if got := p.wait(); !got.isOneLine(exit.StatusInterrupted, "resume with: nqueens count 22 --checkpoint '"+path+"'") {
			t.Errorf("%v: got %+v", signal, got)
		}
		if state, err := long.Read(path); err != nil || state.Done() == 0 {
			t.Errorf("%v: the checkpoint is %+v, %v", signal, state, err)
		}
	}
}

// A limit of 0 on the size of files makes every write fail, as a full disk does.
func TestAFailedSaveLeavesTheLastGoodState(t *testing.T) {
	path := filepath.Join(t.TempDir(), "full")
	p := startLongCount(t, path)
	p.Process.Kill()
	p.wait()
	before, _ := os.ReadFile(path)
	got := start(t, exec.Command("sh", "-c", `ulimit -f 0; exec nqueens count 22 --checkpoint "$0"`, path)).wait()
	after, _ := os.ReadFile(path)
	if got.status != exit.StatusFailed || got.stdout != "" || !strings.Contains(got.stderr, "cannot write "+path) || !bytes.Equal(before, after) {
		t.Errorf("got %+v, and the file went from %q to %q", got, before, after)
	}
}
