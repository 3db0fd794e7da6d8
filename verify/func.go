package verify

import (
	"fmt"
	"math/big"
)

// T is the part of testing.TB that Func and FuncErr use.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// An integer is a type that a count may have.
type integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64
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
	if _, known := Published(maxN); !known {
		t.Errorf("%v", errUnpublished(maxN))
		return
	}
	var runs []Run
	for n := 1; n <= maxN; n++ {
		runs = append(runs, call(n, count))
	}
	if j := judgeCalls(runs, func(n int) Run { return call(n, count) }); !j.OK {
		t.Errorf("N=%d: the function %s%s", *j.FirstFailingN, j.firstFailure().Detail, j.Cause.after("\n"))
	}
}

// judgeCalls is judge for a function, which unlike a program can keep something from one size to the next.
func judgeCalls(runs []Run, callAgain func(n int) Run) Judgement {
	j := judge(runs)
	if j.OK || j.firstFailure().answer == nil {
		return j
	}
	if first, second := j.firstFailure(), callAgain(*j.FirstFailingN); second.answer != nil && second.answer.Cmp(first.answer) != 0 {
		j.Cause = &Cause{"not-reset", fmt.Sprintf("the total is not reset between calls, or other state is kept: asked again, it gave %d. Set package variables at the start of each call.", second.answer)}
	}
	return j
}

// call judges one call of a counting function.
func call[Count integer](n int, count func(n int) (Count, error)) (run Run) {
	defer func() {
		if cause := recover(); cause != nil {
			run = Run{N: n, Verdict: Crashed, Detail: fmt.Sprintf("panicked: %v", cause)}
		}
	}()
	answer, err := count(n)
	return judgeResult(n, answer, err)
}

func judgeResult[Count integer](n int, answer Count, err error) Run {
	switch {
	case err != nil:
		return Run{N: n, Verdict: Crashed, Detail: fmt.Sprintf("returned the error: %v", err)}
	case answer < 0:
		return judgeAnswer(n, big.NewInt(int64(answer)))
	}
	return judgeAnswer(n, new(big.Int).SetUint64(uint64(answer)))
}
