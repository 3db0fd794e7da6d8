// Nqueens counts, lists, verifies and benchmarks solutions to the N-Queens problem.
// Run nqueens --help for its commands.
package main

import (
	"os"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/solver/guard"
)

func main() {
	root := rootCommand()
	root.SetOut(watchRungs(os.Args[1:]))
	guard.Exit(cli.Run(root), "")
}
