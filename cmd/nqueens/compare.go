package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/timing"
)

const maxCompareJobs = 1024

type compareFlags struct {
	cli.CompareFlags
	request timing.Request
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare BASE OTHER...",
		Short: "Tell whether a rung, a build setting or a commit is faster, and by how much",
		Long: `Time the contenders in short slices, in random order, on one thread, and check
every result. Each gets its mean time and allocations, its ratio to the base,
a 95% interval and a verdict.

A contender is a rung and any build settings, after commas:

` + builds.SettingsHelp + `

In a checkout, the contenders are built from its source, with their functions
aligned alike. Settings need that. With --layouts, or a setting for the build,
each round has a link layout of its own, so that no luck is called a gain.`,
		Example: `  nqueens compare bitmask unrolled
  nqueens compare bitmask bitmask,goamd64=v3 bitmask,pgo=on
  nqueens compare simd,rev=HEAD simd --size 15
  nqueens compare recursive iterative --layouts --budget 30s`,
		RunE:              flags.run,
		ValidArgsFunction: cobra.FixedCompletions(rungNames(catalogue.All()), cobra.ShellCompDirectiveNoFileComp),
	}
	cli.ParsedFlag(cmd, &flags.request.N, counting.ParseSize, "size", "", "the board size `N` (default: one that suits the contenders)")
	cmd.Flags().IntVar(&flags.request.Threads, "jobs", 1, "count each board on so many `threads`")
	flags.Register(cmd, paired.DefaultBudget.String())
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, contenders []string) error {
	r := f.request
	if r.Threads < 1 || r.Threads > maxCompareJobs {
		return exit.Usage(fmt.Errorf("--jobs %d is out of range: give 1 to %d", r.Threads, maxCompareJobs))
	}
	if err := checkOutput(f.Out); err != nil {
		return err
	}
	run := func(ctx context.Context, common paired.Request) (*paired.Comparison, error) {
		r.Request = common
		c, err := r.Run(ctx)
		if err != nil {
			return nil, err
		}
		r.N = c.N
		return &c.Comparison, nil
	}
	withSize := func(summary paired.Summary) any {
		return struct {
			N int `json:"n"`
			paired.Summary
		}{r.N, summary}
	}
	return f.Run(cmd, contenders, run, withSize)
}
