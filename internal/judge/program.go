// Package judge holds a solver's answers against the published counts, and names
// the likely cause of a wrong one. The solver may be a program in any language or a
// Go function: only its answers and its conduct are seen. Package verify exports it.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"
)

// The sizes and limits of Baekjoon problem 9663, without the extra that it gives some languages.
const (
	DefaultMaxN        = 14
	DefaultTimeLimit   = 10 * time.Second
	DefaultMemoryLimit = 128 << 20
)

// ErrBadOptions matches every BadOption under errors.Is.
var ErrBadOptions = errors.New("bad options")

// A BadOption is an ErrBadOptions that keeps the message of its cause.
type BadOption struct{ Cause error }

func (b BadOption) Error() string   { return b.Cause.Error() }
func (b BadOption) Unwrap() []error { return []error{b.Cause, ErrBadOptions} }

// ProgramOptions sets how Program judges. Zero fields take the defaults.
type ProgramOptions struct {
	MaxN        int
	TimeLimit   time.Duration // of wall-clock time, for each size
	MemoryLimit int64         // in bytes
	// LastNumber takes the last whole number that the program prints for its
	// answer, whatever comes before. Otherwise it must print the count alone.
	LastNumber bool
	// Observe, if set, is given each run as it ends.
	Observe func(Run)
	// MinN is the smallest size to try, for a program that is not meant for every board.
	MinN int
}

// A Verdict is the judgement of one run.
type Verdict string

// The verdicts.
const (
	Right         Verdict = "right"
	Wrong         Verdict = "wrong"
	TooSlow       Verdict = "too slow"
	TooMuchMemory Verdict = "too much memory"
	Crashed       Verdict = "crashed"
)

// A Run is a solver's attempt at one size.
type Run struct {
	N       int     `json:"n"`
	Verdict Verdict `json:"verdict"`
	// Detail says what went wrong. Whatever it holds of the solver's output is quoted.
	Detail     string  `json:"detail,omitempty"`
	Seconds    float64 `json:"seconds"`     // by the clock
	CPUSeconds float64 `json:"cpu_seconds"` // on all cores together
	PeakBytes  int64   `json:"peak_bytes"`
	// PeakIsBound says that the run was too short to watch, and used at most PeakBytes.
	PeakIsBound bool `json:"peak_is_bound,omitempty"`

	answer  *big.Int // nil if the solver gave no number
	outcome *Outcome // for a function, only its Ending and any Stderr
}

// A Judgement is the outcome of all runs of a solver.
type Judgement struct {
	OK bool `json:"ok"`
	// FirstFailingN is the smallest size that was not right, or nil.
	FirstFailingN *int `json:"first_failing_n"`
	// Cause is the likely mistake, if one fits the answers.
	Cause *Cause `json:"cause,omitempty"`
	// Pace is set for a slow program that gave no wrong answer, and whose growth could be measured.
	Pace  *Pace  `json:"pace,omitempty"`
	Hints []Hint `json:"hints,omitempty"`
	Runs  []Run  `json:"runs"`
}

// FirstFailingRun returns the run at FirstFailingN of a judgement that is not OK.
func FirstFailingRun(j Judgement) Run { return j.Runs[*j.FirstFailingN-j.Runs[0].N] }

// Program runs a command once for each size, and judges the runs. See verify.Program.
func Program(ctx context.Context, command []string, options ProgramOptions) (Judgement, error) {
	minN := cmp.Or(options.MinN, 1)
	maxN := cmp.Or(options.MaxN, max(DefaultMaxN, minN))
	limits := Limits{
		Time:       cmp.Or(options.TimeLimit, DefaultTimeLimit),
		Memory:     cmp.Or(options.MemoryLimit, DefaultMemoryLimit),
		LastNumber: options.LastNumber,
	}
	if err := CheckPublished(maxN); err != nil {
		return Judgement{}, BadOption{err}
	}
	if minN < 1 || minN > maxN {
		return Judgement{}, BadOption{fmt.Errorf("the smallest size, %d, is not from 1 to the largest, %d", minN, maxN)}
	}
	if len(command) == 0 {
		return Judgement{}, BadOption{errors.New("no program to judge: give its command")}
	}
	var runs []Run
	for n := minN; n <= maxN; n++ {
		outcome, err := Solve(ctx, command, n, limits)
		if err != nil {
			return Judgement{}, err
		}
		run := judgeOutcome(n, outcome)
		runs = append(runs, run)
		if options.Observe != nil {
			options.Observe(run)
		}
		if run.Verdict == TooSlow {
			break
		}
	}
	judgement := judgeRuns(runs)
	runAgain := func(n int) Run {
		outcome, err := Solve(ctx, command, n, limits)
		if err != nil {
			return Run{}
		}
		return judgeOutcome(n, outcome)
	}
	judgement.Cause = cmp.Or(varyingAnswers(judgement, runAgain), judgement.Cause)
	judgement.Pace = paceOf(runs, timeRung)
	judgement.Hints = hintsFor(command, judgement)
	return judgement, ctx.Err()
}

// varyingAnswers recognises a program that does not repeat its own answers. No other cause can then be trusted.
func varyingAnswers(j Judgement, runAgain func(n int) Run) *Cause {
	first, second, varies := varying(j, runAgain)
	if !varies {
		return nil
	}
	before := "crashed"
	if first.answer != nil {
		before = fmt.Sprint("gave ", first.answer)
	}
	return &Cause{"answers-vary", fmt.Sprintf("the answers vary: at N=%d it %s, and in a second run it gave %d. "+
		"Threads may share data, or it may read memory that it never set, such as that past an array's end.", first.N, before, second.answer)}
}

func judgeOutcome(n int, outcome Outcome) Run {
	answer, err := outcome.Answer()
	run := judgeAnswer(n, answer, err)
	verdicts := map[Ending]Verdict{Failed: Crashed, TimedOut: TooSlow, OverMemory: TooMuchMemory}
	run.Verdict, run.outcome = cmp.Or(verdicts[outcome.Ending], run.Verdict), &outcome
	run.Seconds, run.CPUSeconds = outcome.Elapsed.Seconds(), outcome.CPU.Seconds()
	run.PeakBytes, run.PeakIsBound = outcome.Peak, outcome.PeakIsBound
	return run
}

// minTellingN is the size from which a count is unlikely to be printed by chance, as a column or a size.
const minTellingN = 7

// countIsBuried reports whether the program seems to count right, and to print something such as N or a time last.
func countIsBuried(runs []Run) bool {
	const sizesToAgree = 2
	buried := 0
	for _, run := range runs {
		if run.N >= minTellingN && run.outcome.buriesCount() {
			buried++
		}
	}
	return buried >= sizesToAgree
}

// judgeAnswer judges an answer, or the error that stands for its absence.
func judgeAnswer(n int, answer *big.Int, err error) Run {
	run := Run{N: n, Verdict: Wrong, answer: answer, outcome: &Outcome{}}
	switch want := published[n].Total; {
	case err != nil:
		run.Detail = err.Error()
	case answer.IsUint64() && answer.Uint64() == want:
		run.Verdict = Right
	default:
		run.Detail = fmt.Sprintf("gave %d, and the count is %d", answer, want)
	}
	return run
}

func judgeRuns(runs []Run) Judgement {
	for _, run := range runs {
		if run.Verdict != Right {
			return Judgement{FirstFailingN: &run.N, Cause: diagnose(runs), Runs: runs}
		}
	}
	return Judgement{OK: true, Runs: runs}
}
