// Calibrate measures how often nqueens compare, nqueens bench and benchpair are right,
// on contenders whose true difference is known, and prints a Markdown table.
// Run it in a checkout, with nothing else running:
//
//	go run ./internal/timing/calibrate
//	go run ./internal/timing/calibrate -machine busy -rows none,1% -runs 20
//
// Each row runs in a process of its own. On the busy machine another process keeps a core busy.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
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
	spins := flag.Bool("spin", false, "be the busy process, until standard input ends")
	jobs := flag.Int("jobs", 1, "the rows that run at once")
	alone := flag.Bool("row", false, "be the process of one row")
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
	if *runs < 0 || *jobs < 1 || *budget < 0 || flag.NArg() > 0 || slices.ContainsFunc(states, isUnknown) {
		exit(2, fmt.Errorf("bad arguments %q: see -help", os.Args[1:]))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	if *alone {
		err = selected[0].print(ctx, states[0])
	} else {
		err = printTable(ctx, selected, states, *jobs)
	}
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

func printTable(ctx context.Context, selected []row, machines []string, jobs int) error {
	fmt.Println("| command | true difference | machine | time of a run | runs | called different | interval holds the truth | median interval |")
	fmt.Println("| --- | --- | --- | ---: | ---: | ---: | ---: | ---: |")
	for _, machine := range machines {
		if err := printRows(ctx, selected, machine, jobs); err != nil {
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

// printRows runs the rows side by side, and prints them in their order.
func printRows(ctx context.Context, selected []row, machine string, jobs int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if machine == "busy" {
		stop, err := startBusyProcess(self)
		if err != nil {
			return err
		}
		defer stop()
	}
	var processes errgroup.Group
	processes.SetLimit(jobs)
	lines := make([][]byte, len(selected))
	for i, r := range selected {
		processes.Go(func() (err error) {
			cmd := exec.CommandContext(ctx, self, "-row", "-rows", r.name, "-machine", machine, "-runs", fmt.Sprint(r.runs), "-budget", r.budget.String())
			cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // it has folders to remove
			cmd.Stderr = os.Stderr
			lines[i], err = cmd.Output()
			return err
		})
	}
	err = processes.Wait()
	fmt.Printf("%s", slices.Concat(lines...))
	return err
}

// print makes the row's runs in this process, and prints its line of the table.
func (r *row) print(ctx context.Context, machine string) error {
	runtime.GOMAXPROCS(1)        // it has one core, for whatever it does between the runs too
	defer worker.HoldBallast()() // as the commands do
	outcomes, err := r.measure(ctx, r)
	if err != nil {
		return err
	}
	fmt.Printf("| `%s` | %s | %s | %s | %d | %s |\n", r.command, r.truth, machine, spell.FlagDuration(r.budget), r.runs, summary(outcomes, 1+r.extra, r.doubt))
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

// startBusyProcess starts this program again, to keep one core busy.
func startBusyProcess(self string) (stop func(), err error) {
	cmd := exec.Command(self, "-spin")
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stop = func() {
		input.Close()
		cmd.Wait()
	}
	return stop, cmd.Start()
}

// spin branches and walks through memory, so it competes for caches as well as for time.
func spin() {
	go func() {
		io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	memory := make([]uint32, 4<<20)
	for at := uint32(time.Now().UnixNano()); ; at = at*1664525 + 1013904223 {
		if cell := &memory[at>>10]; *cell&1 == 0 {
			*cell += at >> 20
		} else {
			*cell /= 3
		}
	}
}
