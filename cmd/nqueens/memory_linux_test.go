package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// The limit is on data, which leaves the runtime the address space that it reserves.
func TestTooLittleMemoryGetsOneLine(t *testing.T) {
	const limit = "ulimit -d 200000"
	out, _ := exec.Command("sh", "-c", limit+" && grep 'Max data size' /proc/self/limits && nqueens count 8").Output()
	if !strings.Contains(string(out), "204800000") || !strings.HasSuffix(string(out), "92\n") {
		t.Skip("the limit does not hold here, or is too low for the runtime")
	}
	dir := t.TempDir()
	for _, command := range []string{"count 28 --checkpoint a.ckpt", "estimate 28"} {
		cmd := exec.Command("sh", "-c", fmt.Sprintf("%s && exec nqueens %s", limit, command))
		cmd.Dir = dir
		if got := start(t, cmd).wait(); !got.isOneLine(exit.StatusFailed, "MiB are free") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the refused count left %v", left)
	}
}
