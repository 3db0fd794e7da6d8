package judge

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"syscall"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// A Cause is a common mistake.
type Cause struct {
	Name        string `json:"name"`
	Explanation string `json:"explanation"`
}

// A formula gives the answer of a faulty solver, and whether that is known for the size.
type formula func(n int) (answer uint64, known bool)

// A pattern is a mistake with the answers that its usual forms give.
type pattern struct {
	Cause
	forms []formula
}

var patterns = []pattern{
	{Cause{"middle-doubled", "the middle column of odd boards is doubled with the left half. It is its own mirror image: count it once."},
		[]formula{withMiddle(func(total, middle uint64) uint64 { return total + middle })}},
	{Cause{"middle-dropped", "the middle column of odd boards is left out. After doubling the left half, add it once."},
		[]formula{withMiddle(func(total, middle uint64) uint64 { return total - middle })}},
	{Cause{"half", "this is half the count. If only half of the first row is searched, double what it finds."},
		[]formula{
			ofTotal(func(total uint64) uint64 { return total / 2 }),
			withMiddle(func(total, middle uint64) uint64 { return (total - middle) / 2 }),
			withMiddle(func(total, middle uint64) uint64 { return (total + middle) / 2 }),
		}},
	{Cause{"double", "this is double the count. Double only if half of the first row is searched, and count each solution once."},
		[]formula{ofTotal(func(total uint64) uint64 { return 2 * total })}},
	{Cause{"unique", "these are the unique solutions. Rotations and reflections count as different solutions."},
		[]formula{func(n int) (uint64, bool) { return published[n].Unique, true }}},
	{Cause{"first-solution", "the search stops at the first solution. Count it, backtrack and go on."},
		[]formula{ofTotal(func(total uint64) uint64 { return min(total, 1) })}},
	{Cause{"overflow-32", "the count overflows 32 bits, as it does from N=19. Keep it in a 64-bit integer."},
		[]formula{keptIn[uint32], keptIn[int32]}},
	{Cause{"overflow-16", "the count overflows 16 bits, as it does from N=13. Keep it in a 64-bit integer."},
		[]formula{keptIn[uint16], keptIn[int16]}},
	{Cause{"overflow-8", "the count overflows 8 bits, as it does from N=9. Keep it in a 64-bit integer."},
		[]formula{keptIn[uint8], keptIn[int8]}},
	{Cause{"no-columns", "columns are not checked, only diagonals. Two queens in one column attack each other too."},
		[]formula{diagonalsOnly}},
	{Cause{"no-diagonals", "these are N!, so neither diagonal is checked. Queens attack along both."},
		[]formula{factorial}},
	{Cause{"one-diagonal", "these are the counts of semi-queens, so only one diagonal is checked. Compare the absolute difference of the columns."},
		[]formula{semiQueens}},
	{Cause{"no-undo", "marks are not undone, so a queen that was taken off still blocks squares. After the recursive call, clear all that placing it set."},
		[]formula{marksKept(5), marksKept(5, 7)}},
	{Cause{"n-minus-1", "these are the answers for N-1. Check the loop bounds, and whether rows count from 0 or 1."},
		[]formula{shifted(-1)}},
	{Cause{"n-plus-1", "these are the answers for N+1. Check the loop bounds for <= where < is meant."},
		[]formula{shifted(+1)}},
}

func ofTotal(f func(total uint64) uint64) formula {
	return func(n int) (uint64, bool) { return f(published[n].Total), true }
}

// keptIn gives the total as a narrow type holds it.
func keptIn[T uint32 | int32 | uint16 | int16 | uint8 | int8](n int) (uint64, bool) {
	return uint64(T(published[n].Total)), true
}

// maxMiddleN is the largest board whose middle column is counted within a few seconds.
const maxMiddleN = 15

