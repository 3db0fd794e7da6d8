package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/study/work"
)

func explainCommand() *cobra.Command {
	var n int
	var named *catalogue.Rung
	cmd := &cobra.Command{
		Use:   "explain N",
		Short: "Count each rung's work, and its time per board",
		Long: `Count the work of each rung: boards per row, squares tried and comparisons, or
half boards, pairs and probes. With a timing beside it, that tells doing less
work from doing the same work faster.

Exercises are left out, and rungs that would take too long are skipped.
One named with --variant goes two sizes further.
A search that you wrote reports no steps: use nqueens inspect RUNG --against OTHER.`,
		Example: "  nqueens explain 8\n  nqueens explain 16 --variant meet\n  nqueens explain 4 --json",
		Args:    sizeArgument(&n, unit.MaxN),
		RunE: func(cmd *cobra.Command, _ []string) error {
			rungs := slices.DeleteFunc(catalogue.All(), (*catalogue.Rung).IsExercise)
			if named != nil || cli.WantsJSON(cmd) {
				rungs = []*catalogue.Rung{cmp.Or(named, catalogue.Textbook)}
			}
			counted, err := work.Explain(cmd.Context(), rungs, n)
			if err != nil {
				return err
			}
			return cli.Print(cmd, counted[0], work.Text(counted))
		},
	}
	cli.ParsedFlag(cmd, &named, catalogue.Lookup, "variant", "", "explain one `rung` (default: all, or with --json recursive)")
	cli.AddJSONFlag(cmd)
	completeVariants(cmd)
	return cmd
}
