package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

func newCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a rung of your own, as a copy of another",
		Long: `Write the folder variants/NAME, with a copy of a rung's code for you to edit and
a doc.go to fill in. After go generate, every command, test and benchmark knows
the new rung. To remove it, delete the folder and run go generate again.

It needs a checkout of nqueens and the go command.`,
		Example:           "  nqueens new lookahead\n  nqueens new wider --from branchless",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return exit.Usage(errors.New("new takes one name, as in: nqueens new lookahead"))
			}
			name := strings.TrimSpace(args[0])
			if err := scaffold.CheckName(name); err != nil {
				return exit.Usage(err)
			}
			root, err := gotool.Checkout(cmd.Context())
			if err != nil {
				return exit.Usage(fmt.Errorf("new %w", err))
			}
			draft, err := scaffold.New(root, name, strings.TrimSpace(from))
			if err != nil {
				return exit.Usage(err)
			}
			if err := draft.Write(cmd.Context()); err != nil {
				return exit.Failure(err)
			}
			return cli.PrintText(cmd, draft.NextSteps())
		},
	}
	cmd.Flags().StringVar(&from, "from", catalogue.Standard.Name, "the `RUNG` to copy: any whose kernel is plain Go")
	completeFlag(cmd, "from", scaffold.Parents()...)
	return cmd
}
