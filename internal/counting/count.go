package counting

import (
	"cmp"
	"context"
	"math/big"
	"time"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// DefaultSaveInterval is the time between two saves.
const DefaultSaveInterval = 5 * time.Second

// Options change how a count runs, never its result.
type Options struct {
	Jobs      int           // the most threads; fewer run if the machine has fewer cores or too little memory
	SaveEvery time.Duration // 0 for DefaultSaveInterval
	// Progress, if set, is called a few times a second, on the goroutine that called Run.
	Progress func(done, total int)
	// ShortOfMemory, if set, is told the number of threads if memory is what bounds it.
	ShortOfMemory func(threads int)
}

// Run counts to the end. With a store it saves first, then at every interval,
// and last whatever stopped it; if it returns ctx's error, that save succeeded.
func (c *Count) Run(ctx context.Context, options Options) error {
	workers, err := c.workers(options)
	if err != nil {
		return err
	}
	work := Summation{Plan: c.plan, Jobs: workers, From: c.Tally}
	if c.Store == nil && options.Progress == nil && c.N <= unit.MaxN {
		sum, err := work.Count(ctx)
		if err == nil {
			c.Tally = Tally{Next: c.Units, Sum: new(big.Int).SetUint64(sum)}
		}
		return err
	}

	savedDone, savedAt := -1, time.Now()
	save := func() error {
		if c.Store == nil || c.Done() == savedDone {
			return nil
		}
		savedDone, savedAt = c.Done(), time.Now()
		return c.Store(c.State)
	}
	// It is better to hear of a full disk now than after hours.
	if err := save(); err != nil {
		return err
	}
	interval := cmp.Or(options.SaveEvery, DefaultSaveInterval)
	work.Every = min(interval, ReportInterval)
	work.Report = func(t Tally) error {
		c.Tally = t
		if options.Progress != nil {
			options.Progress(t.Done(), c.Units)
		}
		if time.Since(savedAt) < interval {
			return nil
		}
		return save()
	}
	c.Tally, err = work.Do(ctx)
	if err != nil && ctx.Err() == nil {
		return err // a save or a unit failed
	}
	return cmp.Or(save(), err)
}

func (c *Count) workers(options Options) (int, error) {
	if c.Finished() {
		return 0, nil
	}
	wanted := min(options.Jobs, DefaultJobs(), c.Units-c.Done())
	workers, err := Workers(c.plan, wanted)
	if err == nil && workers < wanted && options.ShortOfMemory != nil {
		options.ShortOfMemory(workers)
	}
	return workers, err
}
