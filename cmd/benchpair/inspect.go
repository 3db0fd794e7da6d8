package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// longestOperation is how long the first operation may take before it counts as hung.
const longestOperation = 20 * time.Second

func inspectCommand() *cobra.Command {
	var output cli.InspectionOutput
	var pkg, against string
	cmd := &cobra.Command{
		Use:   "inspect BENCHMARK",
		Short: "Show where a benchmark's time goes, down to its machine code",
		Long: `Show a benchmark's hot source, for one operation on one thread. Beside each line
stand how often it ran, its share of the CPU samples, and what the compiler did
there: bounds checks left in, calls inlined or not, and escapes to the heap.

--against sets the totals and the hottest lines of two side by side, and says
whether the gain is less work or the same work done faster. Either may have the
settings that compare takes.`,
		Example: `  benchpair inspect Decode
  benchpair inspect Decode/small --asm
  benchpair inspect Decode --against Decode,rev=main
  benchpair inspect SortInt1K --pkg sort --out sort.html`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return exit.Usage(errors.New("inspect takes one benchmark, as in: benchpair inspect Decode"))
			}
			if err := output.Check(); err != nil {
				return err
			}
			if against != "" {
				args = append(args, against)
			}
			result, err := inspectSides(cmd, pkg, args)
			if err != nil {
				return err
			}
			return output.Print(cmd, result, result.Record(output.Asm))
		},
	}
	cmd.Flags().StringVar(&pkg, "pkg", ".", "the `PACKAGE`: its folder or its import path")
	cmd.Flags().StringVar(&against, "against", "", "set the benchmark beside this other `CONTENDER`")
	output.AddFlags(cmd)
	return cmd
}

// inspectSides inspects the first contender, and sets it against the second if there is one.
func inspectSides(cmd *cobra.Command, pkg string, contenders []string) (*inspection.Inspection, error) {
	ctx := cmd.Context()
	folder, err := builds.OpenPackage(ctx, pkg)
	if err != nil {
		return nil, exit.Usage(err)
	}
	defer folder.Close()
	folder.Patch = gobench.Hook

	// A mistake in either is found before the long part begins.
	programs := make([]*inspection.Program, len(contenders))
	subjects := make([]inspection.Subject, len(contenders))
	for i, text := range contenders {
		programs[i], subjects[i], err = findSubject(ctx, folder, text)
		if err != nil {
			return nil, err
		}
	}
	var sides []*inspection.Inspection
	for i, program := range programs {
		cli.Notef(cmd, "Watching %s.", subjects[i].Name)
		side, err := program.Inspect(ctx, subjects[i])
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	return inspection.SideBySide(ctx, sides)
}

// findSubject builds a contender, and finds the one benchmark that it names.
func findSubject(ctx context.Context, folder *builds.Folder, text string) (_ *inspection.Program, subject inspection.Subject, err error) {
	contender, err := builds.Parse(text)
	if err != nil {
		return nil, subject, exit.Usage(err)
	}
	build, err := folder.Find(ctx, contender)
	if err != nil {
		return nil, subject, exit.Usage(err)
	}
	program, err := inspection.Compile(ctx, build)
	if err != nil {
		return nil, subject, err
	}
	named := program.Benchmark(contender.Subject)
	named.Patience = longestOperation
	found, _, err := named.Find(ctx)
	switch {
	case err != nil:
		return nil, subject, err
	case len(found) > 1:
		return nil, subject, exit.Usage(fmt.Errorf("%s covers %d benchmarks: inspect one of them, such as %s", contender.Subject, len(found), found[0].Name))
	case found[0].Problem != nil:
		return nil, subject, found[0].Problem
	}
	settings := strings.TrimPrefix(contender.Name, contender.Subject)
	return program, inspection.Subject{Name: found[0].Name + settings, Benchmark: found[0].Name}, nil
}
