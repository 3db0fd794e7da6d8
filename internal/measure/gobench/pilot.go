package gobench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// mostOps and mostGrowth are package testing's limits on b.N, and on each step towards it.
	mostOps    = 1e9
	mostGrowth = 100
	// emptyLoop is more seconds than a step of an empty loop takes, and fewer than almost any work.
	emptyLoop = 0.9e-9
)

// A side is one contender's benchmark in a match.
type side struct {
	Found
	contender int
	label     string   // names it in a message
	layouts   []string // programs that the rounds go through in turn; none for Program alone
	// run is Benchmark.Run, unless a test makes up the samples.
	run func(Benchmark, context.Context, Options) (Sample, error)

	needsLeadIn bool

	// These are in seconds, from the latest sample.
	opCost  float64 // with any time in which the operation stops the timer
	startUp float64 // the rest of a process's time
}

func newSide(f Found, contender int, label string) *side {
	return &side{Found: f, contender: contender, label: label, run: Benchmark.Run}
}

// take runs one sample. The orders are for the hook.
func (s *side) take(ctx context.Context, layout, ops int, orders ...string) (Sample, error) {
	b := s.Benchmark
	if len(s.layouts) > 0 {
		b.Program = s.layouts[layout%len(s.layouts)]
	}
	if b.Patience > 0 { // a long sample is no hang
		b.Patience += time.Duration(10 * (s.startUp + s.opCost*float64(ops)) * float64(time.Second))
	}
	var options Options
	if s.needsLeadIn {
		options = s.leadIn
	}
	options.Ops, options.orders = ops, slices.Concat(options.orders, orders, []string{"expect", fmt.Sprint(s.opCost * 1e9)})
	sample, err := s.run(b, ctx, options)
	problem, failed := errors.AsType[*Problem](err)
	switch nanoseconds := sample.Metrics["ns/op"]; {
	case failed && problem.Cause == Hangs && ops > 1:
		problem.What += fmt.Sprintf(" for b.N=%d, though it ended for less, so its cost may grow with b.N", ops)
	case err == nil && !(nanoseconds > 0 && nanoseconds < math.Inf(1)):
		err = &Problem{s.Name, "reports no ns/op, so it has no time to compare", Untimed}
	case err == nil && ops == mostOps && sample.seen.Timed.Seconds() < mostOps*emptyLoop/50:
		err = &Problem{s.Name, "takes no longer for more operations: it must loop on b.Loop() or up to b.N", Untimed}
	}
	return sample, err
}

// learn takes from a sample what the next will cost.
func (s *side) learn(sample Sample, method method) {
	spent, whole := sample.seen.Wall, sample.process.Elapsed
	if method == together {
		spent, whole = sample.seen.CPU, sample.process.CPU
	}
	s.opCost = max(spent, 1).Seconds() / float64(sample.Ops)
	s.startUp = max(whole-spent, 0).Seconds()
}

// checkLeadIn finds a benchmark that uses what an earlier one has left behind. By itself it fails, or has much less to do.
func (s *side) checkLeadIn(ctx context.Context) error {
	const slack, longest = 3e-6, 1.0 // in seconds: a first operation is noisy, and a long one is too dear to repeat
	if s.chain == nil || s.Sample.busySeconds() > longest {
		return nil
	}
	alone, err := s.take(ctx, 0, 1)
	_, fails := errors.AsType[*Problem](err)
	if err != nil && !fails {
		return err
	}
	differs := func(after Sample) bool { return fails || after.busySeconds() > 3*alone.busySeconds()+slack }
	// A moment's noise can make the difference too, so it must come again.
	s.needsLeadIn = differs(s.Sample)
	for try := 0; try < 2 && s.needsLeadIn; try++ {
		after, err := s.take(ctx, 0, 1)
		if err != nil {
			return err
		}
		s.needsLeadIn = differs(after)
	}
	return nil
}

// pilot runs ever more operations, alone and as go test would, until they take the goal's
// seconds. It leaves the last run in s.Sample.
func (s *side) pilot(ctx context.Context, goal float64, benchtime time.Duration) error {
	s.learn(s.Sample, alternating)
	// One slow operation may hold the first use of something, so try at least two.
	for s.Sample.Ops < mostOps && s.opCost*float64(s.Sample.Ops) < goal || s.Sample.Ops == 1 && s.opCost < benchtime.Seconds() {
		before := s.Sample
		ops := min(max(aimPast*goal/s.opCost, 2*float64(before.Ops)), mostGrowth*float64(before.Ops), mostOps)
		sample, err := s.take(ctx, 0, int(ops))
		if err != nil {
			return err
		}
		s.Sample = sample
		s.learn(sample, alternating)
		if err := s.checkGrowth(ctx, before, sample); err != nil {
			return err
		}
	}
	return nil
}

// Pilot runs ever more operations until their Span reaches the goal, and returns that run.
func (f Found) Pilot(ctx context.Context, goal time.Duration) (Sample, error) {
	s := newSide(f, 0, f.Name)
	err := s.pilot(ctx, goal.Seconds(), DefaultBenchtime)
	return s.Sample, err
}

// checkGrowth finds a benchmark that takes b.N for the size of its input. A cost that comes in
// rare lumps also makes an operation seem dearer for a larger b.N, but not at every step.
func (s *side) checkGrowth(ctx context.Context, before, after Sample) error {
	growth := func(a, b Sample) float64 { return b.busySeconds() / a.busySeconds() }
	if after.seen.Timed < shortestSample || growth(before, after) < max(math.Sqrt(float64(after.Ops/before.Ops)), 2) {
		return nil
	}
	twice, err := s.take(ctx, 0, int(min(2*float64(after.Ops), mostOps)))
	if err != nil || growth(after, twice) < 1.6 {
		return err
	}
	return &Problem{s.Name, "has no fixed time for an operation, because its cost grows with b.N: b.N must count the operations, and not size their input", Untimed}
}
