package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func mergeCommand() *cobra.Command {
	var unique bool
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up the checkpoints of a count's shards",
		Long: `Add up the checkpoints of all shards of one count, given in any order.

Missing or unfinished shards are named, so that only they need to run again.
Files of different runs, or the same shard twice, are refused. Given a mixture
of schemes, it names the shards to count again, and the --scheme for them.

A total that contradicts the published one is printed, and the status is 1.`,
		Example: "  nqueens merge shard-*.ckpt\n  nqueens merge --unique shard-*.ckpt",
		RunE: func(cmd *cobra.Command, paths []string) error {
			n, total, err := long.Merge(paths)
			if err != nil {
				return exit.Usage(err)
			}
			const suspect = "a wrong or changing rung wrote some of the shards, so verify the rung and count them again"
			return countResult{N: n, suspect: suspect}.print(cmd, total, unique)
		},
	}
	cmd.Flags().BoolVar(&unique, "unique", false, "print the solutions that differ under rotation and reflection")
	cli.AddJSONFlag(cmd)
	return cmd
}
