// Calibrate measures how often nqueens compare, nqueens bench and benchpair are right,
// on contenders whose true difference is known, and prints a Markdown table.
// Run it in a checkout, with nothing else running:
//
//	go run ./internal/timing/calibrate
//	go run ./internal/timing/calibrate -machine busy -rows none,1% -runs 20
//
// On the busy machine another process keeps a core busy.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

func main() {
	var names []string
	all := slices.Concat(rows, pairRows)
	for _, r := range all {
		names = append(names, r.name)
	}
	chosen := flag.String("rows", strings.Join(names[:len(rows)], ","), "the rows to run; there are also "+strings.Join(names[len(rows):], ","))
	machines := flag.String("machine", "quiet,busy", "the states of the machine")
	runs := flag.Int("runs", 0, "the runs of each row (default: the row's own, up to 200)")
	budget := flag.Duration("budget", 0, "the time of each run (default: the row's own)")
	spins := flag.Bool("spin", false, "be the busy process")
	flag.Parse()
	if *spins {
		spin()
	}

	var selected []row
	for name := range strings.SplitSeq(*chosen, ",") {
		at := slices.Index(names, strings.TrimSpace(name))
		if at < 0 {
			exit(2, fmt.Errorf("unknown row %q: choose from %s", name, strings.Join(names, ", ")))
		}
		r := all[at]
		r.runs, r.budget = cmp.Or(*runs, r.runs), cmp.Or(*budget, r.budget)
		selected = append(selected, r)
	}
	states := strings.Split(*machines, ",")
	isUnknown := func(state string) bool { return state != "quiet" && state != "busy" }
	if *runs < 0 || *budget < 0 || flag.NArg() > 0 || slices.ContainsFunc(states, isUnknown) {
		exit(2, fmt.Errorf("bad arguments %q: see -help", os.Args[1:]))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := printTable(ctx, selected, states)
	if ctx.Err() != nil {
		exit(130, errors.New("interrupted"))
	}
	if err != nil {
		exit(1, err)
	}
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, "calibrate:", err)
	os.Exit(status)
}

func printTable(ctx context.Context, selected []row, machines []string) error {
	fmt.Println("| command | true difference | machine | time of a run | runs | called different | interval holds the truth | median interval |")
	fmt.Println("| --- | --- | --- | ---: | ---: | ---: | ---: | ---: |")
	for _, machine := range machines {
		if err := printRows(ctx, selected, machine); err != nil {
			return err
		}
	}
	var machine []string
	for _, setting := range builds.Machine() {
		machine = append(machine, setting.Value)
	}
	fmt.Printf("\nMeasured on %s, with %d cores.\n", strings.Join(machine, ", "), runtime.NumCPU())
	return nil
}

func printRows(ctx context.Context, selected []row, machine string) error {
	if machine == "busy" {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		busy, err := child.Command{Args: []string{self, "-spin"}}.Start(ctx)
		if err != nil {
			return err
		}
		defer busy.Stop()
	}
	defer worker.HoldBallast()() // as the commands do
	for _, r := range selected {
		runtime.GOMAXPROCS(1) // a row has one core, for whatever it does between the runs too
		outcomes, err := r.measure(ctx, &r)
		if err != nil {
			return err
		}
		fmt.Printf("| `%s` | %s | %s | %s | %d | %s |\n", r.command, r.truth, machine, spell.FlagDuration(r.budget), r.runs, summary(outcomes, 1+r.extra, r.doubt))
	}
	return nil
}

// summary returns the last three cells of a row. Where the true ratio is above 1, only a verdict in that direction counts.
func summary(outcomes []outcome, truth, doubt float64) string {
	different, held := 0, 0
	var margins []float64
	for _, o := range outcomes {
		if o.verdict == paired.Faster || o.verdict == paired.Slower && truth == 1 {
			different++
		}
		if o.Low <= truth*(1+doubt) && truth/(1+doubt) <= o.High {
			held++
		}
		margins = append(margins, math.Sqrt(o.High/o.Low)-1)
	}
	if outcomes[0].Ratio == 0 {
		return fmt.Sprintf("%d | no interval | no interval", different)
	}
	slices.Sort(margins)
	return fmt.Sprintf("%d | %d | ±%.2f%%", different, held, 100*margins[len(margins)/2])
}

// spin branches and walks through memory, so it competes for caches as well as for time.
func spin() {
	memory := make([]uint32, 4<<20)
	for at := uint32(time.Now().UnixNano()); ; at = at*1664525 + 1013904223 {
		if cell := &memory[at>>10]; *cell&1 == 0 {
			*cell += at >> 20
		} else {
			*cell /= 3
		}
	}
}
