package main

import (
	"bufio"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func traceCommand() *cobra.Command {
	var variant string
	var limit int64
	var asJSON, noPause bool
	cmd := &cobra.Command{
		Use:   "trace N",
		Short: "Walk through a rung's search, a board at each step",
		Long: `Walk through a rung's search, by default the textbook's. Q is a queen, x a
rejected square with the line that attacks it, and o a queen that is taken back.

A rung that keeps flags or masks has them drawn below the board. The three flags
of the step's square are in brackets. A mask has its lowest bit on the left.

On a terminal it waits for a key after each step.`,
		Example: "  nqueens trace 4\n  nqueens trace 5 --variant bitmask\n  nqueens trace 8 --limit 50 --no-pause\n  nqueens trace 6 --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := sizeArgument(cmd, args)
			if err != nil {
				return exit.Usage(err)
			}
			if err := checkLimit(cmd, limit); err != nil {
				return exit.Usage(err)
			}
			rung, err := catalogue.Lookup(variant)
			if err != nil {
				return exit.Usage(err)
			}
			steps, err := work.Follow(rung, n)
			if err != nil {
				return exit.Usage(err)
			}
			cutShort := func() { cli.Notef(cmd, "The trace is cut short after step %d.", limit) }
			playback := work.Playback{Steps: steps, N: n, Limit: limit, CutShort: cutShort}
			switch {
			case asJSON:
				return cli.Stream(cmd, func(out *bufio.Writer) error { return playback.WriteJSON(out) })
			case noPause || !cli.IsTerminal(os.Stdin) || !cli.IsTerminal(os.Stdout):
				return cli.Stream(cmd, func(out *bufio.Writer) error { return playback.WriteText(out) })
			}
			err = playback.StepThrough(cmd.Context(), os.Stdin, cmd.OutOrStdout())
			if errors.Is(err, work.ErrCtrlC) {
				return cli.ErrInterrupted
			}
			return err
		},
	}
	cmd.Flags().StringVar(&variant, "variant", catalogue.Textbook.Name, "follow this `rung`")
	cmd.Flags().Int64Var(&limit, "limit", 0, "stop after `K` steps (default: all)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "stream the events as JSON, one a line")
	cmd.Flags().BoolVar(&noPause, "no-pause", false, "do not wait for keys on a terminal")
	completeFlag(cmd, "variant", rungNames(work.Traceable())...)
	return cmd
}
