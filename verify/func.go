package verify

import (
	"fmt"
	"math/big"
)

// T is the part of testing.TB that Func uses.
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
	if _, known := Published(maxN); !known {
		t.Errorf("%v", errUnpublished(maxN))
		return
	}
	var runs []Run
	for n := 1; n <= maxN; n++ {
		runs = append(runs, call(n, func() *big.Int {
			answer := count(n)
			if answer < 0 {
				return big.NewInt(int64(answer))
			}
			return new(big.Int).SetUint64(uint64(answer))
		}))
	}
	if j := judge(runs); !j.OK {
		message := fmt.Sprintf("N=%d: the function %s", *j.FirstFailingN, runs[*j.FirstFailingN-1].Detail)
		if j.Cause != nil {
			message += "\nLikely cause: " + j.Cause.Explanation
		}
		t.Errorf("%s", message)
	}
}

func call(n int, count func() *big.Int) (run Run) {
	defer func() {
		if cause := recover(); cause != nil {
			run = Run{N: n, Verdict: Crashed, Detail: fmt.Sprintf("panicked: %v", cause)}
		}
	}()
	return judgeAnswer(n, count())
}
