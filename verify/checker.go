package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/guard"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A subject is a rung under test. Tests build faulty ones.
type subject struct {
	*catalogue.Rung
	scope
}

// A scope says how far the checks of a rung go.
type scope struct {
	WholeN     int   // the largest board to count whole
	PieceSizes []int // the boards to count pieces of
	// Patience, unless it is 0, is the time that a check may spend on whole boards.
	Patience time.Duration
}

// The names of the checks.
const (
	countsCheck    = "counts"
	threadsCheck   = "threads"
	functionCheck  = "Count"
	kernelsCheck   = "kernels"
	piecesCheck    = "pieces"
	solutionsCheck = "solutions"
)

var allChecks = []string{countsCheck, threadsCheck, functionCheck, kernelsCheck, piecesCheck, solutionsCheck}

// A finding is the outcome of one check. It is empty if the rung has nothing for that check to try.
type finding struct {
	Covered   string // if it passed
	Failure   string
	FailingN  int
	Unchecked []Unchecked
	ReachedN  int  // the size at which the counts of a slow rung stopped, or 0
	Final     bool // no more checks of the rung should run
}

func passed(format string, args ...any) finding {
	return finding{Covered: fmt.Sprintf(format, args...)}
}

// lacking adds something that could not be checked.
func (f finding) lacking(check, format string, args ...any) finding {
	f.Unchecked = append(f.Unchecked, Unchecked{Name: check, Reason: fmt.Sprintf(format, args...)})
	return f
}

// failure is the finding of something wrong at size n or, if that is 0, on no board.
func failure(n int, err error) finding {
	if n == 0 {
		return finding{Failure: describe(err)}
	}
	return finding{Failure: fmt.Sprintf("N=%d: %s", n, describe(err)), FailingN: n}
}

// describe leaves the rung and the size out of a fault, because the Check has those.
func describe(err error) string {
	if fault, ok := errors.AsType[*unit.Fault](err); ok {
		return "it " + fault.What
	}
	return err.Error()
}

// A checker runs checks and collects their outcomes.
type checker struct {
	ctx     context.Context
	options LadderOptions
	checks  []Check
	// The rungs that share a scheme share the reference's work.
	referenceUnits  map[schemeAndSize][]referenceUnit
	referencePieces map[schemeAndSize][]piece
}

type schemeAndSize struct {
	scheme unit.Scheme
	n      int
}

func newChecker(ctx context.Context, options LadderOptions) *checker {
	return &checker{
		ctx: ctx, options: options,
		referenceUnits:  map[schemeAndSize][]referenceUnit{},
		referencePieces: map[schemeAndSize][]piece{},
	}
}

// checkRung runs the named checks on a rung. The first is that of its counts.
func (c *checker) checkRung(s subject, names []string) {
	run := c.runHere
	if s.Added {
		run = c.runApart
	}
	countsRight := true
	for _, name := range names {
		if c.ctx.Err() != nil {
			return
		}
		if name == threadsCheck && !countsRight {
			continue // it would blame the threads
		}
		f := run(s, name)
		c.record(s.Name, name, f)
		if f.Final {
			return
		}
		countsRight = countsRight && f.Failure == ""
		if f.ReachedN > 0 {
			s.WholeN = f.ReachedN
		}
		// A piece has as many rows to fill as a board of that size.
		if f.ReachedN > 0 && f.ReachedN < everyUnitN-1 {
			s.PieceSizes = nil
		}
	}
}

func (c *checker) runHere(s subject, name string) finding {
	return map[string]func(subject) finding{
		countsCheck: c.counts, threadsCheck: c.threads, functionCheck: c.function,
		kernelsCheck: c.kernels, piecesCheck: c.pieces, solutionsCheck: c.solutions,
	}[name](s)
}

// record keeps a finding. An interrupted check has none.
func (c *checker) record(variant, name string, f finding) {
	if c.ctx.Err() != nil {
		return
	}
	if detail := f.Covered + f.Failure; detail != "" {
		outcome := Check{Variant: variant, Name: name, OK: f.Failure == "", Detail: detail, FailingN: f.FailingN}
		c.checks = append(c.checks, outcome)
		if c.options.Observe != nil {
			c.options.Observe(outcome)
		}
	}
	for _, gap := range f.Unchecked {
		gap.Variant = variant
		if c.options.Unchecked != nil {
			c.options.Unchecked(gap)
		}
	}
}

// Each check of a user's rung runs apart, in a copy of this program. Whatever
// the rung does there, the caller lives to report it, in a test as in the command.

// taskPrefix starts the task of such a copy. The rest is a task as JSON.
const taskPrefix = "verify "

type task struct {
	Variant, Check string
	Scope          scope
}

// lookup is a variable so that tests can add rungs.
var lookup = catalogue.Lookup

// A copy never reaches main, which may be anyone's.
func init() {
	if text, isCopy := strings.CutPrefix(guard.Task(), taskPrefix); isCopy {
		signal.Ignore(os.Interrupt) // the watcher hears it too, and must not take it for a crash
		answer, _ := json.Marshal(serve(text))
		guard.Exit(0, string(answer))
	}
}

// runApart runs one check in a copy. After an exit, a hang, a print or a crash, no other check is worth the wait.
func (c *checker) runApart(s subject, name string) finding {
	text, _ := json.Marshal(task{s.Name, name, s.scope})
	ending, err := guard.Watcher{
		Task:     taskPrefix + string(text),
		Env:      []string{fmt.Sprint("GOMAXPROCS=", max(runtime.GOMAXPROCS(0), severalThreads))},
		Prints:   os.Stderr,
		Note:     c.options.Waiting,
		Patience: guard.Patience,
	}.Run(c.ctx)
	if c.ctx.Err() != nil {
		return finding{}
	}
	var f finding
	switch {
	case err != nil:
		f = failure(0, fmt.Errorf("it cannot be checked, because no second process can start: %w", err))
	case ending.Fault != nil && name == threadsCheck:
		f = failure(ending.Fault.N, onSeveralThreads(ending.Fault))
	case ending.Fault != nil:
		f = failure(ending.Fault.N, ending.Fault)
	case json.Unmarshal([]byte(ending.Answer), &f) != nil:
		f = failure(0, fmt.Errorf("the process that checked it answered %q", ending.Answer))
	case ending.Printed == nil:
		return f
	case f.Failure == "":
		ending.Printed.What += guard.PrintsAreTimed
		f = failure(ending.Printed.N, ending.Printed)
	}
	f.Final = true
	return f
}

// serve is the copy's side of runApart.
func serve(text string) finding {
	var t task
	if err := json.Unmarshal([]byte(text), &t); err != nil {
		return failure(0, err)
	}
	rung, err := lookup(t.Variant)
	if err != nil {
		return failure(0, err)
	}
	return newChecker(context.Background(), LadderOptions{}).runHere(subject{rung, t.Scope}, t.Check)
}
