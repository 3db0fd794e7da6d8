package gobench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// checkInterval is how often a binary is checked for a hang, when nothing looks at its threads.
const checkInterval = 100 * time.Millisecond

// start runs the binary to its end, so that it cleans up after itself.
// What goes wrong in the binary is in the transcript, and is no error.
func (b Benchmark) start(ctx context.Context, options Options) (*transcript, error) {
	// A binary that is killed leaves its temporary files.
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	args := slices.Concat(options.Prefix, []string{
		b.Program, "-test.run=^$", "-test.bench=" + Pattern(b.Name), "-test.benchmem", "-test.paniconexit0",
		"-test.v=test2json", fmt.Sprintf("-test.benchtime=%dx", max(options.Ops, 1)),
	}, options.Flags)
	cmd := gotool.Child(ctx, args[0], args[1:]...)
	cmd.Dir = b.Dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"TMPDIR=" + scratch, "TMP=" + scratch, "GOTMPDIR="}, options.Env)
	t := &transcript{cpuTime: func() time.Duration { return cpuTime(cmd.Process.Pid) }}
	cmd.Stdout, cmd.Stderr = t, t
	begun := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}

	ended, hung := make(chan struct{}), make(chan bool)
	go func() { hung <- b.watch(cmd, t, options.look, ended) }()
	err = cmd.Wait()
	close(ended)
	cmd.Cancel() // ends whatever it has left running
	t.hung = <-hung
	switch {
	case t.hung:
		t.finish("hangs, or is very slow: it gave no result in " + spell.FlagDuration(b.Patience.Round(time.Second)))
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		t.finish("")
	default:
		t.finish(err.Error())
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	cost := time.Since(begun)
	if canLook {
		cost = min(cost, cpu+t.idle)
	}
	for _, e := range t.entries {
		e.sample.processCost = cost
		if e.sample.cpu == 0 { // its line was read after the binary had gone, and its clock with it
			e.sample.cpu = cpu - e.startCPU
		}
	}
	return t, ctx.Err()
}

// watch looks at the binary's threads until it has ended. It ends one that hangs, and reports that.
func (b Benchmark) watch(cmd *exec.Cmd, t *transcript, interval time.Duration, ended <-chan struct{}) (hung bool) {
	ticker := time.NewTicker(cmp.Or(interval, checkInterval))
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ended:
			return false
		case <-ticker.C:
		}
		var busy map[string]time.Duration
		if interval > 0 {
			busy = busyThreads(cmd.Process.Pid)
		}
		now, cpu := time.Now(), t.cpuTime()
		t.mu.Lock()
		if e := t.running(); e != nil && busy != nil {
			e.sample.looks = append(e.sample.looks, look{now, cpu, busy})
		}
		passed := min(now.Sub(last), 2*checkInterval) // Ctrl-Z is no hang
		if busy != nil && len(busy) == 0 {
			t.idle += passed
		}
		t.silence += passed
		hung = b.Patience > 0 && t.silence > b.Patience
		t.mu.Unlock()
		if hung {
			cmd.Cancel()
			return true
		}
		last = now
	}
}
