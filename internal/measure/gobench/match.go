package gobench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/child"
)

type method = paired.Method

const (
	// together runs the sides at once on one CPU, so that the system deals them turns of
	// a few milliseconds. Each has one thread, and is charged only for its own CPU time.
	together method = "together"
	// alternating runs them one after another in random order, each just as go test would.
	alternating method = "alternating"
)

const (
	// shortestSample is well above the cost of starting a process, and holds several of the system's turns.
	shortestSample = 20 * time.Millisecond
	mostRounds     = 2000
	// aloneEvery is the number of rounds to each further run for custom metrics.
	aloneEvery = 3
)

// A match times one benchmark of each contender. The first side is the base.
type match struct {
	pkg       string
	sides     []*side
	method    method
	benchtime time.Duration // of a long sample
	progress  func()

	layout      int // that of the round which is under way
	prepared    bool
	length      length
	longest     round   // the long round that agreed with the short ones
	longRounds  []round // those of the check for a late cost that are yet to be used
	taken       []round // so far, in the measurement that is under way
	rounds      []round // of the measurement
	measurement *paired.Measurement
	warnings    []paired.Warning
}

// A round has one sample of each side, each from a fresh process.
type round []Sample

// errRestart ends the rounds when a side has left, or the way of timing has changed.
var errRestart = errors.New("the match starts again")

// play measures for about the budget, from fresh samples. It leaves no measurement unless the base and another side stay in.
func (m *match) play(ctx context.Context, budget time.Duration) error {
	end := time.Now().Add(budget)
	if err := m.prepare(ctx); err != nil {
		return err
	}
	return m.restarting(func() error { return m.measure(ctx, max(time.Until(end), budget/3, 1)) })
}

// prepare learns what the sides cost, and whether they can share a CPU.
func (m *match) prepare(ctx context.Context) error {
	if m.prepared {
		return nil
	}
	m.prepared = true
	if err := m.restarting(func() error { return m.pilot(ctx) }); err != nil {
		return err
	}
	return m.restarting(func() error { return m.checkSharing(ctx) })
}

// restarting repeats a step until it has run to its end, or there is nothing left to compare.
func (m *match) restarting(step func() error) error {
	for len(m.sides) > 1 {
		if err := step(); !errors.Is(err, errRestart) {
			return err
		}
	}
	return nil
}

func (m *match) pilot(ctx context.Context) error {
	leadIn := false
	for _, s := range m.sides {
		if err := m.dropIfBroken(s, s.checkLeadIn(ctx)); err != nil {
			return err
		}
		leadIn = leadIn || s.needsLeadIn
	}
	for _, s := range m.sides {
		s.needsLeadIn = leadIn
		if err := m.dropIfBroken(s, s.pilot(ctx, shortestSample.Seconds(), m.benchtime)); err != nil {
			return err
		}
	}
	return nil
}

// leastSeconds is about what the rounds take under the smallest budget.
func (m *match) leastSeconds() float64 {
	seconds := m.sampleSeconds(0)
	if seconds >= m.benchtime.Seconds() {
		return paired.FewestRounds * m.roundSeconds(aimPast*m.benchtime.Seconds())
	}
	return float64(m.roundsBeforeCheck(0, seconds))*m.roundSeconds(seconds) + m.roundSeconds(aimPast*m.benchtime.Seconds())
}

func (m *match) measure(ctx context.Context, budget time.Duration) error {
	seconds := m.sampleSeconds(budget)
	trial := paired.Trial{Budget: budget, Rounds: mostRounds}
	if seconds >= m.benchtime.Seconds() {
		m.length = long
	}
	checkAt := -1
	if m.length == unchecked {
		checkAt = m.roundsBeforeCheck(budget, seconds)
		trial.Fewest = checkAt + 1
	}
	m.taken = nil
	trial.Round = func(ctx context.Context, index int, _ time.Time) (_ paired.Round, err error) {
		m.taken = m.taken[:index] // a round that was dropped comes again
		m.layout = index
		var r round
		switch {
		case index == checkAt:
			r, err = m.checkLength(ctx)
		case m.length == long:
			r, err = m.longRound(ctx)
		default:
			// With one length for all samples, each would end at the same point of the collector's cycle.
			r, err = m.round(ctx, m.chooseOps(seconds*(0.8+0.4*rand.Float64())))
		}
		if err == nil {
			err = m.takeCustomMetrics(ctx, r)
		}
		m.taken = append(m.taken, r)
		return r.costs(), err
	}
	measurement, err := trial.Measure(ctx)
	if err != nil {
		return err
	}
	measurement.Layouts, measurement.Longest = len(m.sides[0].layouts), m.longest.costs()
	m.dropFreakLayouts(measurement)
	if measurement.EvenRounds, err = m.evenRounds(ctx); err != nil {
		return err
	}
	m.measurement, m.rounds = measurement, m.taken
	return nil
}

