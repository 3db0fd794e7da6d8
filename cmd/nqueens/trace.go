package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/study/work"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func traceCommand() *cobra.Command {
	var n int
	var rung *catalogue.Rung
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
		Args:    sizeArgument(&n, unit.MaxN),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkLimit(cmd, limit); err != nil {
				return exit.Usage(err)
			}
			steps, err := work.Follow(rung, n)
			if err != nil {
				return exit.Usage(err)
			}
			var last work.Event
			shown := func(yield func(work.Event) bool) {
				steps(func(e work.Event) bool {
					if limit > 0 && e.Step > limit {
						cli.Notef(cmd, "The trace is cut short after step %d.", limit)
						return false
					}
					last = e
					return yield(e)
				})
			}
			if !asJSON && !noPause && cli.IsTerminal(os.Stdin) && cli.IsTerminal(os.Stdout) {
				err = stepThrough(cmd.Context(), cmd.OutOrStdout(), shown, n)
			} else {
				err = cli.Stream(cmd, func(out *bufio.Writer) error { return writeSteps(out, shown, n, asJSON) })
			}
			if err != nil || !last.Last {
				return err
			}
			return judge.CheckTotal(n, new(big.Int).SetUint64(last.Solutions))
		},
	}
	cli.ParsedFlag(cmd, &rung, catalogue.Lookup, "variant", catalogue.Textbook.Name, "follow this `rung`")
	cmd.Flags().Int64Var(&limit, "limit", 0, "stop after `K` steps (default: all)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "stream the events as JSON, one a line")
	cmd.Flags().BoolVar(&noPause, "no-pause", false, "do not wait for keys on a terminal")
	completeFlag(cmd, "variant", rungNames(work.Traceable())...)
	return cmd
}

func writeSteps(out *bufio.Writer, steps iter.Seq[work.Event], n int, asJSON bool) (err error) {
	encoder := json.NewEncoder(out)
	for e := range steps {
		if asJSON {
			err = encoder.Encode(e)
		} else {
			_, err = out.WriteString(e.Text(n))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// At the prompt the terminal is raw, so these two are plain keys and raise no signal.
const ctrlC, ctrlD = 3, 4

// stepThrough writes the steps, and after each waits for a key.
func stepThrough(ctx context.Context, out io.Writer, steps iter.Seq[work.Event], n int) error {
	var key byte // the last one pressed
	for e := range steps {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if key == 's' && e.Kind != work.Solution && !e.Last {
			continue
		}
		_, err := io.WriteString(out, e.Text(n))
		if err == nil && key != 'c' && !e.Last {
			key, err = readKey(ctx, out)
		}
		if key == ctrlC {
			return cli.ErrInterrupted
		}
		if err != nil || key == 'q' || key == ctrlD {
			return err
		}
	}
	return nil
}

// readKey prompts for one key, and leaves the terminal as it found it, even on a signal.
func readKey(ctx context.Context, out io.Writer) (byte, error) {
	const prompt = "Enter or Space: step   s: next solution   c: to the end   q: quit"
	saved, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return 0, err
	}
	defer term.Restore(int(os.Stdin.Fd()), saved)
	fmt.Fprint(out, prompt)
	defer fmt.Fprintf(out, "\r%*s\r", len(prompt), "")

	pressed := make(chan byte, 1)
	go func() {
		key := []byte{ctrlD} // what the end of input leaves
		os.Stdin.Read(key)
		pressed <- key[0]
	}()
	select {
	case key := <-pressed:
		return key, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
