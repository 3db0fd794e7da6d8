package verify

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"
)

func judgeFaulty(t *testing.T, fault string, maxN int) (firstFailingN int, cause string) {
	t.Helper()
	j, err := Program(t.Context(), []string{os.Args[0], faultyFlag, fault}, ProgramOptions{MaxN: maxN, TimeLimit: time.Hour, MemoryLimit: 8 << 30})
	if err != nil || len(j.Runs) != maxN || j.OK != (j.FirstFailingN == nil) {
		t.Fatalf("got %+v, %v", j, err)
	}
	if j.Cause != nil {
		cause = j.Cause.Name
	}
	if !j.OK {
		firstFailingN = *j.FirstFailingN
	}
	return firstFailingN, cause
}

func TestRealFaultyProgramsAreDiagnosed(t *testing.T) {
	for fault, wantN := range map[string]int{
		"n-1-missed": 1, "middle-doubled": 1, "middle-dropped": 1, "half": 4, "double": 1, "unique": 4, "first-solution": 4,
		"no-diagonals": 2, "one-diagonal": 2, "n-minus-1": 2, "n-plus-1": 1, "fixed-array": 7,
	} {
		if n, cause := judgeFaulty(t, fault, 8); n != wantN || cause != fault {
			t.Errorf("%s: fails at N=%d with the cause %q, want N=%d", fault, n, cause, wantN)
		}
	}
}

func TestNoCauseWhereNoneFits(t *testing.T) {
	for _, c := range []struct {
		fault       string
		maxN, wantN int
	}{{"none", 8, 0}, {"last-column-unused", 8, 1}, {"division-by-zero", 8, 7}, {"unique", 4, 4}} { // at N=4, unique is also half
		if n, cause := judgeFaulty(t, c.fault, c.maxN); n != c.wantN || cause != "" {
			t.Errorf("%s: fails at N=%d with the cause %q", c.fault, n, cause)
		}
	}
}

func TestARealOverflowIsDiagnosed(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	if n, cause := judgeFaulty(t, "overflow-32", 19); n != 19 || cause != "overflow-32" {
		t.Errorf("fails at N=%d with the cause %q", n, cause)
	}
}

type recorder struct{ message string }

func (r *recorder) Helper()                           {}
func (r *recorder) Errorf(format string, args ...any) { r.message += fmt.Sprintf(format, args...) }

func TestFunc(t *testing.T) {
	Func(t, 9, func(n int) int64 { return faultyCount("none", n) })

	var overflow, crash recorder
	Func(&overflow, 22, func(n int) int32 { return int32(published[n].Total) })
	Func(&crash, 9, func(n int) int { return int(faultyCount("fixed-array", n)) })
	for got, want := range map[string][2]string{overflow.message: {"N=19: ", "overflows 32 bits"}, crash.message: {"N=7: the function panicked", "fixed-size array"}} {
		if !strings.HasPrefix(got, want[0]) || !strings.Contains(got, want[1]) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPace(t *testing.T) {
	// A made-up program that starts in 50 ms, takes 1 s more at N=11, and is stopped at N=13.
	runs := func(growth float64) (all []Run) {
		for n := 1; n <= 12; n++ {
			all = append(all, Run{N: n, Verdict: Right, Seconds: 0.05 + math.Pow(growth, float64(n-11)), answer: new(big.Int)})
		}
		return append(all, Run{N: 13, Verdict: TooSlow, Seconds: 10})
	}
	rungSeconds := func(name string) float64 { return map[string]float64{"tables": 5, "bitmask": 1}[name] }
	if p := paceOf(runs(6), rungSeconds); p == nil || math.Abs(p.Growth-6) > 0.01 || math.Abs(p.SecondsAt14-216) > 1 || !p.Projected || p.NextRung != "bitmask" {
		t.Errorf("backtracking: got %+v", p)
	}
	if p := paceOf(runs(9), rungSeconds); p == nil || p.NextRung != "recursive" || math.Abs(p.SecondsAt14-9*13*14) > 1 {
		t.Errorf("trying every permutation: got %+v", p)
	}
	if p := paceOf(append(runs(6)[:10], Run{N: 11, Verdict: TooSlow, Seconds: 10}), rungSeconds); p != nil {
		t.Errorf("a hang after steady growth: got %+v", p)
	}
	if p := paceOf(append(runs(6)[:5], Run{N: 6, Verdict: TooSlow, Seconds: 10}), rungSeconds); p != nil {
		t.Errorf("a sudden hang: got %+v", p)
	}
}
