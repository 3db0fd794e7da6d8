package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "nqueens",
		Short: "Count, verify and benchmark N-Queens solvers",
		Long: `nqueens counts the ways to place N queens on an N×N board, with a ladder of
solvers from the textbook recursion upwards, and measures what each step buys.

Without a command it reads N from standard input and prints the count.
Sizes run from 1 to 28, and to 30 for count and estimate.

Exit status: 0 success, 1 a failed check or a failure at run time,
2 bad usage or input, 3 a gate that could not be decided, 130 interrupted.`,
		Example: `  echo 8 | nqueens
  nqueens count 16
  nqueens bench`,
		Args: noCommand,
		RunE: countStandardInput,
	}
	root.SetFlagErrorFunc(flagError)
	// The help lists the subcommands in this order.
	root.AddCommand(
		countCommand(), listCommand(), variantsCommand(), judging(verifyCommand()),
		judging(benchCommand()), judging(compareCommand()), reportCommand(),
		exerciseCommand(), newCommand(), showCommand(), judging(inspectCommand()), explainCommand(), traceCommand(), genCommand(),
		estimateCommand(), mergeCommand(),
	)
	return root
}

// judging marks a command that gives a verdict on a rung's code. It refuses to give one on a generator's old output.
func judging(cmd *cobra.Command) *cobra.Command {
	cmd.PreRunE = func(*cobra.Command, []string) error { return exit.Usage(scaffold.CheckGenerated()) }
	return cmd
}

func countStandardInput(cmd *cobra.Command, _ []string) error {
	if cli.IsTerminal(os.Stdin) {
		return cmd.Help()
	}
	stop := cli.ExitOnInterrupt(cmd.Context())
	n, err := readSize(cmd.InOrStdin())
	stop()
	if err != nil {
		return exit.Usage(err)
	}
	return defaultCountFlags().count(cmd, n)
}

// noCommand refuses an unknown command, and knows that a size was meant for count.
func noCommand(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		if n, err := counting.ParseSizeUpTo(args[0], unit.MaxBigN); err == nil {
			return fmt.Errorf("unknown command %s: try nqueens count %d", input.Quote(args[0], 40), n)
		}
	}
	return cli.NoCommand(cmd, args)
}

// flagError knows that an argument such as -1, which the parser takes for flags, was meant as a size.
func flagError(_ *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && strings.IndexAny(unknown.GetSpecifiedShortnames(), "0123456789") == 0 {
		_, err = counting.ParseSize("-" + unknown.GetSpecifiedShortnames())
		return exit.Usage(err)
	}
	return err
}

// sizeArgument returns the check of a command that takes one board size, which it parses into n.
func sizeArgument(n *int, largest int) cobra.PositionalArgs {
	parse := func(text string) (int, error) { return counting.ParseSizeUpTo(text, largest) }
	return cli.ParsedArgument(n, parse, "board size", "8")
}

// variantNames checks the value of a --variant flag that takes a list.
func variantNames(list []string) ([]string, error) {
	for i, name := range list {
		v, err := catalogue.Lookup(strings.TrimSpace(name))
		if err != nil {
			return nil, exit.Usage(err)
		}
		list[i] = v.Name
	}
	return list, nil
}

// choiceFlag adds a flag that takes one of some values.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, choices []T, name string, defaultChoice T, usage string) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	parse := func(text string) (T, error) {
		if !slices.Contains(words, text) {
			return "", fmt.Errorf("unknown value %s: choose from %s", input.Quote(text, 40), strings.Join(words, ", "))
		}
		return T(text), nil
	}
	cli.ParsedFlag(cmd, target, parse, name, string(defaultChoice), usage)
	completeFlag(cmd, name, words...)
}

// completeFlag offers a flag's values to shell completion.
func completeFlag(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func completeVariants(cmd *cobra.Command) {
	completeFlag(cmd, "variant", rungNames(catalogue.All())...)
}

// maxSizeInput is how much input may surround a board size.
const maxSizeInput = 64 << 10

// readSize reads input that holds one board size and nothing else.
func readSize(r io.Reader) (int, error) {
	data := make([]byte, 0, maxSizeInput+1)
	for {
		read, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+read]
		text := input.Decode(data)
		if err == nil {
			text = strings.TrimSuffix(text, "\uFFFD") // the first bytes of a character that is still to come
		}
		// A second word is refused at once, so that slow endless input ends too.
		switch words := strings.Fields(text); {
		case len(words) > 1:
			return 0, fmt.Errorf("the input %s holds more than a board size: give one whole number", input.Quote(strings.TrimSpace(text), 20))
		case len(data) > maxSizeInput:
			return 0, fmt.Errorf("the input is longer than %d KiB: give one board size", maxSizeInput>>10)
		case err == io.EOF && len(words) == 0:
			return 0, errors.New("the input is empty: give a board size, as in: echo 8 | nqueens")
		case err == io.EOF:
			return counting.ParseSize(words[0])
		case err != nil:
			return 0, fmt.Errorf("cannot read the board size: %w", err)
		}
	}
}

// checkOutput refuses an --out that cannot be written, or would replace an input or days of counting.
func checkOutput(out string, inputs ...string) error {
	if out == "" {
		return nil
	}
	for _, path := range inputs {
		a, errA := os.Stat(out)
		if b, errB := os.Stat(path); errA == nil && errB == nil && os.SameFile(a, b) {
			return exit.Usage(fmt.Errorf("--out %s would overwrite the results: choose another name", out))
		}
	}
	if _, err := long.Read(out); err == nil {
		return exit.Usage(fmt.Errorf("--out %s would overwrite a checkpoint: choose another name", out))
	}
	return exit.Usage(safefile.Check(out))
}
