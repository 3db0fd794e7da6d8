package verify

import (
	"context"
	"math/big"

	"github.com/nqueens/nqueens/internal/judge"
)

// This file exports package judge, which sees only a solver's answers.
// The other files hold the cross-checks, which look inside the rungs.

// Counts are the published numbers of solutions for one board size: the Total, those
// that are Unique, and those that a HalfTurn or a QuarterTurn leaves unchanged.
type Counts = judge.Counts

// Published returns the counts for size n from the On-Line Encyclopedia of
// Integer Sequences, and whether there are any: they end at 27.
func Published(n int) (Counts, bool) { return judge.Published(n) }

// PublishedTotal returns the number of solutions for size n and who counted
// them, or nil if nobody has. Unlike Published it goes up to 29, past 64 bits.
func PublishedTotal(n int) (total *big.Int, source string) { return judge.PublishedTotal(n) }

// ErrBadOptions matches, under errors.Is, the errors that Ladder and Program return for bad options.
var ErrBadOptions = judge.ErrBadOptions

// The sizes and limits of Baekjoon problem 9663: N up to 14, 10 s and 128 MiB.
const (
	DefaultMaxN        = judge.DefaultMaxN
	DefaultTimeLimit   = judge.DefaultTimeLimit
	DefaultMemoryLimit = judge.DefaultMemoryLimit
)

type (
	// ProgramOptions sets how Program judges: MinN, MaxN, TimeLimit, MemoryLimit, LastNumber and Observe.
	ProgramOptions = judge.ProgramOptions
	// A Judgement is the outcome of all runs of a solver: OK, FirstFailingN, Cause, Pace, Hints and Runs.
	Judgement = judge.Judgement
	// A Run is a solver's attempt at one size.
	Run = judge.Run
	// A Verdict is the judgement of one run.
	Verdict = judge.Verdict
	// A Cause is a common mistake.
	Cause = judge.Cause
	// A Hint is advice on how a program is run or timed.
	Hint = judge.Hint
	// A Pace says how a slow program's time grows, and what to do about it.
	Pace = judge.Pace
)

// The verdicts.
const (
	Right         = judge.Right
	Wrong         = judge.Wrong
	TooSlow       = judge.TooSlow
	TooMuchMemory = judge.TooMuchMemory
	Crashed       = judge.Crashed
)

// Program judges a solver in any language. It runs command, with no shell,
// once for each size from MinN up. The size replaces each {n} in the arguments,
// or else is written to standard input; the program prints the count. After a
// size that is too slow, larger ones are not tried.
//
// The program runs with the caller's rights: this is no sandbox. The error is
// ErrBadOptions, or for a program that cannot be started, or that of ctx.
func Program(ctx context.Context, command []string, options ProgramOptions) (Judgement, error) {
	return judge.Program(ctx, command, options)
}

// T is the part of testing.TB that Func and FuncErr use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Func checks a counting function for the sizes 1 to maxN, from a test:
//
//	func TestCount(t *testing.T) { verify.Func(t, 12, Count) }
//
// A failure names the smallest wrong size and, if one fits the answers, the
// likely cause. A panic counts as a crash at that size.
func Func[Count ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64](t T, maxN int, count func(n int) Count) {
	t.Helper()
	FuncErr(t, maxN, func(n int) (Count, error) { return count(n), nil })
}

// FuncErr is Func for a function that also returns an error, as the Count of
// every rung does, and that of nqueens gen. An error counts as a crash at that size.
func FuncErr[Count ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64](t T, maxN int, count func(n int) (Count, error)) {
	t.Helper()
	if err := judge.CheckPublished(maxN); err != nil {
		t.Errorf("%v", err)
	} else if wrong := judge.Function(maxN, count); wrong != nil {
		t.Errorf("N=%d: the function %s", wrong.N, wrong.Describe("\n"))
	}
}
