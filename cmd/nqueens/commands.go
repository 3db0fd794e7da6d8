package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// commands returns the subcommands, in the order that the help lists them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		countCommand(), listCommand(), variantsCommand(), judging(verifyCommand()),
		judging(benchCommand()), judging(compareCommand()), reportCommand(),
		exerciseCommand(), newCommand(), showCommand(), judging(inspectCommand()), explainCommand(), traceCommand(), genCommand(),
		estimateCommand(), mergeCommand(),
	}
}

// judging marks a command that gives a verdict on a rung's code. It refuses to give one on a generator's old output.
func judging(cmd *cobra.Command) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := scaffold.CheckGenerated(); err != nil {
			return exit.Usage(err)
		}
		return run(cmd, args)
	}
	return cmd
}
