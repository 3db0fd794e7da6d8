package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

func listCommand() *cobra.Command {
	var n int
	var limit int64
	var format string
	cmd := &cobra.Command{
		Use:   "list N",
		Short: "Print the solutions as they are found",
		Long: `Print the solutions in lexical order, as they are found.

Formats: columns has a line for each solution with the column of each row's
queen, counting from 1; json has the same as one array a line; board draws them.`,
		Example: "  nqueens list 6\n  nqueens list 8 --limit 1 --format board\n  nqueens list 20 | head",
		Args:    sizeArgument(&n, unit.MaxN),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkLimit(cmd, limit); err != nil {
				return err
			}
			return cli.Stream(cmd, func(out *bufio.Writer) error { return listSolutions(cmd.Context(), out, n, format, limit) })
		},
	}
	cmd.Flags().Int64Var(&limit, "limit", 0, "stop after `K` solutions (default: all)")
	choiceFlag(cmd, &format, []string{"columns", "board", "json"}, "format", "columns", "columns, board or json")
	return cmd
}

func checkLimit(cmd *cobra.Command, limit int64) error {
	if cmd.Flags().Changed("limit") && limit < 1 {
		return exit.Usage(fmt.Errorf("--limit %d is out of range: give 1 or more, or leave it out for no limit", limit))
	}
	return nil
}

// flushInterval keeps the slow trickle of a large board from sitting in the buffer.
const flushInterval = 50 * time.Millisecond

// listSolutions writes a board's solutions as they are found: all of them, or the first limit if that is not 0.
func listSolutions(ctx context.Context, out *bufio.Writer, n int, format string, limit int64) error {
	var listed int64
	var flushed time.Time
	for queens, err := range nqueens.Solutions(ctx, n) {
		if err != nil {
			return err
		}
		text := out.AvailableBuffer()
		switch format {
		case "columns":
			text = appendColumns(text, queens, ' ')
		case "json":
			text = append(appendColumns(append(text, '['), queens, ','), ']')
		case "board":
			if listed > 0 {
				text = append(text, '\n')
			}
			text = appendBoard(text, queens)
		}
		_, err = out.Write(append(text, '\n'))
		if err == nil && time.Since(flushed) > flushInterval {
			flushed = time.Now()
			err = out.Flush()
		}
		listed++
		if err != nil || listed == limit {
			return err
		}
	}
	return cmp.Or(out.Flush(), judge.CheckTotal(n, big.NewInt(listed)))
}

func appendColumns(line []byte, queens []int, separator byte) []byte {
	for _, col := range queens {
		line = append(strconv.AppendInt(line, int64(col+1), 10), separator)
	}
	return line[:len(line)-1]
}

func appendBoard(text []byte, queens []int) []byte {
	for _, queen := range queens {
		row := len(text)
		for range queens {
			text = append(text, ". "...)
		}
		text[row+2*queen], text[len(text)-1] = 'Q', '\n'
	}
	return text[:len(text)-1]
}
