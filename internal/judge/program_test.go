package judge

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var slow = flag.Bool("slow", false, "also run the checks that take long")

// runFaulty judges the test binary as a faulty program, with limits that a busy machine cannot reach.
func runFaulty(t *testing.T, fault string, options ProgramOptions) Judgement {
	t.Helper()
	options.TimeLimit, options.MemoryLimit = time.Hour, 8<<30
	j, err := Program(t.Context(), []string{os.Args[0], faultyFlag, fault}, options)
	if err != nil || j.OK != (j.FirstFailingN == nil) {
		t.Fatalf("%s: got %+v, %v", fault, j, err)
	}
	return j
}

func judgeFaulty(t *testing.T, fault string, maxN int) (firstFailingN int, cause string) {
	t.Helper()
	j := runFaulty(t, fault, ProgramOptions{MaxN: maxN})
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
		"n-unread": 1, "no-columns": 2, "no-undo": 4,
	} {
		if n, cause := judgeFaulty(t, fault, 8); n != wantN || cause != fault {
			t.Errorf("%s: fails at N=%d with the cause %q, want N=%d", fault, n, cause, wantN)
		}
	}
}

func TestCausesFromALargerFirstSize(t *testing.T) {
	for _, fault := range []string{"middle-doubled", "no-undo", "fixed-array"} {
		if j := runFaulty(t, fault, ProgramOptions{MinN: 4, MaxN: 8}); len(j.Runs) != 5 || j.Cause == nil || j.Cause.Name != fault {
			t.Errorf("%s: got %+v", fault, j)
		}
	}
}

func TestNoCauseWhereNoneFits(t *testing.T) {
	for _, c := range []struct {
		fault       string
		maxN, wantN int
	}{{"none", 8, 0}, {"last-column-unused", 8, 1}, {"division-by-zero", 8, 7}, {"quits-from-7", 8, 7}, {"wrong-at-7", 8, 7}, {"wrong-at-7", 7, 7}, {"no-undo", 4, 4}, {"unique", 4, 4}} { // at N=4, unique is also half
		if n, cause := judgeFaulty(t, c.fault, c.maxN); n != c.wantN || cause != "" {
			t.Errorf("%s: fails at N=%d with the cause %q", c.fault, n, cause)
		}
	}
}

func TestOtherFormsOfACause(t *testing.T) {
	for fault, want := range map[string]string{
		"one-mark-kept":  "marks are not undone",
		"wrapping-flags": "has a fixed size",
		"overflow-8":     "overflows 8 bits",
		"total-lost":     "never reaches the caller",
		"no-columns":     "columns are not checked",
	} {
		got := faultOf(9, func(n int) int64 { return faultyCount(fault, n) })
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", fault, got, want)
		}
	}
}

func TestRealFaultsOfPrintingGetOneHintAndNoCause(t *testing.T) {
	for _, c := range []struct {
		fault      string
		options    ProgramOptions
		ok         bool
		hint, says string
	}{
		{"chatty", ProgramOptions{}, false, "last-number", "is right at every size"},
		{"chatty", ProgramOptions{LastNumber: true}, true, "", ""},
		{"timed", ProgramOptions{}, false, "count-not-last", ""},
		{"timed", ProgramOptions{LastNumber: true}, false, "count-not-last", ""},
		{"csv", ProgramOptions{LastNumber: true}, true, "two-readings", `N=9, "9,352" can be read in two ways: it was taken for 352`},
		{"on-stderr", ProgramOptions{}, false, "on-stderr", ""},
		{"needs-argument", ProgramOptions{}, false, "size-not-given", "'{n}'"},
		{"total-lost", ProgramOptions{}, false, "always-zero", "may want other input"},
		{"silent", ProgramOptions{}, false, "no-output", "reads N, calls the function and prints"},
		{"from-four", ProgramOptions{}, false, "min-n", "right from N=4 on. If it is not meant for smaller boards, add --min-n 4"},
		{"from-four", ProgramOptions{MinN: 4}, true, "", ""},
	} {
		c.options.MaxN = 9
		j := runFaulty(t, c.fault, c.options)
		var names, says string
		for _, hint := range j.Hints {
			names, says = names+hint.Name, says+hint.Explanation
		}
		if j.OK != c.ok || j.Cause != nil || names != c.hint || !strings.Contains(says, c.says) {
			t.Errorf("%s, %+v: got %+v", c.fault, c.options, j)
		}
	}
}

func TestAnswersThatVaryGetNoOtherCause(t *testing.T) {
	j := runFaulty(t, "varies-from-8", ProgramOptions{MaxN: 8})
	if *j.FirstFailingN != 7 || j.Cause == nil || j.Cause.Name != "answers-vary" || !strings.Contains(j.Cause.Explanation, "at N=8") {
		t.Errorf("got %+v, with the cause %+v", j, j.Cause)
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

func TestPublishedCountsAreConsistent(t *testing.T) {
	for n := 2; n < len(published); n++ {
		if c := published[n]; 8*c.Unique != c.Total+c.HalfTurn+2*c.QuarterTurn {
			t.Errorf("N=%d: %+v breaks Burnside's lemma", n, c)
		}
	}
}

// faultOf describes the first wrong call of a function, if there is one.
func faultOf[Count integer](maxN int, count func(n int) Count) string {
	wrong := Function(maxN, func(n int) (Count, error) { return count(n), nil })
	if wrong == nil {
		return ""
	}
	return fmt.Sprintf("N=%d: %s", wrong.N, wrong.Describe(". "))
}

func TestFunction(t *testing.T) {
	if fault := faultOf(9, func(n int) int64 { return faultyCount("none", n) }); fault != "" {
		t.Error(fault)
	}
	var total uint64
	running := faultOf(8, func(n int) uint64 { total += published[n].Total; return total })
	overflow := faultOf(22, func(n int) int32 { return int32(published[n].Total) })
	crash := faultOf(9, func(n int) int { return int(faultyCount("fixed-array", n)) })
	for got, want := range map[string][2]string{
		overflow: {"N=19: ", "overflows 32 bits"},
		crash:    {"N=7: panicked", "fixed-size array"},
		running:  {"N=2: ", "not reset between calls"},
	} {
		if !strings.HasPrefix(got, want[0]) || !strings.Contains(got, want[1]) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
