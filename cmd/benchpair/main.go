// Benchpair tells whether a change made a Go benchmark faster, and shows where its time goes.
// Run benchpair --help for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
)

func main() { os.Exit(cli.Run(rootCommand())) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "benchpair",
		Short: "Compare and inspect the benchmarks of any Go package",
		Args:  cli.NoCommand,
		RunE:  cli.ShowHelp,
	}
	root.AddCommand(sinceCommand(), compareCommand(), inspectCommand())
	return root
}
