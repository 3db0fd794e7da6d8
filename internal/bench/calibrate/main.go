// Calibrate measures how often nqueens compare and nqueens bench are right,
// on contenders whose true difference is known, and prints a Markdown table.
// Run it in a checkout, with nothing else running. In full it takes about 35 minutes:
//
//	go run ./internal/bench/calibrate
//	go run ./internal/bench/calibrate -machine busy -rows none,1% -runs 20
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

func main() {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	chosen := flag.String("rows", strings.Join(names, ","), "the rows to run")
	machines := flag.String("machine", "quiet,busy", "the states of the machine; busy starts a process that keeps a core busy")
	runs := flag.Int("runs", 0, "the runs of each row (default: the row's own, up to 200)")
	budget := flag.Duration("budget", 0, "the time of each run (default: the row's own)")
	spins := flag.Bool("spin", false, "be the busy process, until standard input ends")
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
		r := rows[at]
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
	copies := new(copyPool)
	defer copies.close()
	fmt.Println("| command | true difference | machine | time of a run | runs | called different | interval holds the truth | median interval |")
	fmt.Println("| --- | --- | --- | ---: | ---: | ---: | ---: | ---: |")
	for _, r := range selected {
		for _, machine := range machines {
			outcomes, err := r.repeat(ctx, copies, machine == "busy")
			if err != nil {
				return err
			}
			fmt.Printf("| `%s` | %s | %s | %s | %d | %s |\n", r.command, r.truth, machine, paired.ShortDuration(r.budget), r.runs, summary(outcomes))
		}
	}
	var machine []string
	for _, setting := range measure.Machine() {
		machine = append(machine, setting.Value)
	}
	fmt.Printf("\nMeasured on %s, with %d cores.\n", strings.Join(machine, ", "), runtime.NumCPU())
	return nil
}

// repeat makes all runs of a row.
func (r row) repeat(ctx context.Context, copies *copyPool, busy bool) ([]outcome, error) {
	if busy {
		stop, err := startBusyProcess()
		if err != nil {
			return nil, err
		}
		defer stop()
	}
	var outcomes []outcome
	for range r.runs {
		o, err := r.run(ctx, r, copies)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

// summary returns the last three cells of a row.
func summary(outcomes []outcome) string {
	different, held := 0, 0
	var margins []float64
	for _, o := range outcomes {
		if o.different {
			different++
		}
		if o.holdsTruth {
			held++
		}
		margins = append(margins, o.margin)
	}
	slices.Sort(margins)
	margin := margins[len(margins)/2]
	if margin == 0 {
		return fmt.Sprintf("%d | no interval | no interval", different)
	}
	return fmt.Sprintf("%d | %d | ±%.2f%%", different, held, 100*margin)
}

// startBusyProcess starts this program again, to keep one core busy.
func startBusyProcess() (stop func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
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
