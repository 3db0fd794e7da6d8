// Package verify finds out whether an N-Queens solver is right. Func and Program
// judge a Go function, or a program in any language, by its totals. Ladder checks the rungs.
//
// Equal totals are weak evidence, because errors can cancel. The rungs are
// also checked unit by unit against an independent reference, on several
// threads, kernel by kernel, and on pieces of boards too large to count.
package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/judge"
)

// LadderOptions selects what Ladder checks. The zero value takes some seconds.
type LadderOptions struct {
	// Variants names the rungs to check. Without it, all that are available are.
	Variants []string
	// MaxN is the largest board to count whole. Without it, each rung goes as
	// far as it gets in about a second. With it, a rung that was not named and
	// is not the fastest goes at most one size beyond that. A rung that a user
	// added stops at its own largest size. It stops earlier if it proves slow,
	// unless it is named and MaxN is set.
	MaxN int
	// Observe, if set, is given each check as it ends.
	Observe func(Check)
	// Unchecked, if set, is given each check that a rung could not get, or not in full.
	Unchecked func(Unchecked)
	// Waiting, if set, is told in a sentence which rung and size have given no answer for some seconds.
	Waiting func(string)
}

// A Check is the outcome of one kind of test on one variant.
type Check struct {
	Variant string `json:"variant"`
	Name    string `json:"check"`
	OK      bool   `json:"ok"`
	// Detail says what was covered, or else what differs.
	Detail string `json:"detail"`
	// FailingN is the smallest size that failed, or 0.
	FailingN int `json:"failing_n,omitempty"`
}

// An Unchecked is something that a pass does not cover.
type Unchecked struct {
	Variant string `json:"variant"`
	Name    string `json:"check"`
	Reason  string `json:"reason"`
}

// defaultMaxN keeps the default run short for the rungs that could go further.
const defaultMaxN = 16

// addedPatience is the time that a check may spend on whole boards of a
// user's rung. Nobody has measured such a rung, and it may be very slow.
const addedPatience = 2 * time.Second

// Ladder checks the rungs. A solver that is wrong or panics is a Check that is
// not OK. So is a user's rung that exits, hangs or prints: it runs in a copy of
// this program, which ends before main. The error is ErrBadOptions, or that of
// ctx within a second of its end.
func Ladder(ctx context.Context, options LadderOptions) ([]Check, error) {
	subjects, err := options.subjects()
	if err != nil {
		return nil, judge.BadOption{Cause: err}
	}
	c := newChecker(ctx, options)
	for _, s := range subjects {
		if s.Available() {
			c.checkRung(s, allChecks)
		} else {
			c.record(s.Name, "", finding{}.lacking("all", "it is unavailable: %s", s.Unavailable()))
		}
	}
	c.record("all", "sums", c.sums(sumWithThreads))
	return c.checks, ctx.Err()
}

// Quick checks one rung in about a second, before it is trusted with a long count
// of size n: on small boards, on several threads, and on pieces of that size.
// The error is one line, about the first check that failed.
func Quick(ctx context.Context, variant string, n int) error {
	const wholeN = 11
	rung, err := lookup(variant)
	if err != nil {
		return err
	}
	if err := rung.Check(1); err != nil {
		return err
	}
	s := subject{rung, scope{WholeN: min(wholeN, rung.MaxN), Patience: addedPatience}}
	names := []string{countsCheck, threadsCheck, kernelsCheck}
	if slices.Contains(pieceSizes(rung), n) {
		s.PieceSizes, names = []int{n}, append(names, piecesCheck)
	}
	c := newChecker(ctx, LadderOptions{})
	c.checkRung(s, names)
	if err := ctx.Err(); err != nil {
		return err
	}
	return FirstFailure(c.checks)
}

// FirstFailure returns the first check that failed, as one line, or nil.
func FirstFailure(checks []Check) error {
	for _, c := range checks {
		if !c.OK {
			detail, _, _ := strings.Cut(c.Detail, "\n")
			return fmt.Errorf("%s failed verification: %s", c.Variant, detail)
		}
	}
	return nil
}

func (o LadderOptions) subjects() ([]subject, error) {
	if err := judge.CheckPublished(o.MaxN); err != nil && o.MaxN != 0 {
		return nil, err
	}
	for _, name := range o.Variants {
		rung, err := catalogue.Lookup(name)
		if err != nil {
			return nil, err
		}
		if rung.Added && rung.Available() {
			continue // it is checked up to its own largest size, whatever that is
		}
		if err := rung.Check(max(o.MaxN, 1)); err != nil {
			return nil, err
		}
	}
	var subjects []subject
	for _, rung := range catalogue.All() {
		named := slices.Contains(o.Variants, rung.Name)
		if named || len(o.Variants) == 0 {
			subjects = append(subjects, subject{rung, o.scopeOf(rung, named)})
		}
	}
	return subjects, nil
}

func (o LadderOptions) scopeOf(rung *catalogue.Rung, named bool) scope {
	s := scope{PieceSizes: pieceSizes(rung)}
	switch {
	case o.MaxN == 0 && rung.Whole:
		// It has no pieces to reach further with, and a 16-bit count overflows from N=13.
		s.WholeN = min(max(rung.QuickN, DefaultMaxN), defaultMaxN)
	case o.MaxN == 0:
		s.WholeN = min(rung.QuickN, defaultMaxN)
	case named || rung == catalogue.Default(o.MaxN):
		s.WholeN = o.MaxN
	default:
		s.WholeN = min(rung.QuickN+1, o.MaxN)
	}
	s.WholeN = min(s.WholeN, rung.MaxN)
	if rung.Added && (o.MaxN == 0 || !named) {
		s.Patience = addedPatience
	}
	return s
}
