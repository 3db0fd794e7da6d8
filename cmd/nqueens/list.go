package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/listing"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func listCommand() *cobra.Command {
	var limit int64
	var format string
	cmd := &cobra.Command{
		Use:   "list N",
		Short: "Print the solutions as they are found",
		Long: `Print the solutions in lexical order, as they are found.

Formats: columns has a line for each solution with the column of each row's
queen, counting from 1; json has the same as one array a line; board draws them.`,
		Example: "  nqueens list 6\n  nqueens list 8 --limit 1 --format board\n  nqueens list 20 | head",
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := sizeArgument(cmd, args)
			if err != nil {
				return err
			}
			if err := listing.Format(format).Check(); err != nil {
				return exit.Usage(err)
			}
			if err := checkLimit(cmd, limit); err != nil {
				return err
			}
			return cli.Stream(cmd, func(out *bufio.Writer) error {
				return listing.Solutions(cmd.Context(), out, n, listing.Format(format), limit)
			})
		},
	}
	cmd.Flags().Int64Var(&limit, "limit", 0, "stop after `K` solutions (default: all)")
	cmd.Flags().StringVar(&format, "format", string(listing.Columns), "columns, board or json")
	completeFlag(cmd, "format", listing.Columns, listing.Board, listing.JSON)
	return cmd
}

func checkLimit(cmd *cobra.Command, limit int64) error {
	if cmd.Flags().Changed("limit") && limit < 1 {
		return exit.Usage(fmt.Errorf("--limit %d is out of range: give 1 or more, or leave it out for no limit", limit))
	}
	return nil
}
