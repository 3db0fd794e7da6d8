package judge

import (
	"fmt"
	"math/big"
)

// An integer is a type that a count may have.
type integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64
}

// A WrongCall is the call of a counting function that failed on the smallest board.
type WrongCall struct {
	Run
	Cause *Cause // nil if none fits
}

// Describe says what the function did and then, after the separator, any likely cause.
func (w *WrongCall) Describe(separator string) string {
	if w.Cause == nil {
		return w.Detail
	}
	return w.Detail + separator + "Likely cause: " + w.Cause.Explanation
}

// Function calls count for the sizes 1 to maxN, which must be published. It returns nil if all answers are right.
func Function[Count integer](maxN int, count func(n int) (Count, error)) *WrongCall {
	var runs []Run
	for n := 1; n <= maxN; n++ {
		runs = append(runs, call(n, count))
	}
	return FirstWrongCall(runs, func(n int) Run { return call(n, count) })
}

// FirstWrongCall judges the calls of a function, and returns nil if all were right.
// Unlike a program, a function can keep something from one size to the next, so it is called again.
func FirstWrongCall(runs []Run, callAgain func(n int) Run) *WrongCall {
	j := judgeRuns(runs)
	if j.OK {
		return nil
	}
	wrong := &WrongCall{FirstFailingRun(j), j.Cause}
	if first, second, varies := varying(j, callAgain); varies {
		wrong.Cause = &Cause{"not-reset", fmt.Sprintf("asked again for N=%d, it gave %d. Either the total is not reset between calls, "+
			"or other state is kept, or goroutines share data. Keep state in local variables.", first.N, second.answer)}
	} else if alwaysZero(runs) {
		wrong.Cause = &Cause{"total-lost", "the answer is 0 at every size, so the total never reaches the caller. It may be " + howTotalsAreLost}
	}
	return wrong
}

// call judges one call of a counting function.
func call[Count integer](n int, count func(n int) (Count, error)) (run Run) {
	defer func() {
		if cause := recover(); cause != nil {
			run = crashedCall(n, "panicked", cause)
		}
	}()
	answer, err := count(n)
	return Returned(n, answer, err)
}

// Returned judges what a counting function returned for size n.
func Returned[Count integer](n int, answer Count, err error) Run {
	switch {
	case err != nil:
		return crashedCall(n, "returned the error", err)
	case answer < 0:
		return judgeAnswer(n, big.NewInt(int64(answer)), nil)
	}
	return judgeAnswer(n, new(big.Int).SetUint64(uint64(answer)), nil)
}

func crashedCall(n int, how string, cause any) Run {
	outcome := &Outcome{Ending: Failed, Stderr: fmt.Sprint(cause)}
	return Run{N: n, Verdict: Crashed, Detail: how + ": " + outcome.Stderr, outcome: outcome}
}
