package timing

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/solver/guard"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A process is a running build. It works only while it is asked to, and ends
// when its input does, so it cannot outlive this program for long.
type process struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	stderr   head
}

func start(ctx context.Context, command []string) (*process, error) {
	p := &process{cmd: gotool.Child(ctx, command[0], command[1:]...)}
	p.cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	p.cmd.Stderr = &p.stderr
	requests, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.requests, p.replies = requests, bufio.NewReader(replies)
	return p, p.cmd.Start()
}

// Run has the process time one slice.
func (p *process) Run(_ context.Context, slice worker.Slice) (worker.Result, error) {
	result, err := worker.Ask(slice, p.requests, p.replies)
	_, refused := errors.AsType[worker.Refusal](err)
	_, printed := errors.AsType[worker.Print](err)
	if err == nil || refused || printed {
		return result, err
	}
	p.kill()
	return result, errors.New(p.lastWords())
}

// lastWords says why a process has ended.
func (p *process) lastWords() string {
	said := string(p.stderr)
	switch {
	case strings.Contains(said, "\ngoroutine "): // the runtime has printed a stack
		return guard.Crashed(said)
	case said != "":
		return "the program failed: " + gotool.FirstComplaint(said)
	}
	return fmt.Sprintf("ended the program (%v): a rung must return its count", p.cmd.ProcessState)
}

// ExerciseProgram has a program count for about the given time, and then lets it end by itself, as one that takes a profile must.
func ExerciseProgram(ctx context.Context, name string, n int, length time.Duration, command ...string) error {
	p, err := start(ctx, command)
	if err != nil {
		return err
	}
	defer p.kill()
	if err := NewSubject(name, n, p).Exercise(ctx, length); err != nil {
		return err
	}
	p.requests.Close()
	return p.cmd.Wait()
}

// kill ends the process, if it has not ended.
func (p *process) kill() {
	p.cmd.Process.Kill()
	p.cmd.Wait()
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const limit = 16 << 10
	*h = append(*h, data[:min(len(data), limit-len(*h))]...)
	return len(data), nil
}

// Start starts programs that run worker.Serve, all on one CPU where the system allows it.
// Two CPUs can differ in speed for minutes, and each process would keep to its own.
func Start(ctx context.Context, commands ...[]string) (runners []worker.Runner, stop func(), err error) {
	var processes []*process
	stop = func() {
		for _, p := range processes {
			p.kill()
		}
	}
	release, _ := builds.HoldToOneCPU()
	defer release()
	for _, command := range commands {
		p, err := start(ctx, command)
		if err != nil {
			stop()
			return nil, nil, err
		}
		processes = append(processes, p)
		runners = append(runners, p)
	}
	return runners, stop, nil
}
