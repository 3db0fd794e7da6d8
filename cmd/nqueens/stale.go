package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// noticingStale makes commands say so when the checkout around them is due for go generate.
func noticingStale(commands ...*cobra.Command) []*cobra.Command {
	for _, command := range commands {
		if command.RunE != nil {
			command.RunE = explainingUnknownRungs(command.RunE)
		}
		if slices.Contains([]string{"variants", "verify", "bench", "compare", "inspect"}, command.Name()) {
			command.RunE = judgingFreshCode(command.RunE)
		}
	}
	return commands
}

type runFunc = func(*cobra.Command, []string) error

// explainingUnknownRungs replaces the refusal of a rung's name, if the rung has a folder.
func explainingUnknownRungs(run runFunc) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if exit.StatusOf(err) != exit.StatusUsage {
			return err
		}
		for _, stale := range scaffold.FindStale() {
			if strings.Contains(err.Error(), "unknown variant "+strconv.Quote(stale.Rung)) {
				return exit.Usage(stale)
			}
		}
		return err
	}
}

// judgingFreshCode refuses a verdict on a generator's old output. A rung that is
// only missing gets a note: it may be left out because it does not compile.
func judgingFreshCode(run runFunc) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		found := scaffold.FindStale()
		for _, stale := range found {
			if stale.Problem == scaffold.OldOutput {
				return exit.Usage(stale)
			}
		}
		err := run(cmd, args)
		if exit.StatusOf(err) == exit.StatusUsage {
			return err
		}
		for _, stale := range found {
			cmd.PrintErrln("nqueens:", input.Printable(stale.Error()))
		}
		return err
	}
}
