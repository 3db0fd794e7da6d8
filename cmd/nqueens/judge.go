package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// judgeProgram is verify for an outside program.
func (f verifyFlags) judgeProgram(cmd *cobra.Command, maxN int, command []string) error {
	options, err := f.programOptions(maxN)
	if err != nil {
		return exit.Usage(err)
	}
	if !f.json {
		var table judge.Table
		options.Observe = func(run judge.Run) { fmt.Fprint(cmd.OutOrStdout(), table.Row(run)) }
	}
	judgement, err := judge.Program(cmd.Context(), command, options)
	if _, cannotStart := errors.AsType[*judge.StartError](err); cannotStart || errors.Is(err, judge.ErrBadOptions) {
		return exit.Usage(err)
	} else if err != nil {
		return err
	}
	if f.json {
		err = cli.PrintJSON(cmd, judgement)
	} else {
		err = cli.PrintText(cmd, judge.Summary(judgement))
	}
	if !judgement.OK {
		first := judge.FirstFailingRun(judgement)
		return fmt.Errorf("the program fails at N=%d: %s", first.N, first.Verdict)
	}
	return err
}

func (f verifyFlags) programOptions(maxN int) (options judge.ProgramOptions, err error) {
	options = judge.ProgramOptions{MaxN: maxN, LastNumber: f.lastNumber}
	if f.minN != "" {
		options.MinN, err = counting.ParseSize(f.minN)
		if err != nil {
			return options, fmt.Errorf("--min-n: %w", err)
		}
	}
	options.TimeLimit, err = input.Duration(f.timeLimit)
	if err != nil {
		return options, fmt.Errorf("--time-limit %w", err)
	}
	options.MemoryLimit, err = input.Memory(f.memoryLimit)
	if err != nil {
		return options, fmt.Errorf("--memory-limit %w", err)
	}
	return options, nil
}
