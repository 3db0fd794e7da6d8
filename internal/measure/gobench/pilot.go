package gobench

import (
	"context"
	"fmt"
	"runtime"
	"time"
)

const (
	// mostOps is package testing's own limit on b.N.
	mostOps = 1e9
	// longOp is the time from which go test, too, runs a single operation.
	longOp = time.Second
)

// A side is one contender's benchmark in a match.
type side struct {
	Found
	contender  int
	label      string   // names it in a message
	layouts    []string // if there are any, each round runs another
	knownSetUp bool     // as in an Entry

	// What the pilot found. The times are in seconds, as on a quiet machine.
	startUp   float64 // of a process that runs next to no operations
	oneOff    float64 // the part of that which is inside the timer
	perOp     float64 // inside the timer; each round updates it
	stretch   float64 // an operation's whole time over that, above 1 if it stops the timer
	load      float64 // the pilot's time over a quiet machine's, above 1 on a busy machine
	unfit     string  // why it cannot share a CPU, if it cannot
	allocates bool
	custom    bool // it reports metrics of its own

	samples []Sample // one for each round
	alone   []Sample // of a benchmark with custom metrics: further runs that did not share a CPU
}

// pilot runs the benchmark alone, to learn what it costs and whether the method fits it.
func (s *side) pilot(ctx context.Context, goal time.Duration, method Method) error {
	if method == Alternating {
		return s.findCosts(ctx, goal, nil)
	}
	if err := s.findCosts(ctx, goal, oneThread); err != nil {
		return err
	}
	return s.checkThreads(ctx, goal)
}

var oneThread = []string{"GOMAXPROCS=1"}

// findCosts runs ever more operations, until they take the goal's time.
func (s *side) findCosts(ctx context.Context, goal time.Duration, env []string) error {
	run := func(ops int) (Sample, error) { return s.Run(ctx, Options{Ops: ops, Env: env, look: time.Millisecond}) }
	ops := 2 // a benchmark that uses b.N is called once more for any number but 1
	if s.Sample.timed() >= longOp {
		ops = 1
	}
	least, err := run(ops)
	if err != nil {
		return err
	}
	s.startUp = least.processCost.Seconds()
	s.stretch = 1
	if once := s.Sample.timedCost(); ops == 1 || once >= goal && least.timedCost() > once*3/2 {
		s.startUp = max(s.startUp-least.timedCost().Seconds(), 0)
		return s.learn(least)
	}

	// The noise of a long set-up must not pass for the time of the operations.
	timedGoal, wholeGoal := max(goal, least.timedCost()), 2*max(goal, least.cost())
	for growth := goal.Seconds() / least.cost().Seconds(); ; {
		ops = int(min(float64(ops)*min(max(growth, 2), 100), mostOps))
		sample, err := run(ops)
		if err != nil {
			return err
		}
		timed, whole := sample.timedCost()-least.timedCost(), sample.cost()-least.cost()
		if whole >= wholeGoal {
			s.stretch = max(whole.Seconds()/sample.timedCost().Seconds(), 1)
		} else if timed < timedGoal && ops < mostOps {
			const aimPast = 1.3
			growth = aimPast * min(timedGoal.Seconds()/max(timed, 1).Seconds(), wholeGoal.Seconds()/max(whole, 1).Seconds())
			continue
		} else if timed < timedGoal {
			return &Problem{Benchmark: s.Name, What: "takes no longer for more operations: it must loop on b.Loop() or up to b.N"}
		}
		s.oneOff = least.timedCost().Seconds() - 2*max(timed, 0).Seconds()/float64(ops-2)
		return s.learn(sample)
	}
}

// checkThreads runs the benchmark with threads to spare, to see whether it uses them.
// The collector rests, or its threads would make any benchmark look parallel.
func (s *side) checkThreads(ctx context.Context, goal time.Duration) error {
	threads := runtime.GOMAXPROCS(0)
	if threads == 1 || s.unfit != "" { // with one CPU, nothing is parallel under go test either
		return nil
	}
	sample, err := s.Run(ctx, Options{
		Ops:  int(min(2*goal.Seconds()/s.perOp, mostOps)),
		Env:  []string{"GOGC=off", "GOMEMLIMIT=512MiB", fmt.Sprint("GOMAXPROCS=", max(threads, 8))},
		look: time.Millisecond,
	})
	if err == nil && sample.isParallel() {
		s.unfit = "runs on several threads"
	}
	return err
}

// learn takes from a sample that ran alone what kind of benchmark this is.
func (s *side) learn(sample Sample) error {
	if sample.Metrics["ns/op"] == 0 {
		return &Problem{Benchmark: s.Name, What: noTime}
	}
	s.perOp = sample.timedCost().Seconds() / float64(sample.Ops)
	s.load = sample.wall.Seconds() / sample.cost().Seconds()
	s.allocates = sample.Metrics["B/op"] > 0
	s.custom = len(sample.customUnits()) > 0
	switch {
	case waits([]Sample{sample}, 0.2):
		s.unfit = sleeps
	case s.stretch > 4:
		s.unfit = "leaves most of its time outside the timer"
	}
	return nil
}

const (
	sleeps = "sleeps or blocks"
	noTime = "reports no ns/op, so it has no time to compare"
)

// setUpWarning returns a sentence if work that is done only once weighs on the time of an operation.
func (s *side) setUpWarning() string {
	share := s.oneOff / (s.perOp * float64(s.samples[len(s.samples)-1].Ops))
	if s.knownSetUp || share < 0.03 || s.oneOff < time.Millisecond.Seconds() {
		return ""
	}
	return fmt.Sprintf("%s has its timer on during work that it does only once, which weighs on the time of an operation. "+
		"Do that work before b.ResetTimer, or give compare a longer --budget.", s.label)
}