// dropFreakLayouts leaves out the rounds of a layout in which two hot functions happen to collide in the CPU's tables. That can cost
// one side half its speed, and no number of rounds would average it out. A cost of the code itself does not keep to one layout.
func (m *match) dropFreakLayouts(measurement *paired.Measurement) {
	const layoutsForAFreak = 10
	for range measurement.Layouts / layoutsForAFreak {
		freak, found := freakLayout(m.taken, measurement.Layouts)
		if !found {
			return
		}
		for i := len(m.taken) - 1; i >= 0; i-- {
			if i%measurement.Layouts == freak {
				m.taken, measurement.Rounds = slices.Delete(m.taken, i, i+1), slices.Delete(measurement.Rounds, i, i+1)
			}
		}
		measurement.Layouts--
	}
}

// freakLayout finds a layout that has several rounds, whose ratios are all outliers on one side. An outlier is as Tukey defined it.
func freakLayout(rounds []round, layouts int) (layout int, found bool) {
	for side := 1; side < len(rounds[0]); side++ {
		ratios := stats.Sample{Xs: figureOf(rounds, logRatioOf(side))}
		low, high := ratios.Quantile(0.25)-1.5*ratios.IQR(), ratios.Quantile(0.75)+1.5*ratios.IQR()
		byLayout := make([][]float64, layouts)
		for i, ratio := range ratios.Xs {
			byLayout[i%layouts] = append(byLayout[i%layouts], ratio)
		}
		if layout = slices.IndexFunc(byLayout, func(own []float64) bool { return len(own) > 1 && allOutside(own, low, high) }); layout >= 0 {
			return layout, true
		}
	}
	return 0, false
}

// evenRounds takes some rounds in which all sides make the same operations, if those so far were
// mostly uneven and one side allocated more. What a set-up allocates then weighs the same on all.
func (m *match) evenRounds(ctx context.Context) (rounds []paired.Round, err error) {
	misleading := 0
	for _, r := range m.taken {
		if slices.ContainsFunc(r, func(s Sample) bool {
			return s.Ops != r[0].Ops && s.Metrics["allocs/op"] > r[0].Metrics["allocs/op"]+0.005
		}) {
			misleading++
		}
	}
	if misleading <= len(m.taken)/2 {
		return nil, nil
	}
	ops := slices.Repeat([]int{slices.Min(m.chooseOps(shortestSample.Seconds()))}, len(m.sides))
	for range min(len(m.taken), paired.UsualRounds) {
		r, err := m.runAlone(ctx, ops)
		if err != nil {
			return nil, err
		}
		rounds = append(rounds, r.costs())
	}
	return rounds, nil
}

// costs gives every round the same weight, since each process has its own luck however long it runs.
func (r round) costs() (costs paired.Round) {
	for _, sample := range r {
		costs = append(costs, paired.Cost{Ops: 1, Seconds: sample.perOp(), Allocs: sample.Metrics["allocs/op"], Bytes: sample.Metrics["B/op"]})
	}
	return costs
}

// sampleSeconds returns the length of a short sample. Only many processes average out the luck that each has with
// its memory, and only long samples hold what is rare. So a larger budget buys both.
func (m *match) sampleSeconds(budget time.Duration) float64 {
	seconds := max(shortestSample.Seconds(), 0.012*math.Sqrt(budget.Seconds()))
	affordable := budget.Seconds() / float64(paired.UsualRounds*len(m.sides))
	for _, s := range m.sides {
		seconds = max(seconds, 2*s.opCost, min(s.startUp/2, affordable))
		// Package testing collects garbage before a sample, so a sample misses up to one collection.
		if s.Sample.collectorShare() > 0.005 {
			seconds = max(seconds, 50*s.Sample.collectionCost())
		}
	}
	return seconds
}

