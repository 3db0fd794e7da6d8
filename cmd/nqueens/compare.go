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
	size string
	jobs int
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
		ValidArgsFunction: completeContenders,
	}
	cmd.Flags().StringVar(&flags.size, "size", "", "the board size `N` (default: one that suits the contenders)")
	cmd.Flags().IntVar(&flags.jobs, "jobs", 1, "count each board on so many `threads`")
	flags.Register(cmd, paired.DefaultBudget.String())
	return cmd
}

func completeContenders(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, rung := range catalogue.All() {
		names = append(names, rung.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (f *compareFlags) run(cmd *cobra.Command, contenders []string) error {
	r, err := f.request()
	if err != nil {
		return exit.Usage(err)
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

// request refuses bad flags before any time is spent.
func (f *compareFlags) request() (r timing.Request, err error) {
	r = timing.Request{Threads: f.jobs}
	if f.jobs < 1 || f.jobs > maxCompareJobs {
		return r, fmt.Errorf("--jobs %d is out of range: give 1 to %d", f.jobs, maxCompareJobs)
	}
	if f.size != "" {
		r.N, err = counting.ParseSize(f.size)
		if err != nil {
			return r, err
		}
	}
	if f.Out != "" {
		return r, checkOutput(f.Out)
	}
	return r, nil
}
