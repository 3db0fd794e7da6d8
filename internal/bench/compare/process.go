package compare

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/worker"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A process is a running build. It works only while it is asked to, and ends
// when its input does, so it cannot outlive this program for long.
type process struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	stderr   head
}

func start(ctx context.Context, program string, args ...string) (*process, error) {
	p := &process{cmd: gotool.Child(ctx, program, args...)}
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
	if _, refused := errors.AsType[worker.Refusal](err); refused || err == nil {
		return result, err
	}
	p.kill()
	return result, errors.New("the program failed: " + cmp.Or(gotool.FirstComplaint(string(p.stderr)), err.Error()))
}

// finish lets the process end by itself.
func (p *process) finish() error {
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
	const limit = 400
	*h = append(*h, data[:min(len(data), limit-len(*h))]...)
	return len(data), nil
}

// Start starts the given programs, all on one CPU where the system allows it.
// Two CPUs can differ in speed for minutes, and each process would keep to its own.
func Start(ctx context.Context, programs ...string) (runners []worker.Runner, stop func(), err error) {
	var processes []*process
	stop = func() {
		for _, p := range processes {
			p.kill()
		}
	}
	release, _ := builds.HoldToOneCPU()
	defer release()
	for _, program := range programs {
		p, err := start(ctx, program)
		if err != nil {
			stop()
			return nil, nil, err
		}
		processes = append(processes, p)
		runners = append(runners, p)
	}
	return runners, stop, nil
}
