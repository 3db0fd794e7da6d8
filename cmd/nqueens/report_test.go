//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

func TestCtrlCWhileReportReadsAPipe(t *testing.T) {
	// In a terminal, Ctrl-C ends the pipe's writer too.
	for name, writerEnds := range map[string]bool{"the writer goes on": false, "the writer ends": true} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			pipe, out := filepath.Join(dir, "pipe"), filepath.Join(dir, "kept.md")
			if err := unix.Mkfifo(pipe, 0o666); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(out, []byte("old"), 0o666); err != nil {
				t.Fatal(err)
			}
			p := start(t, exec.Command("nqueens", "report", pipe, "--out", out))
			writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // waits until report has opened it
			if err != nil {
				t.Fatal(err)
			}
			defer writer.Close()
			writer.WriteString(strings.Repeat("BenchmarkCount/variant=bitmask/n=8 1 5 ns/op\n", 6))
			p.Process.Signal(syscall.SIGINT)
			if writerEnds {
				writer.Close()
			}
			got := p.wait()
			if kept, _ := os.ReadFile(out); got.status != exit.StatusInterrupted || string(kept) != "old" {
				t.Errorf("got %+v, and the output is %q", got, kept)
			}
		})
	}
}
