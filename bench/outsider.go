package bench

import (
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
	"github.com/nqueens/nqueens/variants"
)

// An outsider is a contender that runs as a whole process.
type outsider struct {
	Name    string
	Command []string
	Limits  judge.Limits
}

// isProgramName keeps out what the benchmark format reserves, such as spaces and slashes.
func isProgramName(name string) bool {
	// Compiled here, not at start-up: it takes longer than counting a small board.
	return regexp.MustCompile(`^[\pL\pN][\pL\pN_.+#-]{0,39}$`).MatchString(name)
}

// parsePrograms reads contenders given as NAME=COMMAND. A command is split
// into words as a shell would split it, and nothing in it is expanded.
func parsePrograms(specs []string, limits judge.Limits) ([]outsider, error) {
	var programs []outsider
	for _, spec := range specs {
		name, command, _ := strings.Cut(spec, "=")
		name = strings.TrimSpace(name)
		words, err := splitCommand(command, runtime.GOOS)
		_, notRung := variants.Lookup(name)
		problem := ""
		switch {
		case err != nil:
			problem = "ends inside a quote or an escape: close it"
		case len(words) == 0:
			problem = "is not NAME=COMMAND, such as mine='python3 solver.py'"
		case !isProgramName(name):
			problem = "has a bad name: use up to 40 letters, digits and _.+#-"
		case notRung == nil || slices.ContainsFunc(programs, func(p outsider) bool { return p.Name == name }):
			problem = "has a name that is taken: choose another"
		}
		if problem != "" {
			return nil, fmt.Errorf("--against %s %s", input.Quote(spec, 60), problem)
		}
		programs = append(programs, outsider{name, words, limits})
	}
	return programs, nil
}

// Run times whole counts, each from the program's start to its exit.
func (p outsider) Run(ctx context.Context, slice worker.Slice) (result worker.Result, err error) {
	for range slice.Calls {
		outcome, err := p.checkedRun(ctx, slice.N)
		if err != nil {
			return result, timing.Named{Err: err}
		}
		result.Elapsed += outcome.Elapsed
	}
	return result, nil
}

func (p outsider) checkedRun(ctx context.Context, n int) (judge.Outcome, error) {
	outcome, err := judge.Solve(ctx, p.Command, n, p.Limits)
	if err != nil {
		return outcome, err
	}
	answer, err := outcome.Answer()
	if err != nil {
		err = fmt.Errorf("at N=%d, %s %w", n, p.Name, err)
	} else {
		err = timing.CheckCount(p.Name, n, answer.String())
	}
	if err != nil {
		return outcome, fmt.Errorf("%w%s", err, outcome.Advice())
	}
	return outcome, nil
}

// startUp returns the program's time on a board that needs no search to speak
// of, or 0 if it does not run there. It waits no longer than limit for one run.
func (p outsider) startUp(ctx context.Context, limit time.Duration) time.Duration {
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

// startUpWarnings names, for each size of a race, the contenders that spend
// over a third of their time in starting. startUps holds that time by name.
func startUpWarnings(set *results.Set, startUps map[string]time.Duration) []string {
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

// splitCommand splits a command into words as a shell would, on the system
// named by goos. On Windows a backslash is part of a path, and escapes nothing.
func splitCommand(command, goos string) ([]string, error) {
	if goos == "windows" {
		command = escapeBackslashes(command)
	}
	return shellquote.Split(command)
}

// escapeBackslashes doubles the backslashes that a shell would take as escapes: all outside single quotes.
func escapeBackslashes(command string) string {
	var out strings.Builder
	var quote byte // the mark that opened the quote we are in, or 0
	for _, c := range []byte(command) {
		switch {
		case c == '\\' && quote != '\'':
			out.WriteByte(c)
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		}
		out.WriteByte(c)
	}
	return out.String()
}
