package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/run"
	"github.com/nqueens/nqueens/variants"
)

func countCommand() *cobra.Command {
	var variant string
	var jobs int
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "count N",
		Short:   "Count the solutions for one board size",
		Example: "  nqueens count 16\n  nqueens count 12 --variant bitmask --jobs 1",
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := sizeArgument(cmd, args)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("variant") {
				variant = variants.Fastest(n).Name
			}
			count, err := nqueens.Count(cmd.Context(), n, nqueens.WithVariant(variant), nqueens.WithJobs(jobs))
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, struct {
					N       int    `json:"n"`
					Count   uint64 `json:"count,string"`
					Variant string `json:"variant"`
				}{n, count, variant})
			}
			return printLine(cmd, count)
		},
	}
	cmd.Flags().StringVar(&variant, "variant", "", "the rung to count with (default: the fastest available)")
	cmd.Flags().IntVarP(&jobs, "jobs", "j", run.DefaultJobs(), "number of threads")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	completeVariants(cmd)
	return cmd
}
