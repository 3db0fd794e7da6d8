// Nqueens counts, lists, verifies and benchmarks solutions to the N-Queens problem.
// Run nqueens --help for its commands.
package main

import (
	"os"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/sys/child"
)

func main() {
	finish := child.Supervise()
	status := cli.Run(rootCommand())
	finish()
	os.Exit(status)
}
