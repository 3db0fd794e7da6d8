package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

func genCommand() *cobra.Command {
	var spec emit.Spec
	var sizes, pkg, out string
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Print any of the 18 specs as one self-contained Go file",
		Long: `Print a solver as one Go file that needs only the standard library.

Package main reads N and prints the count, as an online judge expects. Any
other package exports Count(n int) (uint64, error).`,
		Example: `  nqueens gen > main.go
  nqueens gen --state scan --control recursive --symmetry none
  //go:generate nqueens gen --package queens --sizes 4-16 --out queens.go`,
		Args: cli.NoArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			from, to, err := counting.ParseSizeRange(sizes)
			if err != nil {
				return exit.Usage(fmt.Errorf("--sizes takes one range, such as 1-14: %w", err))
			}
			source, err := emit.Standalone(spec, emit.Sizes{Min: from, Max: to}, pkg)
			if err != nil {
				return exit.Usage(err)
			}
			if out == "" {
				return cli.PrintText(cmd, string(source))
			}
			if err := checkStandalonePath(out); err != nil {
				return exit.Usage(err)
			}
			return exit.Failure(safefile.Write(out, source))
		},
	}
	choiceFlag(cmd, &spec.State, emit.States, "state", emit.Bitmask, "scan, tables or bitmask")
	choiceFlag(cmd, &spec.Control, emit.Controls, "control", emit.Unrolled, "recursive, stack or unrolled")
	choiceFlag(cmd, &spec.Symmetry, emit.Symmetries, "symmetry", emit.Mirror, "none or mirror")
	cmd.Flags().StringVar(&sizes, "sizes", "1-14", "the `range` of board sizes")
	cmd.Flags().StringVar(&pkg, "package", "main", "the package's `name`")
	cmd.Flags().StringVar(&out, "out", "", "write to `FILE`, for go:generate, which cannot redirect")
	return cmd
}

// checkStandalonePath refuses a path that cannot be written, or holds what someone else wrote.
func checkStandalonePath(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if old, _ := os.ReadFile(path); !bytes.HasPrefix(old, []byte(emit.StandaloneHeader)) {
			return fmt.Errorf("%s exists and was not written by nqueens gen: remove it or choose another name", path)
		}
	}
	return safefile.Check(path)
}
