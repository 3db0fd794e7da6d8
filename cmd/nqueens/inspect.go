package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/solver/size"
	"github.com/nqueens/nqueens/internal/study/inspect"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

type inspectFlags struct {
	size, out        string
	asm, asJSON, all bool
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

It builds the rung from your checkout, so it needs one, and the go command.`,
		Example: `  nqueens inspect tables
  nqueens inspect branchless --size 12 --asm
  nqueens inspect simd --out simd.html
  nqueens inspect --all`,
		ValidArgs: rungNames(catalogue.All()),
		RunE:      flags.run,
	}
	cmd.Flags().StringVar(&flags.size, "size", "", "count a board of size `N` (default: one that takes seconds)")
	cmd.Flags().BoolVar(&flags.asm, "asm", false, "add each line's machine code")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&flags.out, "out", "", "write `FILE.html`, a page that links source and machine code")
	cmd.Flags().BoolVar(&flags.all, "all", false, "print only the totals, for every rung")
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
	// The checkout may have a rung that is newer than this binary.
	if _, err := catalogue.Lookup(args[0]); err != nil && !inspect.HasFolder(root, args[0]) {
		return exit.Usage(err)
	}
	inspection, err := inspect.Rung(cmd.Context(), root, args[0], n)
	if _, refused := errors.AsType[inspect.RequestError](err); refused {
		return exit.Usage(err)
	}
	if err != nil {
		return err
	}
	return f.print(cmd, inspection)
}

// check refuses bad arguments before anything is built. It returns the size, or 0 for the default.
func (f *inspectFlags) check(cmd *cobra.Command, args []string) (int, error) {
	if err := cli.RefuseTogether(cmd, "all", "asm", "out"); err != nil {
		return 0, err
	}
	if f.all && len(args) > 0 {
		return 0, errors.New("--all takes no rung: leave one of them out")
	}
	if !f.all && len(args) != 1 {
		_, err := rungArgument(cmd, args)
		return 0, err
	}
	if f.out != "" {
		if !strings.EqualFold(filepath.Ext(f.out), ".html") {
			return 0, fmt.Errorf("--out %s is not a page: give a name that ends in .html", f.out)
		}
		if err := checkOutput(f.out); err != nil {
			return 0, err
		}
	}
	if f.size == "" {
		return 0, nil
	}
	return size.Parse(f.size)
}

func (f *inspectFlags) printLadder(cmd *cobra.Command, root string, n int) error {
	ladder, err := inspect.All(cmd.Context(), root, n)
	if err != nil {
		return err
	}
	if f.asJSON {
		return cli.PrintJSON(cmd, ladder)
	}
	return cli.PrintText(cmd, ladder.Text())
}

func (f *inspectFlags) print(cmd *cobra.Command, inspection *inspect.Inspection) error {
	if f.out != "" {
		page, err := inspection.HTML()
		if err != nil {
			return err
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := safefile.Write(f.out, page); err != nil {
			return err
		}
		for _, note := range inspection.Notes {
			cli.Notef(cmd, "%s", note)
		}
		cli.Notef(cmd, "Wrote %s.", f.out)
	}
	switch {
	case f.asJSON:
		return cli.PrintJSON(cmd, inspection.Record(f.asm))
	case f.out == "":
		return streamText(cmd, inspection.Text(f.asm))
	}
	return nil
}
