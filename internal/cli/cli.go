// Package cli holds what the project's commands share: how they start and
// end, how they refuse bad usage, and how they print.
package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// ErrInterrupted is the error of a command that a signal has ended.
var ErrInterrupted = exit.With(exit.StatusInterrupted, errors.New("interrupted"))

// Run runs the command line, prints any error as one line, and returns the exit status.
// A signal ends the context that the commands are given.
func Run(root *cobra.Command) int {
	defer child.Supervise()()
	ctx := exit.OnSignal(exitInterrupted)
	root.Version = version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	refuseBadUsage(root)
	helpErr := hearFailedWrites(root)

	cmd, err := root.ExecuteContextC(ctx)
	err = cmp.Or(err, *helpErr)
	if cmd.Name() == cobra.ShellCompRequestCmd { // cobra adds it too late for markUsage
		err = exit.Usage(err)
	}
	// Ctrl-C also ends whatever feeds a pipe, so the command may have seen only a part of its input.
	if IsInterrupt(ctx, err) || ctx.Err() != nil && (err == nil || exit.StatusOf(err) == exit.StatusUsage) {
		err = ErrInterrupted
	}
	if err == nil {
		return 0
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), input.Printable(err.Error()))
	return exit.StatusOf(err)
}

// hearFailedWrites makes help and the version fail like any other output. Cobra would print
// the error of either by itself, and then succeed after the help. The result receives the help's error.
func hearFailedWrites(root *cobra.Command) (helpErr *error) {
	helpErr = new(error)
	out := root.OutOrStdout()
	root.SetOut(out) // once it is set, cobra's own copy of the version's error goes there too
	writeHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		var help bytes.Buffer
		cmd.SetOut(&help)
		writeHelp(cmd, args)
		cmd.SetOut(out)
		*helpErr = PrintText(cmd, help.String())
	})
	return helpErr
}

// IsInterrupt reports whether an error comes from the signal that ended ctx.
func IsInterrupt(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Canceled)
}

// ExitOnInterrupt is for stretches that block on a terminal or a pipe, and so
// cannot heed ctx: an interrupt ends them with no grace. Call the result to end the stretch.
func ExitOnInterrupt(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() { exit.WhenFree(exitInterrupted) })
}

// exitInterrupted prints nothing, since a blocked write may be what kept the command from ending.
func exitInterrupted() { os.Exit(exit.StatusInterrupted) }

func version() string {
	v := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		v = info.Main.Version
	}
	return fmt.Sprintf("%s, %s, %s/%s", v, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
