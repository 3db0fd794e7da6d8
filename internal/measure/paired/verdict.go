package paired

import (
	"fmt"
	"math"
	"time"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

// MaxBudget bounds the time of one comparison.
const MaxBudget = 24 * time.Hour

// A Verdict is what an interval shows.
type Verdict string

// The verdicts.
const (
	Faster     Verdict = "faster"
	Slower     Verdict = "slower"
	Same       Verdict = "same" // any difference is within the precision
	Unresolved Verdict = "unresolved"
	New        Verdict = "new" // the base has nothing to compare it with
)

// A Finding is how one contender compares with the base.
type Finding struct {
	Interval           // widened for the number of findings that it stands among
	Alone     Interval // not widened
	Verdict   Verdict
	Precision float64
	// Allocations says whether an operation is shown to make more of them than the base's, or no more.
	Allocations Standing
	// Needs is a budget that is likely to resolve an unresolved finding.
	Needs time.Duration
}

// Judge compares a contender with the base. It is one of so many findings, which all together must be right 95% of the time.
func (m *Measurement) Judge(findings, contender int, precision float64) Finding {
	level := Confidence(findings)
	f := Judge(m.Ratio(contender, level), precision, m.Spent)
	f.Alone = m.Ratio(contender, confidence)
	f.Allocations = m.judgeAllocations(contender, level)
	return f
}

// Judge gives the verdict on an interval that took the time spent to measure.
// The precision is the largest difference that counts as none, such as 0.01.
func Judge(i Interval, precision float64, spent time.Duration) Finding {
	f := Finding{Interval: i, Alone: i, Precision: precision}
	switch {
	case i.Low >= 1/(1+precision) && i.High <= 1+precision:
		f.Verdict = Same
	case i.Low > 1:
		f.Verdict = Faster
	case i.High < 1:
		f.Verdict = Slower
	default:
		f.Verdict = Unresolved
		f.Needs = budgetToResolve(i, precision, spent)
	}
	return f
}

// budgetToResolve finds when the interval would either leave out 1 or fit within
// the precision. It narrows with the square root of the time.
func budgetToResolve(i Interval, precision float64, spent time.Duration) time.Duration {
	const allowance = 2 // the next run's ratio will not be quite this one's
	difference := math.Abs(math.Log(i.Ratio))
	wanted := max(difference, math.Log1p(precision)-difference)
	narrowing := math.Log(i.High/i.Low) / 2 / wanted
	seconds := min(allowance*narrowing*narrowing*spent.Seconds(), 2*MaxBudget.Seconds())
	for _, step := range []float64{3600, 60, 10} {
		if seconds > 2*step {
			return time.Duration(math.Ceil(seconds/step)*step) * time.Second
		}
	}
	return time.Duration(math.Ceil(seconds)) * time.Second
}

// Words spells the verdict, such as "faster by 3.1%".
func (f Finding) Words() string {
	switch {
	case f.Verdict == Faster:
		return "faster by " + margin(f.Ratio)
	case f.Verdict == Slower:
		return "slower by " + margin(1/f.Ratio)
	case f.Verdict == Same:
		return "the same within " + percentText(f.Precision)
	case f.Verdict == New:
		return string(New)
	case f.Needs > MaxBudget:
		return "unresolved: even a day would not do at this precision"
	}
	return "unresolved: needs a budget of about " + spell.FlagDuration(f.Needs)
}

// margin spells a ratio above 1.
func margin(ratio float64) string {
	switch {
	case ratio >= 100:
		return fmt.Sprintf("a factor of %.0f", ratio)
	case ratio >= 1.5:
		return fmt.Sprintf("a factor of %.3g", ratio)
	case ratio >= 1.01:
		return fmt.Sprintf("%.1f%%", 100*(ratio-1))
	}
	return fmt.Sprintf("%.2f%%", 100*(ratio-1))
}
