// Nqueens counts, lists, verifies and benchmarks solutions to the N-Queens problem.
// Run nqueens --help for its commands.
package main

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/solver/guard"
)

func main() {
	root := rootCommand()
	root.SetOut(watchRungs(root, os.Args[1:]))
	guard.Exit(cli.Run(root), "")
}

func init() { guard.AfterRungs() }

// watchRungs puts the command under a watcher if it may run code that nobody has
// checked. It returns the file for the command's results.
func watchRungs(root *cobra.Command, args []string) *os.File {
	// Flags may come before the command's name, so cobra finds it.
	cmd, rest, err := root.Find(args)
	if err == nil && runsUncheckedCode(cmd.Name(), rest) {
		return guard.WatchCommand(cmd.Name() == "compare" || cmd.Name() == "bench")
	}
	return os.Stdout
}

func runsUncheckedCode(command string, args []string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.Join(args, " "), isSeparator)
	isAdded := func(r *catalogue.Rung) bool { return r.Added }
	isAddedAndNamed := func(r *catalogue.Rung) bool { return r.Added && slices.Contains(words, r.Name) }
	switch command {
	case "verify":
		return !slices.Contains(args, "--") // any rung may have been edited
	case "bench", "report":
		return slices.ContainsFunc(catalogue.All(), isAdded)
	case "count", "estimate", "compare", "explain":
		return slices.ContainsFunc(catalogue.All(), isAddedAndNamed)
	}
	return false
}
