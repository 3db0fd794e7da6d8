// Package child is the one way to run another program and to watch it. It leaves
// none of that program's processes behind. It guards against accidents and is no sandbox.
//
//   - child.go starts a program, and says how it ended.
//   - message.go is the protocol in which a program of our own reports to its parent.
//   - The group files find and end all the processes of a program, on each system.
//   - janitor_linux.go ends them even if this process is killed.
package child

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// A Command says what to run, and how. No shell is used.
type Command struct {
	Args []string // the program and its arguments
	Dir  string   // empty for the working directory
	Env  []string // added to this process's environment, as KEY=value
	// Stdin is the program's input. Without it the input is empty.
	Stdin *os.File
	// Stdout and Stderr are given what it prints. If they are one writer, that sees both in their true order.
	Stdout, Stderr io.Writer
	// Files become the program's descriptors from 3 on. Only Unix has that.
	Files []*os.File
	// CPUs, if there are any, are those that it may run on from its start. Only Linux has that.
	CPUs []int
	// Foreground lets it read the terminal, and hear Ctrl-C and Ctrl-Z as this process does.
	Foreground bool
	// Prepare, if set, is called last before the start, on the thread from which the program inherits.
	Prepare func() error
}

// A Process is a program that has started, with all the processes that it starts in turn.
type Process struct {
	Pid int

	leader *os.Process
	mu     sync.Mutex // guards group
	group  *group     // nil once its processes are gone
	stop   context.CancelFunc
	done   chan struct{}
	result Result
}

// A Result is how a program ended, and what it used.
type Result struct {
	Status int            // its exit status, or -1 if a signal ended it
	Signal syscall.Signal // 0 if it exited
	// Stopped says that Stop or the context ended it.
	Stopped bool
	Elapsed time.Duration
	CPU     time.Duration // on all cores together
	// Peak is the most resident bytes of its largest process. With PeakIsBound, it used at most that.
	Peak        int64
	PeakIsBound bool
}

// Success reports whether the program ended by itself, with status 0.
func (r Result) Success() bool { return r.Status == 0 && !r.Stopped }

// String gives, for example, "exit status 3" or "signal: segmentation fault".
func (r Result) String() string {
	if r.Signal != 0 {
		return "signal: " + r.Signal.String()
	}
	return fmt.Sprint("exit status ", r.Status)
}

// Run runs the program to its end. The error is that of ctx, or says that it
// could not start. A program that fails is no error: see the Result.
func (c Command) Run(ctx context.Context) (Result, error) {
	p, err := c.Start(ctx)
	if err != nil {
		return Result{}, err
	}
	return p.Wait(), ctx.Err()
}

// Start starts the program. When it exits, or ctx ends, all its processes are ended.
func (c Command) Start(ctx context.Context) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = c.Dir, c.Stdout, c.Stderr, c.Files
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	cmd.WaitDelay = time.Second // for a pipe that is held by a process that could not be ended
	cmd.Env = append(cmd.Environ(), c.Env...)
	p := &Process{done: make(chan struct{})}
	ctx, p.stop = context.WithCancel(ctx)
	started := make(chan error)
	go func() {
		defer close(p.done)
		defer exit.Hold()() // until its processes are gone
		// Linux ends the program when the thread that started it ends, so that thread must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		begun, err := p.start(c, cmd)
		started <- err
		if err == nil {
			p.await(ctx, cmd, begun)
		}
	}()
	if err := <-started; err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

func (p *Process) start(c Command, cmd *exec.Cmd) (begun time.Time, err error) {
	if p.group, err = newGroup(); err != nil {
		return begun, err
	}
	unpin := pinThread(c.CPUs) // a program inherits the CPUs of the thread that starts it
	defer unpin()
	if c.Prepare != nil {
		err = c.Prepare()
	}
	if err == nil {
		begun = time.Now()
		err = p.group.start(cmd, c.Foreground)
	}
	if err != nil {
		p.group.release()
		return begun, err
	}
	p.leader, p.Pid = cmd.Process, cmd.Process.Pid
	return begun, nil
}

// await waits for the program, ends what it has left running, and fills in the result.
func (p *Process) await(ctx context.Context, cmd *exec.Cmd, begun time.Time) {
	keep := context.AfterFunc(ctx, p.kill)
	// cmd.Wait would also wait for every process that has inherited a pipe. So it
	// comes last, when those are gone, and only finishes copying the output.
	state, _ := cmd.Process.Wait()
	defer cmd.Wait()
	elapsed, stopped := time.Since(begun), !keep()
	p.stop()
	p.kill()

	p.mu.Lock()
	defer p.mu.Unlock()
	p.result = Result{Status: state.ExitCode(), Stopped: stopped && !state.Success(), Elapsed: elapsed, CPU: state.UserTime() + state.SystemTime()}
	p.group.addUsage(&p.result, state)
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		p.result.Signal = wait.Signal()
	}
	p.group.release()
	p.group = nil
}

func (p *Process) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group != nil {
		p.group.kill()
	}
}

// Done is closed once all the processes are gone, and their output has been written.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for Done. It may be called many times, and from any goroutine.
func (p *Process) Wait() Result {
	<-p.done
	return p.result
}

// Stop ends the program, unless it has ended already, and waits.
func (p *Process) Stop() Result {
	p.stop()
	return p.Wait()
}

// Signal sends a signal to the program's first process.
func (p *Process) Signal(signal os.Signal) error { return p.leader.Signal(signal) }

// Resident returns the memory that all the processes hold now, in bytes.
func (p *Process) Resident() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group == nil {
		return 0
	}
	return p.group.resident()
}
