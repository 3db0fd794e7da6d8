package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// refuseBadUsage makes every mistake on the command line one line with the status of bad usage.
func refuseBadUsage(root *cobra.Command) {
	root.PersistentPreRunE = noEmptyFlags
	explain := root.FlagErrorFunc()
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if err = explain(cmd, err); exit.StatusOf(err) == exit.StatusUsage {
			return err
		}
		if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			if refusal, ours := errors.AsType[badValue](err); ours {
				return exit.Usage(fmt.Errorf("--%s: %w", bad.GetFlag().Name, refusal))
			}
			if number, ok := errors.AsType[*strconv.NumError](err); ok {
				err = fmt.Errorf("invalid argument %s for --%s (%v)", input.Quote(bad.GetValue(), 40), bad.GetFlag().Name, number.Err)
			}
		}
		return exit.Usage(fmt.Errorf("%w: see %s --help", err, cmd.CommandPath()))
	})
	refuseUnknownTopics(root)
	markUsage(root)
}

// markUsage makes whatever a command's check of its arguments refuses bad usage.
func markUsage(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return exit.Usage(check(cmd, args)) }
	}
	for _, sub := range cmd.Commands() {
		markUsage(sub)
	}
}

// refuseUnknownTopics makes cobra's own commands fail on a typing mistake, where they would print help and succeed.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if topic, _, _ := root.Find(args); topic == root {
					return root.Args(root, args)
				}
				return nil
			}
		case "completion":
			cmd.Args = NoArguments
			cmd.RunE = ShowHelp
		}
	}
}

// ShowHelp is the action of a command that only holds other commands. Cobra checks no arguments of one without an action.
func ShowHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// NoCommand refuses an unknown command in one line, where cobra would take several.
func NoCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return fmt.Errorf("unknown command %s: see %s --help", input.Quote(args[0], 40), cmd.CommandPath())
}

// NoArguments is the check of a command that takes only flags.
func NoArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return exit.Usage(fmt.Errorf("unexpected argument %s: see %s --help", input.Quote(args[0], 40), cmd.CommandPath()))
	}
	return nil
}

// OneArgument returns the check of a command that takes one argument. what is a noun for it, such as "rung".
func OneArgument(what, example string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			name := strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")
			return fmt.Errorf("%s takes one %s, as in: %s %s", name, what, cmd.CommandPath(), example)
		}
		return nil
	}
}

// ParsedArgument is OneArgument, and also parses the argument into the target before the command runs.
func ParsedArgument[T any](target *T, parse func(string) (T, error), what, example string) cobra.PositionalArgs {
	return cobra.MatchAll(OneArgument(what, example), func(_ *cobra.Command, args []string) (err error) {
		*target, err = parse(args[0])
		return err
	})
}

// noEmptyFlags refuses what an unset shell variable leaves behind. Taken as
// absent, --checkpoint "" would count for days and save nothing.
func noEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		list, isList := flag.Value.(pflag.SliceValue)
		if flag.Value.String() == "" || isList && len(list.GetSlice()) == 0 {
			err = fmt.Errorf("--%s is empty: give it a value or leave it out", flag.Name)
		}
	})
	return exit.Usage(err)
}

// RefuseTogether refuses a flag beside any of some others.
func RefuseTogether(cmd *cobra.Command, flag string, others ...string) error {
	for _, other := range others {
		if cmd.Flags().Changed(flag) && cmd.Flags().Changed(other) {
			return exit.Usage(fmt.Errorf("--%s and --%s do not go together: leave one out", flag, other))
		}
	}
	return nil
}

// ParsedFlag adds a flag whose text is parsed into the target, before the command runs. So is its default, if it has one.
func ParsedFlag[T any](cmd *cobra.Command, target *T, parse func(string) (T, error), name, defaultText, usage string) {
	value := &parsedValue[T]{target: target, parse: parse}
	cobra.CheckErr(value.Set(defaultText))
	cmd.Flags().Var(value, name, usage)
}

type parsedValue[T any] struct {
	target *T
	parse  func(string) (T, error)
	text   string
}

// A badValue is why a parsedValue refused its text.
type badValue struct{ error }

func (p *parsedValue[T]) String() string { return p.text }
func (p *parsedValue[T]) Type() string   { return "string" }

func (p *parsedValue[T]) Set(text string) (err error) {
	p.text = text
	if text == "" {
		return nil // noEmptyFlags refuses that from a user
	}
	if *p.target, err = p.parse(text); err != nil {
		return badValue{err}
	}
	return nil
}
