package paired

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// Terms say how closely a comparison looks.
type Terms struct {
	Budget    time.Duration
	Precision float64 // the largest difference that counts as none, such as 0.01
	Gate      *Gate   // nil for none
}

// Flags are the Terms as a user types them. Every command that compares has the same.
type Flags struct{ budget, precision, gate string }

// A FlagSet is the part of a command's flags that Register needs.
type FlagSet interface {
	StringVar(value *string, name, initial, usage string)
}

// Register adds --budget, --precision and --fail-if-slower to a command.
func (f *Flags) Register(set FlagSet) {
	set.StringVar(&f.budget, "budget", DefaultBudget.String(), "the `time` to measure for, once built")
	set.StringVar(&f.precision, "precision", percentText(DefaultPrecision), "the largest `difference` that counts as the same")
	set.StringVar(&f.gate, "fail-if-slower", "", "exit with 1 if a contender takes over `P%` more time than the base, and with 3 if that stays open")
}

// Terms reads the flags.
func (f *Flags) Terms() (t Terms, err error) {
	t.Budget, err = ParseBudget(f.budget)
	if err != nil {
		return t, err
	}
	t.Precision, err = parsePercent("--precision", f.precision, 0.001, 100)
	if err != nil || f.gate == "" {
		return t, err
	}
	t.Gate = new(Gate)
	t.Gate.Allowed, err = parsePercent("--fail-if-slower", f.gate, 0, 10000)
	return t, err
}

// ParseBudget reads the value of --budget.
func ParseBudget(text string) (time.Duration, error) {
	budget, err := input.Duration(text)
	if err != nil {
		return 0, fmt.Errorf("--budget %w", err)
	}
	if budget > MaxBudget {
		return 0, fmt.Errorf("--budget %s is too long: give at most %s", ShortDuration(budget), ShortDuration(MaxBudget))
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

func percentText(fraction float64) string { return strconv.FormatFloat(100*fraction, 'g', 6, 64) + "%" }

// A Gate turns findings into an exit status, for CI.
type Gate struct {
	Allowed float64 // the share of time that a contender may take beyond the base's
}

// Check returns nil if there is no gate, or if every contender is shown to pass
// it. The error has the status of a failure if one is shown not to, and is
// otherwise undecided. There is a name for each finding.
func (g *Gate) Check(names []string, findings []Finding) error {
	if g == nil {
		return nil
	}
	least := 1 / (1 + g.Allowed) // the least ratio that passes
	var failed, open []string
	for i, f := range findings {
		if f.High < least {
			failed = append(failed, names[i])
		} else if !(f.Low >= least) { // a NaN too
			open = append(open, names[i])
		}
	}
	limit := percentText(g.Allowed)
	if failed != nil {
		return exit.Failure(fmt.Errorf("over %s more time than the base is taken by %s", limit, strings.Join(failed, ", ")))
	}
	if open != nil {
		return exit.With(exit.StatusUndecided, fmt.Errorf(
			"it is open whether over %s more time than the base is taken by %s: give a longer --budget", limit, strings.Join(open, ", ")))
	}
	return nil
}
