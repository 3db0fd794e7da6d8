// Nqueens counts, lists, verifies and benchmarks solutions to the N-Queens problem.
// Run nqueens --help for its commands.
package main

import (
	"os"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/solver/guard"
	"github.com/nqueens/nqueens/internal/sys/child"
)

func main() {
	finish := child.Supervise()
	root := rootCommand()
	root.SetOut(watchRungs(os.Args[1:]))
	status := cli.Run(root)
	finish()
	guard.Exit(status, "")
}
