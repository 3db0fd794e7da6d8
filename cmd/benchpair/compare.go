package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

type compareFlags struct {
	cli.CompareFlags
	request gobench.Request
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare BASE OTHER...",
		Short: "Tell whether a benchmark, a revision or a build setting is faster, and by how much",
		Long: `Run the contenders at once on one CPU, so that all meet the same machine. Each
gets its ratio to the base, a 95% interval and a verdict.

A contender is a benchmark's name without "Benchmark", or . for all, and any
build settings, after commas:

` + builds.SettingsHelp + `

Where a name covers several benchmarks, those with the same rest of the name
are paired, and they share the budget.`,
		Example: `  benchpair compare Decode,rev=HEAD Decode
  benchpair compare DecodeOld DecodeNew --pkg ./codec
  benchpair compare Decode/small Decode/small,pgo=on
  benchpair compare .,rev=main . --budget 2m --fail-if-slower 3%`,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.request.Package, "pkg", ".", "the `PACKAGE`: its folder or its import path")
	flags.Register(cmd, paired.DefaultBudget.String())
	cmd.Flags().BoolVar(&flags.request.Alternate, "alternate", false, "run one at a time, for a benchmark that needs the cache, a port or a file to itself")
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, contenders []string) error {
	return f.Run(cmd, contenders, func(ctx context.Context, common paired.Request) (*paired.Comparison, error) {
		r := f.request
		r.Contenders, r.Terms, r.Layouts, r.Note, r.Progress = common.Contenders, common.Terms, common.Layouts, common.Note, common.Progress
		r.Budget = cmp.Or(r.Budget, paired.DefaultBudget)
		c, err := r.Run(ctx)
		if err != nil {
			return nil, err
		}
		return c.Paired(), nil
	}, nil)
}
