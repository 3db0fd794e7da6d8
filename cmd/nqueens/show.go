package main

import (
	"bufio"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/source"
)

func showCommand() *cobra.Command {
	var rung *catalogue.Rung
	var diff, all bool
	cmd := &cobra.Command{
		Use:   "show RUNG",
		Short: "Print a rung's notes and the code that carries its idea",
		Long: `Print a rung's notes and the code that carries its idea, be it in the rung's
folder or in its driver. It needs no checkout.

--diff sets the code against the parent's, without what the two share. A new
algorithm has its core shown, and assembly stands beside the Go that it replaces.
Of a rung's assembly you see the kernel that carries the idea, or with --all
every kernel. A terminal gets colour, unless NO_COLOR is set.`,
		Example:   "  nqueens show bitmask\n  nqueens show bitmask --diff\n  nqueens show simd --diff",
		ValidArgs: rungNames(catalogue.All()),
		Args:      cli.ParsedArgument(&rung, catalogue.Lookup, "rung", catalogue.Standard.Name),
		RunE: func(cmd *cobra.Command, _ []string) error {
			lesson, err := source.Read(rung)
			if err != nil {
				return err
			}
			if all {
				lesson.Kernels = append(lesson.Kernels, lesson.Omitted...)
				lesson.Omitted = nil
			}
			render := lesson.Text
			if diff {
				render = lesson.Diff
			}
			return cli.Stream(cmd, func(out *bufio.Writer) error {
				_, err := out.WriteString(render(outputScreen()))
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&diff, "diff", false, "set the code against the parent's")
	cmd.Flags().BoolVar(&all, "all", false, "print every assembly kernel")
	return cmd
}

func rungNames(rungs []*catalogue.Rung) (names []string) {
	for _, r := range rungs {
		names = append(names, r.Name)
	}
	return names
}

// outputScreen describes standard output. A file or a pipe is taken to be wide.
func outputScreen() source.Screen {
	screen := source.Screen{Width: 160}
	screen.Colour = cli.IsTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && width > 0 {
		screen.Width = width
	}
	return screen
}
