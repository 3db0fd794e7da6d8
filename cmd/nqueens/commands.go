package main

import "github.com/spf13/cobra"

// commands returns the subcommands, in the order that the help lists them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		countCommand(), listCommand(), variantsCommand(), verifyCommand(),
		benchCommand(), compareCommand(), reportCommand(),
		exerciseCommand(), newCommand(), showCommand(), inspectCommand(), explainCommand(), traceCommand(), genCommand(),
		estimateCommand(), mergeCommand(),
	}
}
