package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

type newFlags struct {
	from                    string
	whole, split, generator bool
}

func newCommand() *cobra.Command {
	var flags newFlags
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a rung of your own",
		Long: `Write the folder variants/NAME, with working code for you to edit and a doc.go
to fill in. After go generate, every command, test and benchmark knows the new
rung. To remove it, delete the folder and run go generate again.

It needs a checkout of nqueens and the go command. docs/own-rung.md helps to
choose among the forms.`,
		Example: `  nqueens new myidea --whole
  nqueens new wider --from simd
  nqueens new takaken --split`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cli.OneArgument("name", "lookahead"),
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.from, "from", catalogue.Standard.Name, "copy this `RUNG`, with its tests and any assembly")
	cmd.Flags().BoolVar(&flags.whole, "whole", false, "start with one function for the whole board")
	cmd.Flags().BoolVar(&flags.split, "split", false, "start with units and a scheme of your own")
	cmd.Flags().BoolVar(&flags.generator, "generator", false, "start with a code generator of your own")
	completeFlag(cmd, "from", rungNames(catalogue.All())...)
	return cmd
}

func (f *newFlags) run(cmd *cobra.Command, args []string) error {
	chosen := []bool{cmd.Flags().Changed("from"), f.whole, f.split, f.generator}
	if len(slices.DeleteFunc(chosen, func(is bool) bool { return !is })) > 1 {
		return exit.Usage(errors.New("--from, --whole, --split and --generator do not go together: choose one"))
	}
	name := strings.TrimSpace(args[0])
	if err := scaffold.CheckName(name); err != nil {
		return exit.Usage(err)
	}
	root, err := gotool.Checkout(cmd.Context())
	if err != nil {
		return exit.Usage(fmt.Errorf("new %w", err))
	}
	draft, err := f.draft(root, name)
	if err != nil {
		return exit.Usage(err)
	}
	if err := draft.Write(cmd.Context(), root); err != nil {
		return err
	}
	return cli.PrintText(cmd, draft.NextSteps(root))
}

func (f *newFlags) draft(root, name string) (*scaffold.Draft, error) {
	switch {
	case f.whole:
		return scaffold.Start(name, scaffold.Whole)
	case f.split:
		return scaffold.Start(name, scaffold.Split)
	case f.generator:
		return scaffold.Start(name, scaffold.Generator)
	}
	return scaffold.Copy(root, name, strings.TrimSpace(f.from))
}
