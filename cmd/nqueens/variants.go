package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/listing"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func variantsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "variants",
		Short:   "Show the rungs of the ladder, and which this machine can run",
		Example: "  nqueens variants\n  nqueens variants --json",
		Args:    cli.NoArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return cli.PrintJSON(cmd, listing.Rungs())
			}
			return exit.Failure(listing.WriteRungs(cmd.OutOrStdout(), listing.Rungs()))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
