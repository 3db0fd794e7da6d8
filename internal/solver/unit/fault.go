package unit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"sync"
)

// A Fault is a panic, an exit, a hang or a print in a rung's code.
type Fault struct {
	Rung string // empty if the program had not yet run any rung
	N    int    // 0 if the code was given no board
	What string // such as "panicked at variants/mine/solver.go:20: ..."
}

func (f *Fault) Error() string { return f.Culprit() + " " + f.What }

// ExitStatus says that a fault is a failure of the command, and never bad usage.
func (f *Fault) ExitStatus() int { return 1 }

// Culprit names the code that is to blame.
func (f *Fault) Culprit() string {
	switch {
	case f.Rung == "":
		return "a rung's init function or package variable"
	case f.N == 0:
		return f.Rung
	}
	return fmt.Sprintf("%s at N=%d", f.Rung, f.N)
}

// Observer hears when each Guard begins and ends. Package guard sets it, before
// any rung runs, in a process that another one watches. Elsewhere it is nil.
var Observer interface {
	Enter(rung string, n int)
	Leave()
}

// Guard runs code of the named rung on a board of size n. A panic becomes a *Fault.
func Guard(rung string, n int, code func() error) (err error) {
	if Observer != nil {
		Observer.Enter(rung, n)
		defer Observer.Leave()
	}
	returned := false
	defer func() {
		if returned {
			return
		}
		cause := recover()
		if cause == nil {
			// No error can be returned any more, and a sum must not go on without this part.
			panic("runtime.Goexit was called")
		}
		err = &Fault{rung, n, Panicked(fmt.Sprint(cause), string(debug.Stack()))}
	}()
	err = code()
	returned = true
	return err
}

// Panicked is the What of a panic: its cause, and the innermost line of a rung in its stack trace.
func Panicked(cause, trace string) string {
	cause, _, _ = strings.Cut(cause, "\n")
	if place := PlaceInRung(trace); place != "" {
		return fmt.Sprintf("panicked at %s: %s", place, cause)
	}
	return "panicked: " + cause
}

// PlaceInRung returns the innermost line of a rung in a stack trace, such as variants/mine/solver.go:20, or "".
func PlaceInRung(trace string) string {
	const folder = "/variants/"
	// A trace has two lines for each call: the function, and then after a tab its file.
	function := ""
	for line := range strings.Lines(trace) {
		at := strings.LastIndex(line, folder)
		if at >= 0 && line[0] == '\t' && strings.Contains(function, folder) {
			place, _, _ := strings.Cut(strings.TrimSpace(line[at+1:]), " +0x")
			return place
		}
		function = line
	}
	return ""
}

// GuardedPlan is Split, with every step of the plan under Guard for the
// named rung. So a panic is an error, on whichever goroutine a worker runs.
func (s *Solver) GuardedPlan(rung string, n int) (Plan, error) {
	inner, err := Guarded(rung, n, func() (Plan, error) { return s.Split(n), nil })
	if err != nil {
		return Plan{}, err
	}
	plan := inner
	// A worker is made with its first unit, where a panic has an error to become. So is a sampler.
	plan.NewWorker = func() Worker {
		worker := sync.OnceValue(inner.NewWorker)
		return func(ctx context.Context, index int) (uint64, error) {
			return Guarded(rung, n, func() (uint64, error) { return worker()(ctx, index) })
		}
	}
	if inner.NewSampler != nil {
		plan.NewSampler = func() Sampler {
			sampler := sync.OnceValue(inner.NewSampler)
			return func(ctx context.Context, index int, random *rand.Rand) (Sample, error) {
				return Guarded(rung, n, func() (Sample, error) { return sampler()(ctx, index, random) })
			}
		}
	}
	if inner.SamplePiece != nil {
		plan.SamplePiece = func(ctx context.Context, random *rand.Rand) (float64, error) {
			return Guarded(rung, n, func() (float64, error) { return inner.SamplePiece(ctx, random) })
		}
	}
	return plan, nil
}

// Guarded is Guard for code that has a result.
func Guarded[T any](rung string, n int, code func() (T, error)) (result T, err error) {
	err = Guard(rung, n, func() error {
		result, err = code()
		return err
	})
	return result, err
}
