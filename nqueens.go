// Package nqueens counts and lists the ways to place n queens on an n×n board
// so that none attacks another.
//
// The solvers behind it form a ladder, from a textbook recursion upwards.
// Package variants describes them, and package verify checks them and yours.
package nqueens

//go:generate go run ./gen

import (
	"context"
	"iter"
	"math/big"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// MaxN is the last board size whose count fits a uint64. Only CountBig takes a larger one.
const MaxN = unit.MaxN

// An Option changes how a count is made, never its result.
type Option func(*settings)

type settings struct {
	variant  string
	jobs     int
	progress func(Progress)
}

// WithVariant counts with the named rung, not the fastest one available.
func WithVariant(name string) Option { return func(s *settings) { s.variant = name } }

// WithJobs counts on the given number of threads, not on every core.
func WithJobs(jobs int) Option { return func(s *settings) { s.jobs = jobs } }

// Progress is how far a count has got, in units of work.
type Progress struct{ Done, Total int }

// WithProgress calls report a few times a second while a count runs, and once
// when it is complete. The calls come from the goroutine that called Count.
func WithProgress(report func(Progress)) Option { return func(s *settings) { s.progress = report } }

// Count returns the number of solutions for a board of size n, from 1 to MaxN.
// If ctx ends first, Count returns its error within a second.
func Count(ctx context.Context, n int, options ...Option) (uint64, error) {
	if err := unit.CheckSize(n); err != nil {
		return 0, err
	}
	total, err := CountBig(ctx, n, options...)
	if err != nil {
		return 0, err
	}
	return counting.Uint64(total)
}

// CountBig is Count for sizes from 1 to 30. Past MaxN it needs a rung that joins
// colours, as the default does, and years of core time. It saves no progress:
// the command nqueens count does.
func CountBig(ctx context.Context, n int, options ...Option) (*big.Int, error) {
	s := settings{variant: catalogue.Default(n).Name, jobs: counting.DefaultJobs()}
	for _, option := range options {
		option(&s)
	}
	if err := counting.CheckJobs(s.jobs); err != nil {
		return nil, err
	}
	// To package counting an empty name means the default. Here it is a mistake.
	if _, err := catalogue.Lookup(s.variant); err != nil {
		return nil, err
	}
	c, err := counting.Begin(counting.Request{N: n, Variant: s.variant})
	if err != nil {
		return nil, err
	}
	how := counting.Options{Jobs: s.jobs}
	if s.progress != nil {
		how.Progress = func(done, total int) { s.progress(Progress{Done: done, Total: total}) }
	}
	if err := c.Run(ctx, how); err != nil {
		return nil, err
	}
	if s.progress != nil {
		s.progress(Progress{Done: c.Units, Total: c.Units})
	}
	return c.Sum, nil
}

// CountUnique is Count for the solutions that differ under rotation and reflection.
func CountUnique(ctx context.Context, n int, options ...Option) (uint64, error) {
	total, err := Count(ctx, n, options...)
	if err != nil {
		return 0, err
	}
	unique, err := counting.Unique(ctx, n, new(big.Int).SetUint64(total))
	if err != nil {
		return 0, err
	}
	return unique.Uint64(), nil
}

// Solutions yields the solutions for a board of size n in lexical order, as
// they are found. A solution holds the column of each row's queen, counting
// from 0, and is the caller's to keep. If n is out of range or ctx ends, the
// last pair holds the error.
func Solutions(ctx context.Context, n int) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		err := unit.CheckSize(n)
		if err == nil {
			err = catalogue.List(ctx, catalogue.Standard.Twin, n, func(queens []int) bool { return yield(queens, nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
