package paired

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// Terms say how closely a comparison looks.
type Terms struct {
	Budget    time.Duration // 0 leaves it to the way of timing
	Precision float64       // the largest difference that counts as none, such as 0.01
	Gate      Gate
}

// ParseBudget reads the time for a comparison.
func ParseBudget(text string) (time.Duration, error) {
	budget, err := input.Duration(text)
	if budget > MaxBudget {
		return 0, fmt.Errorf("%s is too long: give at most %s", spell.FlagDuration(budget), spell.FlagDuration(MaxBudget))
	}
	return budget, err
}

// ParsePrecision reads the largest difference that counts as none.
func ParsePrecision(text string) (float64, error) { return parsePercent(text, 0.001, 100) }

// ParseLimit reads the share of time that a gate allows.
func ParseLimit(text string) (float64, error) { return parsePercent(text, 0, 10000) }

// parsePercent reads a flag such as "0.5%" or "0.5", and returns 0.005.
func parsePercent(text string, least, most float64) (float64, error) {
	number := strings.TrimSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !(percent >= least && percent <= most) { // a NaN too
		return 0, fmt.Errorf("%s is not a percentage from %g to %g: give one such as 0.5%%", input.Quote(text, 40), least, most)
	}
	return percent / 100, nil
}

func percentText(fraction float64) string { return spell.Percent(fraction, -1) }

// A Gate turns findings into an exit status, for CI. The zero value passes everything.
type Gate struct {
	Time        bool    // whether it judges time
	Allowed     float64 // the share of time that a contender may take beyond the base's
	Allocations bool    // whether it judges allocations
}

func (g Gate) isSet() bool { return g.Time || g.Allocations }

// A Standing is what a gate makes of a finding. A greater one is worse.
type Standing int

// The standings.
const (
	Passes Standing = iota
	Open            // the interval reaches to both sides of the limit
	Fails
)

// Judge holds a finding against all that the gate judges.
func (g Gate) Judge(f Finding) Standing { return max(g.judgeTime(f), g.judgeAllocations(f)) }

func (g Gate) judgeAllocations(f Finding) Standing {
	if !g.Allocations {
		return Passes
	}
	return f.Allocations
}

// judgeTime holds a finding's time against the limit.
//
// One failure fails the whole gate, so each of many results is a chance of a false alarm, and a failure
// needs the widened interval. To pass, every result must pass, and more of them only make that harder.
func (g Gate) judgeTime(f Finding) Standing {
	least := 1 / (1 + g.Allowed) // the least ratio that passes
	switch {
	case !g.Time || f.Verdict == New:
		return Passes
	case f.High < least:
		return Fails
	case f.Alone.Low >= least:
		return Passes
	}
	return Open // a NaN too
}
