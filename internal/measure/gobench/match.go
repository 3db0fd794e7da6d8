package gobench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// A Method is how the sides of a match meet the same machine.
type Method string

// The methods.
const (
	// Together runs the sides at once on one CPU, so that the system deals them
	// turns of a few milliseconds. Each is charged only for the CPU time that it got.
	Together Method = "together"
	// Alternating runs them one after another in random order, as go test would run them.
	Alternating Method = "alternating"
)

const (
	// shortestSample keeps a sample well above the cost of starting and stopping its timer.
	shortestSample = 10 * time.Millisecond
	// shortestMatch is the least time for rounds, however small the share of the budget.
	shortestMatch = 250 * time.Millisecond
	// slowestPace keeps one stalled round from making the next too short.
	slowestPace = 10
	// aloneEvery is the number of rounds to each run for custom metrics.
	aloneEvery = 3
)

// A match times one benchmark of each contender. The first side is the base.
//
// In a round each side gives one sample, from a fresh process.
type match struct {
	sides    []*side
	method   Method
	progress func()

	budget      time.Duration // for the rounds
	pace        float64       // the last round's time over what it would take on a quiet machine
	measurement *paired.Measurement
	broken      []*side // those that left with a Problem
	warnings    []string
}

// errRestart ends the rounds when a side has left or the method has changed.
var errRestart = errors.New("the match starts again")

// canShareCPU reports whether the system allows the method Together.
func canShareCPU() bool {
	release, held := builds.HoldToOneCPU()
	defer release()
	return held && busyThreads(os.Getpid()) != nil
}

// play measures for about the budget. It leaves no measurement unless the base and another side stay in.
func (m *match) play(ctx context.Context, budget time.Duration) error {
	end := time.Now().Add(budget)
	goal := min(max(budget/200, shortestSample), 3*shortestSample)
	for _, s := range m.sides {
		if err := s.keepProblem(s.pilot(ctx, goal, m.method)); err != nil {
			return err
		}
		m.progress()
	}
	for m.dropBroken() {
		if at := slices.IndexFunc(m.sides, func(s *side) bool { return s.unfit != "" }); at >= 0 && m.method == Together {
			m.method = Alternating
			m.warnings = append(m.warnings, fmt.Sprintf("%s %s, so the contenders alternated, which is less precise.", m.sides[at].label, m.sides[at].unfit))
		}
		m.budget = max(time.Until(end), budget/2, shortestMatch)
		trial := paired.Trial{Budget: m.budget, Rounds: cmp.Or(len(m.sides[0].layouts), rounds(m.budget)), Round: m.round}
		m.pace = min(m.sides[0].load, slowestPace)
		for _, s := range m.sides {
			s.samples, s.alone = nil, nil
		}
		measurement, err := trial.Measure(ctx)
		if err == nil {
			m.keep(measurement)
		}
		if !errors.Is(err, errRestart) {
			return err
		}
	}
	return nil
}

// keep ends the match with a measurement, and the doubts about it.
func (m *match) keep(measurement *paired.Measurement) {
	m.measurement = measurement
	m.warnings = append(m.warnings, paired.Sentences(measurement.Warnings())...)
	for _, s := range m.sides {
		if warning := s.setUpWarning(); warning != "" {
			m.warnings = append(m.warnings, warning)
		}
	}
}

// rounds is how many rounds a budget is divided into: 30 for ten seconds. Each process has its
// own luck with memory, which only many processes average out. But only long samples hold what is
// rare, and outweigh the unequal turns at their two ends. So a larger budget buys both.
func rounds(budget time.Duration) int { return int(math.Sqrt(90 * budget.Seconds())) }

// keepProblem keeps an error that is the benchmark's own, and returns any other.
func (s *side) keepProblem(err error) error {
	if problem, own := errors.AsType[*Problem](err); own {
		s.Problem = problem
		return nil
	}
	return err
}

// dropBroken takes out the sides that have a problem, and reports whether there is still something to compare.
func (m *match) dropBroken() bool {
	base := m.sides[0]
	var sound []*side
	for _, s := range m.sides {
		if s.Problem == nil {
			sound = append(sound, s)
		} else {
			m.broken = append(m.broken, s)
		}
	}
	m.sides = sound
	return base.Problem == nil && len(sound) > 1
}

