package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/long/estimate"
	"github.com/nqueens/nqueens/internal/solver/run"
	"github.com/nqueens/nqueens/internal/study/forecast"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/progress"
)

func estimateCommand() *cobra.Command {
	var options estimate.Options
	var variant, budget string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "estimate N",
		Short: "Project a count, its time and its memory from a sample",
		Long: `Run a seeded random sample of a board's units within a time budget, and project
the core time and memory of the full count, and the count with a 95% interval.
It samples the rung that count would use, unless --variant names another.`,
		Example: "  nqueens estimate 22\n  nqueens estimate 25 --budget 5m --jobs 4\n  nqueens estimate 18 --variant bitmask",
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := sizeArgument(cmd, args)
			if err != nil {
				return err
			}
			rung, err := forecast.Rung(variant, n)
			if err != nil {
				return exit.Usage(err)
			}
			options.Budget, err = input.Duration(budget)
			if err != nil {
				return exit.Usage(fmt.Errorf("--budget %w", err))
			}
			if err := run.CheckJobs(options.Jobs); err != nil {
				return exit.Usage(err)
			}
			bar := progress.New("sampling", false, 0)
			options.Progress = func(spent time.Duration) {
				bar.Update(int(1000*min(spent.Seconds()/options.Budget.Seconds(), 1)), 1000)
			}
			result, err := forecast.Make(cmd.Context(), rung, n, options)
			bar.Clear()
			if err != nil {
				return exit.Failure(err)
			}
			if asJSON {
				return cli.PrintJSON(cmd, result)
			}
			return cli.PrintText(cmd, result.Text())
		},
	}
	cmd.Flags().StringVar(&variant, "variant", "", "the `rung` to sample (default: the fastest available)")
	cmd.Flags().StringVar(&budget, "budget", "10s", "the `time` to sample for")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the `number` that chooses the sample")
	cmd.Flags().IntVarP(&options.Jobs, "jobs", "j", 1, "number of `threads` to sample on, at most one for each core")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	completeVariants(cmd)
	return cmd
}
