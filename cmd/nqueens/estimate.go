package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

func estimateCommand() *cobra.Command {
	var options long.SampleOptions
	var variant, budget string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "estimate N",
		Short: "Project a count, its time and its memory from a sample",
		Long: `Run a seeded random sample of a board's units within a time budget, and project
the core time and memory of the full count, and the count with a 95% interval.
It samples the rung that count would use, unless --variant names another.
A cluster repeats some set-up, so its core time is projected apart.

If the sample contradicts the published count, the status is 1.`,
		Example: "  nqueens estimate 22\n  nqueens estimate 25 --budget 5m --jobs 4\n  nqueens estimate 18 --variant bitmask\n  nqueens estimate 24 --shards 1000 --threads 2",
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := sizeArgumentUpTo(cmd, args, unit.MaxBigN)
			if err != nil {
				return err
			}
			rung, err := rungToSample(variant, n)
			if err != nil {
				return exit.Usage(err)
			}
			options.Budget, err = input.Duration(budget)
			if err != nil {
				return exit.Usage(fmt.Errorf("--budget %w", err))
			}
			if err := cmp.Or(counting.CheckJobs(options.Jobs), options.Cluster.Check()); err != nil {
				return exit.Usage(err)
			}
			bar := cli.NewBar("sampling", false, 0)
			options.Progress = func(spent time.Duration) {
				bar.Update(int(1000*min(spent.Seconds()/options.Budget.Seconds(), 1)), 1000)
			}
			e, err := long.Sample(cmd.Context(), rung, n, options)
			bar.Clear()
			if err != nil {
				return exit.Failure(err)
			}
			result := newEstimateResult(n, rung.Name, options, e)
			return result.print(cmd, asJSON)
		},
	}
	cmd.Flags().StringVar(&variant, "variant", "", "the `rung` to sample (default: the fastest available)")
	cmd.Flags().StringVar(&budget, "budget", "10s", "the `time` to sample for")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the `number` that chooses the sample")
	cmd.Flags().IntVarP(&options.Jobs, "jobs", "j", 1, "number of `threads` to sample on, at most one for each core")
	cmd.Flags().IntVar(&options.Cluster.Shards, "shards", 64, "the `number` of shards of the cluster whose cost is projected")
	cmd.Flags().IntVar(&options.Cluster.Threads, "threads", 8, "the `number` of threads of each of those shards")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	completeVariants(cmd)
	return cmd
}

// rungToSample returns the named rung or, without a name, the one that a count would use.
func rungToSample(name string, n int) (*catalogue.Rung, error) {
	rung, err := catalogue.Lookup(cmp.Or(name, catalogue.Default(n).Name))
	if err != nil {
		return nil, err
	}
	return rung, cmp.Or(rung.CheckUnits("an estimate"), rung.Check(n))
}
