package race

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/results"
)

// StartUp returns the program's time on a board that needs no search to speak
// of, or 0 if it does not run there. It waits no longer than limit for one run.
func (p Program) StartUp(ctx context.Context, limit time.Duration) time.Duration {
	const trivialN, runs = 4, 3
	p.Limits.Time = limit
	var times []time.Duration
	for range runs {
		outcome, err := judge.Solve(ctx, p.Command, trivialN, p.Limits)
		if err != nil || outcome.Ending != judge.Exited {
			return 0
		}
		times = append(times, outcome.Elapsed)
	}
	slices.Sort(times)
	return times[runs/2]
}

// StartUpWarnings names, for each size of a race, the contenders that spend
// over a third of their time in starting. startUps holds that time by name.
func StartUpWarnings(set *results.Set, startUps map[string]time.Duration) []string {
	var warnings []string
	timings := set.Timings()
	for _, n := range set.Sizes(results.Process) {
		var names []string
		for _, key := range set.Keys(results.Process) {
			if key.N == n && 3*startUps[key.Name].Seconds() > timings[key].Center {
				names = append(names, key.Name)
			}
		}
		if names != nil {
			warnings = append(warnings, fmt.Sprintf("at N=%d the race times start-up, which is over a third of the time of %s: to compare the searches, give larger --sizes",
				n, strings.Join(names, ", ")))
		}
	}
	return warnings
}