// round takes one sample of each side, and aims to finish at end.
func (m *match) round(ctx context.Context, index int, end time.Time) (paired.Round, error) {
	defer m.progress()
	for _, s := range m.sides {
		if len(s.layouts) > 0 {
			s.Program = s.layouts[index]
		}
		s.samples = append(s.samples[:index], Sample{}) // a round that was dropped comes again
	}
	start := time.Now()
	ops := m.chooseOps(end.Sub(start))
	run := m.runAlternating
	if m.method == Together {
		run = m.runTogether
	}
	if err := run(ctx, index, ops); err != nil {
		return nil, err
	}

	var round paired.Round
	var quiet float64
	for _, s := range m.sides {
		if m.method == Together && waits(s.samples, 0.01) { // CPU time would leave that out
			s.unfit = sleeps
		}
		if s.Problem != nil || m.method == Together && s.unfit != "" {
			return nil, errRestart
		}
		metrics := s.samples[index].Metrics
		s.perOp = metrics["ns/op"] / 1e9
		quiet += s.startUp + s.perOp*s.stretch*float64(s.samples[index].Ops)
		round = append(round, paired.Cost{Ops: 1, Seconds: s.perOp, Allocs: metrics["allocs/op"], Bytes: metrics["B/op"]})
	}
	m.pace = min(max(time.Since(start).Seconds()/quiet, 0.5), slowestPace)
	return round, m.takeCustomMetrics(ctx, index, ops)
}

// chooseOps gives each side the operations that fill its part of a round.
func (m *match) chooseOps(round time.Duration) []int {
	sides := float64(len(m.sides))
	seconds := round.Seconds() / m.pace / sides
	var costs []float64
	for _, s := range m.sides {
		seconds -= s.startUp / sides
		costs = append(costs, s.perOp*s.stretch)
	}
	for _, s := range m.sides {
		seconds = max(seconds, s.leastSample(m.budget.Seconds()/paired.UsualRounds/m.pace/sides))
	}
	// With one length for all samples, each would end at the same point of the collector's cycle.
	seconds *= 0.8 + 0.4*rand.Float64()

	cheapest, dearest := slices.Min(costs), slices.Max(costs)
	var ops []int
	for _, cost := range costs {
		// The cost of an operation can depend on b.N, so sides of about one speed get the same.
		if dearest < 2*cheapest {
			cost = (cheapest + dearest) / 2
		}
		ops = append(ops, int(min(max(seconds/cost, 1), mostOps)))
	}
	return ops
}

// leastSample returns the seconds below which fewer rounds are better than shorter samples.
func (s *side) leastSample(affordable float64) float64 {
	least := max(shortestSample.Seconds(), s.startUp/2, min(10*s.oneOff, longOp.Seconds()))
	if !s.allocates {
		return least
	}
	// Package testing collects garbage before a sample, outside the timer, so a sample
	// misses up to one collection. That costs less than the start-up, which built the heap.
	return max(least, min(10*s.startUp, affordable))
}

func (m *match) runAlternating(ctx context.Context, index int, ops []int) error {
	for _, i := range rand.Perm(len(m.sides)) {
		if err := m.sides[i].take(ctx, &m.sides[i].samples[index], Options{Ops: ops[i]}); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) runTogether(ctx context.Context, index int, ops []int) error {
	// Threads that spin must not keep this process from reading a result when it comes.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(len(m.sides) + 2))
	cpu := builds.CurrentCPU()
	var running atomic.Int32
	running.Store(int32(len(m.sides)))
	errs := make([]error, len(m.sides))
	var all sync.WaitGroup
	for _, i := range rand.Perm(len(m.sides)) {
		all.Go(func() {
			release, _ := builds.HoldToCPU(cpu)
			defer release()
			s := m.sides[i]
			errs[i] = s.take(ctx, &s.samples[index], Options{Ops: ops[i], Env: oneThread, look: 5 * time.Millisecond})
			// Go on taking this side's turns, so that the others' share of the CPU stays the same to their end.
			running.Add(-1)
			for running.Load() > 0 && s.Problem == nil {
			}
		})
	}
	all.Wait()
	for i, s := range m.sides {
		switch {
		case errs[i] != nil:
			return errs[i]
		case s.Problem != nil:
			s.Problem.What += " (it had run alone; if it cannot share one CPU, a port or a file, give --alternate)"
		default:
			s.samples[index].inCPUTime()
		}
	}
	return nil
}

// take runs one sample of a round.
func (s *side) take(ctx context.Context, into *Sample, options Options) (err error) {
	b := s.Benchmark
	if b.Patience > 0 { // a long sample is no hang
		b.Patience += time.Duration(10 * (s.startUp + s.perOp*s.stretch*float64(options.Ops)) * float64(time.Second))
	}
	*into, err = b.Run(ctx, options)
	if err == nil && into.Metrics["ns/op"] == 0 {
		err = &Problem{Benchmark: s.Name, What: noTime}
	}
	return s.keepProblem(err)
}

// takeCustomMetrics runs sides alone now and then. A custom metric may be a time, which sharing a CPU would double.
func (m *match) takeCustomMetrics(ctx context.Context, index int, ops []int) error {
	for i, s := range m.sides {
		if !s.custom || m.method == Alternating || index%aloneEvery != 0 {
			continue
		}
		s.alone = append(s.alone[:index/aloneEvery], Sample{})
		if err := s.take(ctx, &s.alone[index/aloneEvery], Options{Ops: ops[i], Env: oneThread}); err != nil {
			return err
		}
		if s.Problem != nil {
			return errRestart
		}
	}
	return nil
}