// chooseOps returns the operations with which each side takes at least so many seconds.
func (m *match) chooseOps(seconds float64) []int {
	var costs []float64
	for _, s := range m.sides {
		costs = append(costs, s.opCost)
	}
	cheapest := slices.Min(costs)
	var ops []int
	for _, cost := range costs {
		// The cost of an operation can depend on b.N, so sides of about one speed get the same.
		if cost < 1.25*cheapest {
			cost = cheapest
		}
		// For any b.N but 1, package testing first calls the benchmark once more, which warms it up.
		fewest := 2.0
		if cost >= m.benchtime.Seconds() {
			fewest = 1
		}
		ops = append(ops, int(min(max(math.Ceil(seconds/cost), fewest), mostOps)))
	}
	return ops
}

// round takes one sample of each side, by the match's method.
func (m *match) round(ctx context.Context, ops []int) (r round, err error) {
	defer m.progress()
	if m.method == together {
		r, err = m.sharedRound(ctx, ops)
	} else {
		r, err = m.runAlone(ctx, ops)
	}
	for i, sample := range r {
		m.sides[i].learn(sample, m.method)
	}
	return r, err
}

func (m *match) runAlone(ctx context.Context, ops []int) (round, error) {
	r := make(round, len(m.sides))
	for _, i := range rand.Perm(len(m.sides)) {
		var err error
		r[i], err = m.sides[i].take(ctx, m.layout, ops[i])
		if err := m.dropIfBroken(m.sides[i], err); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// runTogether returns an error for each side.
func (m *match) runTogether(ctx context.Context, ops []int) (round, []error) {
	cpu := fmt.Sprint(child.CurrentCPU())
	r, errs := make(round, len(m.sides)), make([]error, len(m.sides))
	var all sync.WaitGroup
	for _, i := range rand.Perm(len(m.sides)) {
		all.Go(func() { r[i], errs[i] = m.sides[i].take(ctx, m.layout, ops[i], "share", cpu) })
	}
	all.Wait()
	return r, errs
}

// dropIfBroken takes out a side whose error is the benchmark's own, and then asks for a restart.
func (m *match) dropIfBroken(s *side, err error) error {
	problem, own := errors.AsType[*Problem](err)
	if !own {
		return err
	}
	m.warnings = append(m.warnings, problem.warning(s.label))
	m.measurement, m.longest, m.longRounds = nil, nil, nil
	if at := slices.Index(m.sides, s); at > 0 {
		m.sides = slices.Delete(m.sides, at, at+1)
	} else {
		m.sides = m.sides[:1] // without the base nothing can be compared
	}
	return errRestart
}

func (p *Problem) warning(label string) paired.Warning {
	if p.Cause == Skips || p.Cause == Untimed {
		return paired.Warning{Kind: paired.Unjudged, Name: label, Text: p.What}
	}
	return paired.Warning{Kind: paired.Broken, Name: label, Text: p.What}
}

// takeCustomMetrics replaces the custom metrics of a round on a shared CPU, which would double any that is a time.
// Now and then it runs the sides alone for them, and in the other rounds it leaves them out.
func (m *match) takeCustomMetrics(ctx context.Context, r round) (err error) {
	if m.method != together || !slices.ContainsFunc(r, func(s Sample) bool { return s.custom != nil }) {
		return nil
	}
	alone := make(round, len(r))
	if len(m.taken)%aloneEvery == 0 {
		if alone, err = m.runAlone(ctx, r.ops()); err != nil {
			return err
		}
	}
	for i, sample := range r {
		for _, unit := range sample.custom {
			if value, has := alone[i].Metrics[unit]; has {
				sample.Metrics[unit] = value
			} else if !slices.Contains(usualUnits, unit) {
				delete(sample.Metrics, unit)
			}
		}
	}
	return nil
}

func (r round) ops() (ops []int) {
	for _, sample := range r {
		ops = append(ops, sample.Ops)
	}
	return ops
}
