package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/internal/unit"
	"github.com/nqueens/nqueens/variants"
)

// DefaultInterval is the time between saves.
const DefaultInterval = 5 * time.Second

// A Request says what to count.
type Request struct {
	N       int
	Variant string // empty for the best that suits
	Shard   run.Shard
	Path    string // of the checkpoint; empty for none
}

// A Count is a request that is ready to run, or to go on.
type Count struct {
	State   // how far it has got
	Variant string
	plan    unit.Plan
	file    *file // nil if there is nothing to save
}

// Open checks a request, and locks and reads its checkpoint. It changes no checkpoint. Close the result.
func Open(r Request) (*Count, error) {
	if r.Path == "" {
		return r.begin(nil)
	}
	// A file that is finished or refused needs no lock, and so no right to write.
	if c, err := r.resume(); err != nil || c != nil && c.Finished() {
		return c, err
	}
	locked, err := lockFile(r.Path)
	if err != nil {
		return nil, err
	}
	c, err := r.resume() // again: the last holder may have saved since
	if c == nil && err == nil {
		c, err = r.begin(nil)
	}
	if err != nil {
		locked.close()
		return nil, err
	}
	c.file = locked
	return c, nil
}

// resume returns the count that the checkpoint holds, or nil if there is no such file.
func (r Request) resume() (*Count, error) {
	saved, err := Read(r.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case saved.N != r.N:
		return nil, fmt.Errorf("%s is a count of N=%d, not N=%d: use another file", r.Path, saved.N, r.N)
	case saved.Shard != r.Shard:
		return nil, fmt.Errorf("%s holds %s, not %s: use another file, or the same --shard", r.Path, describe(saved.Shard), describe(r.Shard))
	}
	return r.begin(&saved)
}

func describe(s run.Shard) string {
	if s == run.Whole {
		return "a whole count"
	}
	return "shard " + s.String()
}

// begin plans the count, from a saved state if there is one.
func (r Request) begin(saved *State) (*Count, error) {
	solver, err := r.solver(saved)
	if err != nil {
		return nil, err
	}
	whole, err := solver.Plan(r.N)
	if err != nil {
		return nil, err
	}
	c := &Count{Variant: solver.Name, plan: r.Shard.Plan(whole)}
	c.State = State{N: r.N, Scheme: solver.Scheme, Shard: r.Shard, Units: c.plan.Units}
	if saved != nil {
		if saved.Units != c.Units {
			return nil, fmt.Errorf("%s %w", r.Path, errDamaged)
		}
		c.State = *saved
	}
	return c, nil
}

// solver chooses the rung. Work that is stored or shared must split the same
// way on every machine, so its scheme never depends on the CPU.
func (r Request) solver(saved *State) (*unit.Solver, error) {
	if r.Variant != "" {
		if _, err := variants.Lookup(r.Variant); err != nil {
			return nil, err
		}
		solver := unit.Registered(r.Variant)
		if saved != nil && saved.Scheme != solver.Scheme {
			return nil, fmt.Errorf("%s has the units of scheme %q, and variant %s those of %q: leave out --variant", r.Path, saved.Scheme, r.Variant, solver.Scheme)
		}
		return solver, nil
	}
	if r.Path == "" && r.Shard == run.Whole {
		return unit.Registered(variants.Fastest(r.N).Name), nil
	}
	scheme := unit.ColumnSets
	if saved != nil {
		scheme = saved.Scheme
	}
	for _, v := range slices.Backward(variants.All()) {
		if solver := unit.Registered(v.Name); solver.Scheme == scheme && solver.Check(r.N) == nil {
			return solver, nil
		}
	}
	return nil, fmt.Errorf("%s has the units of scheme %q, which this nqueens does not know: use a newer release", r.Path, scheme)
}

// Close releases the checkpoint.
func (c *Count) Close() {
	if c.file != nil {
		c.file.close()
	}
}

// Run counts to the end. With a checkpoint it saves first, then at every
// interval, and last whatever stopped it; if it returns ctx's error, that save
// succeeded. progress, if set, is called a few times a second.
func (c *Count) Run(ctx context.Context, jobs int, interval time.Duration, progress func(done, total int)) error {
	if c.file == nil && progress == nil && !c.Finished() {
		sum, err := run.Run{Plan: c.plan, Jobs: jobs}.Count(ctx)
		if err == nil {
			c.Tally = run.Tally{Next: c.Units, Sum: sum}
		}
		return err
	}
	savedDone, savedAt := -1, time.Time{}
	save := func() error {
		if c.file == nil || c.Done() == savedDone {
			return nil
		}
		savedDone, savedAt = c.Done(), time.Now()
		return c.file.save(c.State)
	}
	if err := save(); err != nil { // better to hear of a full disk now than after hours
		return err
	}
	var err error
	c.Tally, err = run.Run{Plan: c.plan, Jobs: jobs, From: c.Tally, Every: min(interval, run.ReportInterval), Report: func(t run.Tally) error {
		if c.Tally = t; progress != nil {
			progress(t.Done(), c.Units)
		}
		if time.Since(savedAt) < interval {
			return nil
		}
		return save()
	}}.Do(ctx)
	if err != nil && ctx.Err() == nil {
		return err // a save failed
	}
	return cmp.Or(save(), err)
}
