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

// ParseTerms reads the values of --budget, --precision and --fail-if-slower. Only the precision must be given.
func ParseTerms(budget, precision, limit string) (t Terms, err error) {
	if budget != "" {
		if t.Budget, err = ParseBudget(budget); err != nil {
			return t, err
		}
	}
	t.Precision, err = parsePercent("--precision", precision, 0.001, 100)
	if err != nil || limit == "" {
		return t, err
	}
	t.Gate.Time = true
	t.Gate.Allowed, err = parsePercent("--fail-if-slower", limit, 0, 10000)
	return t, err
}

// ParseBudget reads the value of --budget.
func ParseBudget(text string) (time.Duration, error) {
	budget, err := input.Duration(text)
	if err != nil {
		return 0, fmt.Errorf("--budget %w", err)
	}
	if budget > MaxBudget {
		return 0, fmt.Errorf("--budget %s is too long: give at most %s", spell.FlagDuration(budget), spell.FlagDuration(MaxBudget))
	}
	return budget, nil
}

// parsePercent reads a flag such as "0.5%" or "0.5", and returns 0.005.
func parsePercent(flag, text string, least, most float64) (float64, error) {
	number := strings.TrimSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !(percent >= least && percent <= most) { // a NaN too
		return 0, fmt.Errorf("%s %s is not a percentage from %g to %g: give one such as 0.5%%", flag, input.Quote(text, 40), least, most)
	}
	return percent / 100, nil
}

func percentText(fraction float64) string { return spell.Percent(fraction, -1) }
