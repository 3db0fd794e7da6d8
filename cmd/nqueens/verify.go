package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/verify"
)

type verifyFlags struct {
	options  judge.ProgramOptions // of which the rungs take only MaxN
	variants []string
}

func verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [flags] [-- COMMAND...]",
		Short: "Cross-check the rungs, or judge your own solver",
		Long: `Without a command, check every rung against the published counts and, piece by
piece, against an independent reference. What cannot be checked is listed as
unchecked. With --max-n, slow rungs stop early unless --variant names them.

With a command, judge that program for N=1..14. It gets N on standard input, or
in place of {n} in its arguments, and prints the count: alone, or with
--last-number after any other text. No shell is involved, and there is no
sandbox: run only what you would run anyway.`,
		Example: `  nqueens verify
  nqueens verify -- python3 solver.py
  nqueens verify --max-n 16 --time-limit 1m -- ./solver '{n}'
  nqueens verify --last-number -- java Queens.java`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.check(cmd, args); err != nil {
				return exit.Usage(err)
			}
			if len(args) > 0 {
				return flags.judgeProgram(cmd, args)
			}
			return flags.verifyLadder(cmd)
		},
	}
	cli.ParsedFlag(cmd, &flags.options.MinN, counting.ParseSize, "min-n", "", "the smallest size `N` to give a program (default 1)")
	cli.ParsedFlag(cmd, &flags.options.MaxN, counting.ParseSize, "max-n", "", "the largest size `N` to count whole")
	cmd.Flags().StringSliceVar(&flags.variants, "variant", nil, "the rungs to check, as `A,B` (default: all)")
	cli.ParsedFlag(cmd, &flags.options.TimeLimit, input.Duration, "time-limit", verify.DefaultTimeLimit.String(), "a program's `time` for each size")
	cli.ParsedFlag(cmd, &flags.options.MemoryLimit, input.Memory, "memory-limit", fmt.Sprintf("%dMB", verify.DefaultMemoryLimit>>20), "a program's `memory`")
	cmd.Flags().BoolVar(&flags.options.LastNumber, "last-number", false, "take the last whole number that a program prints, after any prompts, labels or boards")
	cli.AddJSONFlag(cmd)
	completeVariants(cmd)
	return cmd
}

// check refuses flags and arguments that do not go together.
func (f verifyFlags) check(cmd *cobra.Command, args []string) error {
	dash, changed := cmd.ArgsLenAtDash(), cmd.Flags().Changed
	switch {
	case len(args) > 0 && dash != 0:
		return fmt.Errorf("unexpected argument %s: put -- before the program to judge", input.Quote(args[0], 40))
	case len(args) > 0 && changed("variant"):
		return errors.New("--variant is for the rungs: leave it out to judge a program")
	case len(args) == 0 && (dash == 0 || changed("min-n") || changed("time-limit") || changed("memory-limit") || changed("last-number")):
		return errors.New("no program to judge: give it after --, as in: nqueens verify -- python3 solver.py")
	}
	return nil
}

func (f verifyFlags) verifyLadder(cmd *cobra.Command) error {
	names, err := variantNames(f.variants)
	if err != nil {
		return err
	}
	layout := spell.NewTable(spell.Column{Width: 4}, spell.Column{Width: 11}, spell.Column{Width: 9}, spell.Column{})
	show := func(cells ...string) {
		if !cli.WantsJSON(cmd) {
			fmt.Fprint(cmd.OutOrStdout(), layout.Line(cells...))
		}
	}
	marks := map[bool]string{true: "ok", false: "FAIL"}
	unchecked := []verify.Unchecked{}
	checks, err := verify.Ladder(cmd.Context(), verify.LadderOptions{
		Variants: names,
		MaxN:     f.options.MaxN,
		Observe:  func(c verify.Check) { show(marks[c.OK], c.Variant, c.Name, c.Detail) },
		Unchecked: func(u verify.Unchecked) {
			unchecked = append(unchecked, u)
			show("-", u.Variant, u.Name, "unchecked: "+u.Reason)
		},
		Waiting: func(sentence string) { cli.Notef(cmd, "%s", sentence) },
	})
	if errors.Is(err, verify.ErrBadOptions) {
		return exit.Usage(err)
	} else if err != nil {
		return err
	}
	failed := verify.FirstFailure(checks)
	var summary string
	if failed == nil {
		summary = fmt.Sprintf("All %d checks passed.\n", len(checks))
		if len(unchecked) > 0 {
			summary += "The lines marked - say what they do not cover.\n"
		}
	}
	record := struct {
		OK        bool               `json:"ok"`
		Checks    []verify.Check     `json:"checks"`
		Unchecked []verify.Unchecked `json:"unchecked"`
	}{failed == nil, checks, unchecked}
	return cmp.Or(failed, cli.Print(cmd, record, summary))
}

// judgeProgram is verify for an outside program.
func (f verifyFlags) judgeProgram(cmd *cobra.Command, command []string) error {
	options := f.options
	if !cli.WantsJSON(cmd) {
		var log judge.RunLog
		options.Observe = func(run judge.Run) { fmt.Fprint(cmd.OutOrStdout(), log.Row(run)) }
	}
	judgement, err := judge.Program(cmd.Context(), command, options)
	if _, cannotStart := errors.AsType[*judge.StartError](err); cannotStart || errors.Is(err, judge.ErrBadOptions) {
		return exit.Usage(err)
	} else if err != nil {
		return err
	}
	err = cli.Print(cmd, judgement, judge.Summary(judgement))
	if !judgement.OK {
		first := judge.FirstFailingRun(judgement)
		return fmt.Errorf("the program fails at N=%d: %s", first.N, first.Verdict)
	}
	return err
}
