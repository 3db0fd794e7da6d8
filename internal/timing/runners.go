package timing

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/solver/guard"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// A Launcher says how to start a program that runs worker.Serve.
type Launcher struct {
	Args, Env []string
	Threads   int // 0 for one
}

// A process is a program that a Launcher has started. It works only while it is asked to.
type process struct {
	*child.Process
	cancel   context.CancelFunc
	requests *os.File
	replies  chan worker.Reply
	inbox    child.Inbox[worker.Reply]
	printed  child.Excerpt
}

// Start starts programs. Those with one thread all run on one CPU, where the system allows it.
// Two CPUs can differ in speed for minutes, and each process would keep to its own.
func Start(ctx context.Context, launchers ...Launcher) (runners []worker.Runner, stop func(), err error) {
	stop = func() {
		for _, runner := range runners {
			runner.(*process).stop()
		}
	}
	cpu := child.CurrentCPU()
	for _, launcher := range launchers {
		p, err := launcher.start(ctx, cpu)
		if err != nil {
			stop()
			return nil, nil, err
		}
		runners = append(runners, p)
	}
	return runners, stop, nil
}

func (launcher Launcher) start(ctx context.Context, cpu int) (*process, error) {
	input, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	p := &process{requests: requests, replies: make(chan worker.Reply, 1)}
	p.inbox.OnMessage = func(reply worker.Reply) {
		if len(p.printed.Bytes()) == 0 {
			p.replies <- reply
		}
	}
	// A print ends the process, but only after the time in which a crash would say all that it has to.
	ctx, p.cancel = context.WithCancel(ctx)
	stopSoon := sync.OnceFunc(func() { time.AfterFunc(time.Second, p.cancel) })
	p.inbox.OnPrint = func(text string) {
		p.printed.Write([]byte(text))
		stopSoon()
	}
	command := child.Command{Args: launcher.Args, Stdin: input, Stdout: &p.inbox, Stderr: &p.inbox}
	command.Env = append([]string{fmt.Sprint("GOMAXPROCS=", max(launcher.Threads, 1))}, launcher.Env...)
	if launcher.Threads <= 1 {
		command.CPUs = []int{cpu}
	}
	if p.Process, err = command.Start(ctx); err != nil {
		requests.Close()
		return nil, err
	}
	return p, nil
}

func (p *process) stop() {
	p.cancel()
	p.requests.Close()
	p.Stop()
}

// Run has the process time one slice.
func (p *process) Run(_ context.Context, slice worker.Slice) (worker.Result, error) {
	json.NewEncoder(p.requests).Encode(slice) // this fails only if the process has ended
	select {
	case reply := <-p.replies:
		if reply.Failure != "" {
			return reply.Result, errors.New(reply.Failure)
		}
		if reply.Refusal != "" {
			return reply.Result, reply.Refusal
		}
		return reply.Result, nil
	case <-p.Done():
		return worker.Result{}, &unit.Fault{N: slice.N, What: p.lastWords()}
	}
}

// lastWords says why a process has ended.
func (p *process) lastWords() string {
	p.inbox.Flush()
	said := string(p.printed.Bytes())
	switch {
	case strings.Contains(said, "\ngoroutine "): // the runtime has printed a stack
		return guard.Crashed(said)
	case p.Wait().Stopped:
		return fmt.Sprintf("printed %.60q: a solver that prints is not timed", gotool.FirstComplaint(said))
	case said != "":
		return "ended the program: " + gotool.FirstComplaint(said)
	}
	return fmt.Sprintf("ended the program (%v): a rung must return its count", p.Wait())
}

// keepBusy has the program count for about the given time, and then lets it end by itself, as one that takes a profile must.
func (launcher Launcher) keepBusy(ctx context.Context, name string, n int, length time.Duration) error {
	p, err := launcher.start(ctx, child.CurrentCPU())
	if err != nil {
		return err
	}
	defer p.stop()
	if err := NewSubject(name, n, p).KeepBusy(ctx, length); err != nil {
		return err
	}
	p.requests.Close()
	if !p.Wait().Success() {
		return &unit.Fault{Rung: name, N: n, What: p.lastWords()}
	}
	return nil
}

// Solver returns the runner of a solver in this process.
func Solver(solver *unit.Solver) worker.Runner {
	return &worker.Local{Split: func(n int) (worker.Plan, error) {
		plan, err := solver.Plan(n)
		newWorker := func() worker.CountUnit { return plan.NewWorker() }
		return worker.Plan{Scheme: string(plan.Scheme), Units: plan.Units, NewWorker: newWorker, Prepare: plan.Prepare}, err
	}}
}

// threaded returns the runner that counts whole boards with a rung, on so many threads.
func threaded(rung *catalogue.Rung, threads int) worker.Runner {
	return worker.Function(func(ctx context.Context, n int) (uint64, error) {
		plan, err := rung.Plan(n) // which catches a panic on any thread
		if err != nil {
			return 0, err
		}
		return counting.Summation{Plan: plan, Jobs: threads}.Count(ctx)
	})
}

// Rungs returns the benchmarks of the rungs that the keys name, in this process, with all set-up inside the timing.
func Rungs(keys []results.Key) ([]Benchmark, error) {
	var benchmarks []Benchmark
	bySize := map[int][]*catalogue.Rung{}
	for _, key := range keys {
		rung, err := catalogue.Lookup(key.Name)
		if err != nil {
			return nil, err
		}
		bySize[key.N] = append(bySize[key.N], rung)
		benchmarks = append(benchmarks, Benchmark{key, NewSubject(key.Name, key.N, Solver(rung.Solver))})
	}
	for n, rungs := range bySize {
		if err := checkMemory(n, 1, rungs); err != nil {
			return nil, err
		}
	}
	return benchmarks, nil
}

// checkMemory refuses a size at which the rungs, each on so many threads, do not fit in memory together.
func checkMemory(n, threads int, rungs []*catalogue.Rung) error {
	// Smaller boards need little. To plan one here would spare a rung a part of its first count.
	const smallN = 14
	if n <= smallN {
		return nil
	}
	if err := counting.CheckRoomToPlan(n); err != nil {
		return err
	}
	together := unit.Plan{N: n}
	for _, rung := range rungs {
		plan, err := rung.Plan(n)
		if err != nil {
			return err
		}
		together.SharedBytes += plan.SharedBytes + uint64(threads)*plan.WorkerBytes
	}
	_, err := counting.Workers(together, 1)
	return err
}
