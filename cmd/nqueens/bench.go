package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/bench"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/study/report"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/safefile"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

const maxSamples = 1000

type benchFlags struct {
	options      bench.Options
	race         bench.Race
	out, profile string
}

func benchCommand() *cobra.Command {
	var flags benchFlags
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Verify the rungs, measure them, and show what each one buys",
		Long: `Verify the rungs, then time them on one thread in short slices, in random order,
which are dealt into the samples. Every result is checked, and the statistics
are benchstat's. To judge a gain of a percent or two, use compare.

By default every rung runs N=8 and 12, and the quick ones 14 and 16, in about a
minute. Sizes given with --sizes are never skipped.

--against adds a program of yours, which gets N as it does from verify. The rungs
then run as whole processes too. --ablate measures all 18 specs of the generator
instead, at N=12 by default, and needs the Go toolchain.`,
		Example: `  nqueens bench
  nqueens bench --variant bitmask,unrolled --sizes 14 --out results.txt
  nqueens bench --sizes 12 --against 'mine=python3 solver.py'
  nqueens bench --ablate`,
		Args: cli.NoArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	cmd.Flags().StringSliceVar(&flags.options.Variants, "variant", nil, "the rungs to measure, as `A,B` (default: all)")
	cli.ParsedFlag(cmd, &flags.options.Sizes, counting.ParseSizeList, "sizes", "", "board sizes, as `8,12` or 8-12")
	cmd.Flags().IntVar(&flags.options.Count, "count", 10, "number of `samples`; an interval needs 6")
	cmd.Flags().StringVar(&flags.options.Base, "base", "", "the `RUNG` that all others are set against (default: the textbook, or the first named)")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the samples to `FILE`, in the Go benchmark format")
	cmd.Flags().StringVar(&flags.profile, "profile", "", "write a CPU profile of each rung into `DIR`")
	cmd.Flags().StringArrayVar(&flags.race.Against, "against", nil, "race an outside program, given as `NAME=COMMAND`; repeatable")
	cli.ParsedFlag(cmd, &flags.race.TimeLimit, input.Duration, "time-limit", "10m", "an outside program's `time` for one run")
	cmd.Flags().BoolVar(&flags.race.LastNumber, "last-number", false, "take the last whole number that an outside program prints as its count")
	cmd.Flags().BoolVar(&flags.options.Ablate, "ablate", false, "measure every combination of state, control and symmetry")
	completeVariants(cmd)
	completeFlag(cmd, "base", rungNames(catalogue.All())...)
	return cmd
}

func (f benchFlags) run(cmd *cobra.Command) error {
	options, err := f.parse(cmd)
	if err != nil {
		return exit.Usage(err)
	}
	stale := builds.StaleWarning(cmd.Context())
	defer worker.HoldBallast()()
	display := cli.StageDisplay{Command: cmd}
	options.Note = display.Note
	options.Progress = func(done, total int) { display.Progress("bench", done, total) }
	outcome, err := bench.Run(cmd.Context(), options)
	display.Clear()
	if err != nil {
		return exit.Failure(err)
	}
	// The files come first: a closed pipe must not cost the samples.
	saveErr := f.save(outcome)
	set, _, err := results.Parse(outcome.Samples)
	if err != nil {
		return exit.Failure(err)
	}
	lines := append([]string{strings.TrimSuffix(report.Text(set, outcome.Base), "\n")}, outcome.Skipped...)
	if err := cli.PrintText(cmd, strings.Join(lines, "\n")+"\n"); err != nil {
		return err
	}
	for _, warning := range append(report.Warnings(set), outcome.Warnings...) {
		cli.Notef(cmd, "Warning: %s.", warning)
	}
	if stale != "" {
		cli.Notef(cmd, "Warning: %s", stale)
	}
	return exit.Failure(saveErr)
}

// parse refuses bad flags before any time is spent.
func (f benchFlags) parse(cmd *cobra.Command) (o bench.Options, err error) {
	if err := cli.RefuseTogether(cmd, "ablate", "variant", "base", "against", "profile"); err != nil {
		return o, err
	}
	if err := cli.RefuseTogether(cmd, "against", "profile"); err != nil {
		return o, err
	}
	for _, flag := range []string{"time-limit", "last-number"} {
		if cmd.Flags().Changed(flag) && f.race.Against == nil {
			return o, fmt.Errorf("--%s is for outside programs: add --against, or leave it out", flag)
		}
	}
	if f.options.Count < 1 || f.options.Count > maxSamples {
		return o, fmt.Errorf("--count %d is out of range: give 1 to %d samples", f.options.Count, maxSamples)
	}
	o = f.options
	o.Base, o.Profile = strings.TrimSpace(o.Base), f.profile != ""
	o.Variants, err = variantNames(f.options.Variants)
	if err != nil {
		return o, err
	}
	if f.race.Against != nil {
		o.Race = &f.race
		if o.Race.Nqueens, err = os.Executable(); err != nil {
			return o, exit.Failure(err)
		}
	}
	if err := checkOutput(f.out); err != nil || f.profile == "" {
		return o, err
	}
	if err := os.MkdirAll(f.profile, 0o777); err != nil {
		return o, fmt.Errorf("cannot make the directory %s: %w", f.profile, safefile.Cause(err))
	}
	return o, nil
}

func (f benchFlags) save(outcome *bench.Results) error {
	if f.out != "" {
		if err := safefile.Write(f.out, outcome.Samples); err != nil {
			return err
		}
	}
	for name, profile := range outcome.Profiles {
		if err := safefile.Write(filepath.Join(f.profile, name+".pprof"), profile); err != nil {
			return err
		}
	}
	return nil
}