// withMiddle gives f the number of solutions whose first queen is in the middle column.
func withMiddle(f func(total, middle uint64) uint64) formula {
	return func(n int) (uint64, bool) {
		switch {
		case n%2 == 0:
			return f(published[n].Total, 0), true
		case n > maxMiddleN:
			return 0, false
		}
		// This kernel, unlike unrolled code, goes on from a prefix of any length.
		return f(published[n].Total, catalogue.Standard.Complete(n, []int{n / 2})), true
	}
}

func factorial(n int) (uint64, bool) {
	product := new(big.Int).MulRange(1, int64(n))
	return product.Uint64(), product.IsUint64()
}

// semiQueens counts queens that attack along only one diagonal: OEIS A099152.
func semiQueens(n int) (uint64, bool) {
	return listed(n, 1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297, 596483, 4698655, 40071743, 367854835)
}

// diagonalsOnly counts the boards with a piece in each row and no two on a diagonal.
func diagonalsOnly(n int) (uint64, bool) {
	return listed(n, 1, 2, 5, 24, 125, 796, 5635, 48042, 453947, 4834872, 56433455, 727449366)
}

// listed looks a size up in the answers for N=1, 2, 3 and so on.
func listed(n int, answers ...uint64) (uint64, bool) {
	if n > len(answers) {
		return 0, false
	}
	return answers[n-1], true
}

// marksKept is a search that never takes back some of its marks. Every queen that it
// tries blocks squares for good, so it finds a solution only where its first tries
// happen to make one: at N=5 and, if just one kind of diagonal stays marked, at N=7.
func marksKept(luckySizes ...int) formula {
	return func(n int) (uint64, bool) {
		if slices.Contains(luckySizes, n) {
			return 1, true
		}
		return 0, true
	}
}

func shifted(by int) formula {
	return func(n int) (uint64, bool) {
		counts, known := Published(n + by)
		return counts.Total, known
	}
}

// fits reports whether the formula gives every answer, and explains a wrong
// one. N=1 is left out, because many programs treat it apart. Zeros alone
// are no evidence, since nearly any mistake can give them.
func (f formula) fits(runs []Run) bool {
	explains, onlyZeros := false, true
	for _, run := range runs {
		if run.answer == nil || run.N == 1 {
			continue
		}
		want, known := f(run.N)
		if !known {
			continue
		}
		// A formula's negative answers are in two's complement.
		if run.answer.Cmp(big.NewInt(int64(want))) != 0 {
			return false
		}
		explains = explains || run.Verdict == Wrong
		onlyZeros = onlyZeros && want == 0
	}
	return explains && !onlyZeros
}

// mayBeOverrun reports whether a crash points to indexing past an array, by its words or its signal.
func mayBeOverrun(crash Run) bool {
	const shellSignals, windowsAccessViolation = 128, 0xc0000005 // a shell gives its child's signal as a status
	o := crash.outcome
	badAccess := o.Signal == syscall.SIGSEGV || o.Signal == syscall.SIGBUS ||
		o.Status == shellSignals+int(syscall.SIGSEGV) || uint32(o.Status) == windowsAccessViolation
	return badAccess || o.complaint().says(`(?i)index|subscript|bounds|segmentation|smashing|buffer|corrupt|malloc|free\(\)`)
}

// minEvidenceN is the number of sizes that must be tried for a cause to be more than a guess. Up to N=3 most counts are 0.
const minEvidenceN = 4

func allAre(runs []Run, verdict Verdict) bool {
	return !slices.ContainsFunc(runs, func(r Run) bool { return r.Verdict != verdict })
}

// repeatTime is about the longest that varying spends, beyond its first run.
const repeatTime = 2 * time.Second

// varying runs the failing sizes again, and returns the first two runs of one size that differ.
// A race can give one wrong answer twice, so a single size is not enough.
func varying(j Judgement, runAgain func(n int) Run) (first, second Run, found bool) {
	// No race follows a formula. And a program that prints a time last varies for that reason.
	if j.Cause != nil && slices.ContainsFunc(patterns, func(p pattern) bool { return p.Cause == *j.Cause }) || countIsBuried(j.Runs) {
		return Run{}, Run{}, false
	}
	start, repeated := time.Now(), false
	for _, run := range j.Runs {
		if run.Verdict != Crashed && (run.Verdict != Wrong || run.answer == nil) {
			continue
		}
		if repeated && time.Since(start).Seconds()+run.Seconds > repeatTime.Seconds() {
			break
		}
		again := runAgain(run.N)
		repeated = true
		if again.answer != nil && (run.answer == nil || again.answer.Cmp(run.answer) != 0) {
			return run, again, true
		}
	}
	return Run{}, Run{}, false
}

