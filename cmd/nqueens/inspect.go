package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/study/inspect"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

type inspectFlags struct {
	inspection.Output
	size, against string
	all           bool
}

func inspectCommand() *cobra.Command {
	var flags inspectFlags
	cmd := &cobra.Command{
		Use:   "inspect RUNG",
		Short: "Show why a rung is fast, down to its machine code",
		Long: `Show a rung's hot source. Beside each line stand how often it ran, its share of
the CPU samples, and what the compiler did there: bounds checks left in, calls
inlined or not, and escapes to the heap.

Above it are the instructions, branches and mispredictions of the count, beside
the parent's. They come from the hardware counters on Linux, or else from
Valgrind's simulation.

--against sets the totals and the hottest lines of two rungs side by side, and
says whether the gain is less work or the same work done faster.

It builds the rung from your checkout, so it needs one, and the go command.`,
		Example: `  nqueens inspect tables
  nqueens inspect branchless --against mirror
  nqueens inspect branchless --size 12 --asm
  nqueens inspect simd --out simd.html
  nqueens inspect --all`,
		ValidArgs: rungNames(catalogue.All()),
		RunE:      flags.run,
	}
	cmd.Flags().StringVar(&flags.size, "size", "", "count a board of size `N` (default: one that takes seconds)")
	cmd.Flags().StringVar(&flags.against, "against", "", "set the rung beside this other `RUNG`")
	flags.AddFlags(cmd)
	cmd.Flags().BoolVar(&flags.all, "all", false, "print only the totals, for every rung")
	completeFlag(cmd, "against", cmd.ValidArgs...)
	return cmd
}

func (f *inspectFlags) run(cmd *cobra.Command, args []string) error {
	n, err := f.check(cmd, args)
	if err != nil {
		return exit.Usage(err)
	}
	root, err := gotool.Checkout(cmd.Context())
	if err != nil {
		return exit.Usage(fmt.Errorf("inspect %w", err))
	}
	if f.all {
		return f.printLadder(cmd, root, n)
	}
	for _, name := range []string{args[0], cmp.Or(f.against, args[0])} {
		// The checkout may have a rung that is newer than this binary.
		if _, err := catalogue.Lookup(name); err != nil && !inspect.HasFolder(root, name) {
			return exit.Usage(err)
		}
	}
	checkout, err := inspect.Open(cmd.Context(), root, args[0])
	if err != nil {
		return err
	}
	var result *inspection.Inspection
	if f.against == "" {
		result, err = checkout.Rung(cmd.Context(), args[0], n)
	} else {
		result, err = checkout.Against(cmd.Context(), args[0], f.against, n)
	}
	checkout.Close() // before a pager can keep the output waiting
	if err != nil {
		return err
	}
	return f.Print(cmd, result)
}

// check refuses bad arguments before anything is built. It returns the size, or 0 for the default.
func (f *inspectFlags) check(cmd *cobra.Command, args []string) (int, error) {
	if err := cli.RefuseTogether(cmd, "all", "asm", "out", "against"); err != nil {
		return 0, err
	}
	if f.all && len(args) > 0 {
		return 0, errors.New("--all takes no rung: leave one of them out")
	}
	if !f.all && len(args) != 1 {
		_, err := rungArgument(cmd, args)
		return 0, err
	}
	if err := f.Check(); err != nil {
		return 0, err
	}
	if f.Page != "" {
		if err := checkOutput(f.Page); err != nil {
			return 0, err
		}
	}
	if f.size == "" {
		return 0, nil
	}
	return counting.ParseSize(f.size)
}

func (f *inspectFlags) printLadder(cmd *cobra.Command, root string, n int) error {
	checkout, err := inspect.Open(cmd.Context(), root, catalogue.Textbook.Name)
	if err != nil {
		return err
	}
	defer checkout.Close()
	ladder, err := checkout.Ladder(cmd.Context(), n)
	if err != nil {
		return err
	}
	if f.JSON {
		return cli.PrintJSON(cmd, ladder)
	}
	return cli.PrintText(cmd, ladder.Text())
}
