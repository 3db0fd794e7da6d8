// Package compare runs nqueens compare: it finds or builds the contenders,
// has them measured, and says what was found.
package compare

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
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

const (
	// maxContenders bounds the processes, and the time that each turn takes.
	maxContenders = 32
	// unlearnedN is the least size whose branches are too many for a CPU to learn by heart.
	unlearnedN = 12
)

// A Request says what to compare. With Layouts it builds the contenders, even if none has settings.
type Request struct {
	paired.Request
	N       int // 0 for a size that suits them
	Threads int // above 1, each contender counts whole boards on so many
}

// A Comparison is what was found on one board.
type Comparison struct {
	paired.Comparison
	N     int
	Names []string // of the contenders, the base first

	outcome   *timing.Outcome
	threads   int
	compiler  string // of the contenders, if they were built
	choseSize bool
	built     bool
	settings  []builds.Fact
}

// Run compares the contenders.
func (r Request) Run(ctx context.Context) (*Comparison, error) {
	contenders, err := r.parse()
	if err != nil {
		return nil, exit.Usage(err)
	}
	r.Budget = cmp.Or(r.Budget, paired.DefaultBudget)
	c := &Comparison{N: r.N, choseSize: r.N == 0, threads: max(r.Threads, 1)}
	if c.choseSize {
		c.N = chooseSize(contenders)
	}
	for _, contender := range contenders {
		c.Names = append(c.Names, contender.Name)
	}

	var lineup timing.Lineup
	c.built = r.Layouts || slices.ContainsFunc(contenders, builds.Contender.HasSettings)
	if c.built && c.threads > 1 {
		return nil, exit.Usage(errors.New("--jobs does not go with build settings or --layouts: leave one out"))
	}
	if err := timing.CheckMemory(c.N, c.threads, ownRungs(contenders, c.N)); err != nil {
		return nil, err
	}
	if c.built {
		folder, err := openCheckout(ctx)
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		all, err := r.build(ctx, folder, contenders, c.N)
		if err != nil {
			return nil, blameRefusal(err)
		}
		lineup, c.settings = layoutLineup(all), buildSettings(ctx, folder, all, c.Names)
		c.compiler = all[0].GoVersion()
	} else {
		lineup, err = ownLineup(contenders, c.N, c.threads)
		if err != nil {
			return nil, exit.Usage(err)
		}
		defer worker.HoldBallast()() // as every build does
		c.settings = builds.This(ctx)
		if stale := builds.StaleWarning(ctx); stale != "" {
			c.Warnings = append(c.Warnings, paired.Warning{Text: stale})
		}
	}

	outcome, err := r.trial(c, lineup).Measure(ctx)
	if err != nil {
		return nil, blameRefusal(err)
	}
	c.judge(outcome, r.Terms)
	c.Samples = c.samples().Format()
	return c, nil
}

func (r Request) parse() ([]builds.Contender, error) {
	if len(r.Contenders) < 2 || len(r.Contenders) > maxContenders {
		return nil, fmt.Errorf("compare takes a base and 1 to %d other contenders, as in: nqueens compare %s %[2]s,pgo=on",
			maxContenders-1, catalogue.Standard.Name)
	}
	var contenders []builds.Contender
	for _, text := range r.Contenders {
		contender, err := builds.Parse(text)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, contender)
	}
	if r.N == 0 {
		return contenders, nil
	}
	return contenders, timing.CheckSizes(r.N)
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

// ownLineup returns the rungs as they are in this program.
func ownLineup(contenders []builds.Contender, n, threads int) (timing.Lineup, error) {
	var runners []worker.Runner
	for _, contender := range contenders {
		rung, err := catalogue.Lookup(contender.Subject)
		if err != nil {
			return nil, err
		}
		if err := rung.Check(n); err != nil {
			return nil, err
		}
		runner := timing.Solver(rung.Solver)
		if threads > 1 {
			runner = timing.Threaded(rung, threads)
		}
		runners = append(runners, runner)
	}
	return timing.Fixed(runners...), nil
}

// blameRefusal marks the error of a build that cannot count the board, or cannot run here.
func blameRefusal(err error) error {
	if _, refused := errors.AsType[worker.Refusal](err); refused {
		return exit.Usage(err)
	}
	return err
}

func (r Request) trial(c *Comparison, lineup timing.Lineup) timing.Trial {
	r.Note(fmt.Sprintf("Comparing at N=%d for about %s.", c.N, spell.FlagDuration(r.Budget)))
	return timing.Trial{
		N: c.N, Names: c.Names, Lineup: lineup, Budget: r.Budget, Cores: c.threads,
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
