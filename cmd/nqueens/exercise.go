package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/study/exercise"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

func exerciseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exercise",
		Short: "Learn on a set problem, and have it graded",
		Long: `An exercise is a rung that is right but slow, for a reason that you will meet
in other Go code too. Find the reason, mend it, and reach the target.

All but list need a checkout of nqueens and the go command.`,
		Example: "  nqueens exercise list\n  nqueens exercise start copying\n  nqueens exercise grade copying",
		Args:    cli.NoCommand,
		RunE:    cli.ShowHelp,
	}
	cmd.AddCommand(exerciseListCommand(), exerciseStartCommand(), exerciseHintCommand(), exerciseGradeCommand())
	return cmd
}

func exerciseListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show the exercises, the easiest first, and which you have passed",
		Args:  cli.NoArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, _ := gotool.Checkout(cmd.Context()) // outside a checkout, nothing is passed
			course := exercise.ReadCourse(root)
			return cli.Print(cmd, course, course.List(root))
		},
	}
	cli.AddJSONFlag(cmd)
	return cmd
}

func exerciseStartCommand() *cobra.Command {
	var solved bool
	cmd := onExercise("start", "Write an exercise as the rung variants/NAME, unless that exists", func(cmd *cobra.Command, e exercise.Exercise, root string) error {
		if err := e.Start(cmd.Context(), root, solved); err != nil {
			return err
		}
		what := "Its doc.go keeps this statement."
		if solved {
			what = "It has our answer to this exercise."
		}
		return cli.PrintText(cmd, fmt.Sprintf("Wrote variants/%s. %s\n\n%s", e.Name, what, e.Statement()))
	})
	cmd.Flags().BoolVar(&solved, "solved", false, "write our answer")
	return cmd
}

func exerciseHintCommand() *cobra.Command {
	return onExercise("hint", "Give the next hint", func(cmd *cobra.Command, e exercise.Exercise, root string) error {
		hint, err := e.Hint(root)
		if err != nil {
			return err
		}
		return cli.PrintText(cmd, hint)
	})
}

func exerciseGradeCommand() *cobra.Command {
	var budget time.Duration
	cmd := onExercise("grade", "Verify your answer, and time it against the target", func(cmd *cobra.Command, e exercise.Exercise, root string) error {
		grade, err := e.Grade(cmd.Context(), root, budget, func(step string) { cli.Notef(cmd, "%s", step) })
		if err != nil {
			return err
		}
		err = cli.Print(cmd, grade, e.Text(root, grade))
		if !grade.Passed {
			return fmt.Errorf("not passed: %s", grade.Reason)
		}
		return err
	})
	cli.ParsedFlag(cmd, &budget, paired.ParseBudget, "budget", exercise.DefaultBudget.String(), "the `time` to measure for")
	cli.AddJSONFlag(cmd)
	return cmd
}

// onExercise returns a command that takes the name of an exercise, and works in the checkout at root.
func onExercise(verb, short string, run func(cmd *cobra.Command, e exercise.Exercise, root string) error) *cobra.Command {
	var e exercise.Exercise
	return &cobra.Command{
		Use:       verb + " NAME",
		Short:     short,
		ValidArgs: exercise.Names(),
		Args:      cli.ParsedArgument(&e, exercise.Lookup, "name", exercise.Names()[0]),
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := gotool.Checkout(cmd.Context())
			if err != nil {
				return exit.Usage(fmt.Errorf("exercise %s %w", verb, err))
			}
			return run(cmd, e, root)
		},
	}
}
