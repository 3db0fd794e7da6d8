package timing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

// unlearnedN is the least size whose branches are too many for a CPU to learn by heart.
const unlearnedN = 12

// A Request says which rungs to compare.
type Request struct {
	paired.Request
	N       int // 0 for a size that suits them
	Threads int // above 1, each contender without a cpu of its own counts whole boards on so many
	// Checkout is the root of the checkout to build the rungs in. If it is empty, the one around the
	// working directory serves. If there is none, the rungs in this program are timed.
	Checkout string
}

// Run compares the contenders that the user typed.
func (r Request) Run(ctx context.Context) (*Comparison, error) {
	contenders, err := builds.ParseAll(r.Contenders, fmt.Sprintf("nqueens compare %s %[1]s,pgo=on", catalogue.Standard.Name))
	if err != nil {
		return nil, exit.Usage(err)
	}
	return r.Compare(ctx, contenders)
}

// Compare compares contenders whose Subject is a rung. The first is the base.
func (r Request) Compare(ctx context.Context, contenders []builds.Contender) (*Comparison, error) {
	r.Budget = cmp.Or(r.Budget, paired.DefaultBudget)
	c := &Comparison{N: cmp.Or(r.N, chooseSize(contenders)), choseSize: r.N == 0, contenders: slices.Clone(contenders)}
	r.N = c.N
	if err := CheckSizes(r.N); err != nil {
		return nil, exit.Usage(err)
	}
	for i := range c.contenders {
		if err := r.check(c.contenders[i]); err != nil {
			return nil, exit.Usage(err)
		}
		c.contenders[i].CPU = cmp.Or(c.contenders[i].CPU, r.Threads, 1)
	}
	if err := checkMemory(r.N, c.mostThreads(), ownRungs(contenders, r.N)); err != nil {
		return nil, err
	}
	outcome, err := r.measure(ctx, c)
	if _, refused := errors.AsType[worker.Refusal](err); refused { // a build cannot count the board, or cannot run here
		return nil, exit.Usage(err)
	}
	if err != nil {
		return nil, err
	}
	c.judge(outcome, r.Terms)
	c.Samples = c.samples().Format()
	return c, nil
}

// check refuses what is known to fail, before another contender has spent long on the board.
func (r Request) check(c builds.Contender) error {
	if c.OwnTests {
		return fmt.Errorf("%s: tests=own is for benchpair, since a rung is timed without its tests", c.Name)
	}
	if rung, err := catalogue.Lookup(c.Subject); err == nil && c.Rev == "" && c.Tags == "" {
		return rung.Check(r.N)
	}
	return nil
}

// measure builds the contenders wherever it can. In this program, the rungs' functions
// lie where the linker happened to put them, which can be worth more than an idea.
func (r Request) measure(ctx context.Context, c *Comparison) (_ *Outcome, err error) {
	if r.Checkout == "" {
		r.Checkout, err = gotool.Checkout(ctx)
	}
	switch {
	case err == nil:
		return r.measureBuilds(ctx, c)
	case r.Layouts || slices.ContainsFunc(c.contenders, builds.Contender.HasSettings):
		return nil, exit.Usage(fmt.Errorf("compare with settings or --layouts %w", err))
	}
	var runners []worker.Runner
	for _, contender := range c.contenders {
		rung, err := catalogue.Lookup(contender.Subject)
		if err != nil {
			return nil, exit.Usage(err)
		}
		if contender.CPU > 1 {
			runners = append(runners, threaded(rung, contender.CPU))
		} else {
			runners = append(runners, Solver(rung.Solver))
		}
	}
	c.facts = builds.This(ctx)
	defer worker.HoldBallast()() // as every build does
	return r.trial(c, Fixed(runners...)).Measure(ctx)
}

// chooseSize returns a size that the slowest contender counts some dozens of
// times a second, unless that is small enough to be learned by heart.
func chooseSize(contenders []builds.Contender) int {
	var quick []int
	for _, rung := range ownRungs(contenders, 1) { // a rung that only another commit has gets no say
		quick = append(quick, rung.QuickN)
	}
	if len(quick) == 0 {
		return unlearnedN
	}
	return max(unlearnedN, slices.Min(quick)-2)
}

// ownRungs returns those of the contenders' rungs that this program has, and that count the board.
func ownRungs(contenders []builds.Contender, n int) (rungs []*catalogue.Rung) {
	for _, contender := range contenders {
		if rung, err := catalogue.Lookup(contender.Subject); err == nil && rung.Check(n) == nil {
			rungs = append(rungs, rung)
		}
	}
	return rungs
}

func (r Request) trial(c *Comparison, lineup Lineup) Trial {
	r.Note(fmt.Sprintf("Comparing at N=%d for about %s.", r.N, spell.FlagDuration(r.Budget)))
	return Trial{
		N: r.N, Names: c.names(), Lineup: lineup, Budget: r.Budget, Cores: c.mostThreads(),
		Overrun: func(expected time.Duration) {
			r.Note(fmt.Sprintf("An interval needs three rounds, which at this size take about %s. A smaller --size is quicker.",
				spell.FlagDuration(max(expected.Round(time.Second), time.Second))))
		},
		Progress: func(spent, expected time.Duration) {
			const steps = 1000
			r.Progress("compare", int(steps*spent.Seconds()/expected.Seconds()), steps)
		},
	}
}