// diagnose returns the one cause that fits the runs, of which some failed, or nil.
func diagnose(runs []Run) *Cause {
	runs = finished(runs)
	right := slices.IndexFunc(runs, func(r Run) bool { return r.Verdict != Right })
	if right < 0 || len(runs) < minEvidenceN || countIsBuried(runs) {
		return nil
	}
	if runs[0].N == 1 && allAre(runs[1:], Right) && runs[0].Verdict != TooMuchMemory && !runs[0].outcome.lastNumberMayHelp() {
		return &Cause{"n-1-missed", "N=1 is missed. One queen on one square is a solution, and the first row is also the last."}
	}
	var fitting []*Cause
	for _, p := range patterns {
		if slices.ContainsFunc(p.forms, func(f formula) bool { return f.fits(runs) }) {
			fitting = append(fitting, &p.Cause)
		}
	}
	switch len(fitting) {
	case 0:
		return cmp.Or(oneAnswer(runs), outgrown(right, runs[right:]))
	case 1:
		return fitting[0]
	}
	return nil // too few sizes to tell two causes apart
}

const whereTheSizeGoes = "N comes on standard input, or in place of '{n}' if the command has that among its arguments."

// oneAnswer recognises the same answer at every size.
func oneAnswer(runs []Run) *Cause {
	answer := runs[0].answer
	differs := func(r Run) bool { return r.answer == nil || r.answer.Cmp(answer) != 0 }
	if answer == nil || slices.ContainsFunc(runs, differs) || alwaysZero(runs) {
		return nil
	}
	return &Cause{"n-unread", fmt.Sprintf("N has no effect: the answer is %d at every size. The solver may have a fixed size, or want other input. %s", answer, whereTheSizeGoes)}
}

// alwaysZero reports whether enough sizes were tried, and each gave 0. A function that does so
// loses its total. A program may just as well have found no board in its input, so it gets a hint.
func alwaysZero(runs []Run) bool {
	runs = finished(runs)
	return len(runs) >= minEvidenceN && !slices.ContainsFunc(runs, func(r Run) bool { return r.answer == nil || r.answer.Sign() != 0 })
}

const howTotalsAreLost = "added to a copy, or a recursive call's result may be dropped, or the test for a full board may never be true."

// outgrown recognises a program that is right at some sizes and fails at all the larger ones.
func outgrown(rightSizes int, larger []Run) *Cause {
	rightTo := larger[0].N - 1
	if rightSizes == 0 {
		return nil
	}
	const remedy = "Size it from N: a board has 2N-1 diagonals each way."
	if rightTo >= minEvidenceN-1 && allAre(larger, Crashed) && mayBeOverrun(larger[0]) {
		return &Cause{"fixed-array", fmt.Sprintf("a fixed-size array is too small from N=%d on. %s", rightTo+1, remedy)}
	}
	// A wrong number says less than a crash, so more must be right before it: many mistakes first show at N=4 or 5.
	// And a single wrong size may have any cause.
	const minRightTo, minWrongSizes = 5, 2
	hasOtherCause := func(r Run) bool {
		wrongNumber := r.Verdict == Wrong && r.answer != nil
		return !wrongNumber && (r.Verdict != Crashed || !mayBeOverrun(r))
	}
	if rightTo < minRightTo || len(larger) < minWrongSizes || slices.ContainsFunc(larger, hasOtherCause) {
		return nil
	}
	return &Cause{"fixed-array", fmt.Sprintf("it is right up to N=%d and wrong after it, as when an array, a table or a bit mask has a fixed size. %s", rightTo, remedy)}
}
