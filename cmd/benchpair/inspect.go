package main

import (
	"context"
	"fmt"
	"slices"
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
stand how often it ran, its share of the CPU samples, its allocations, and what
the compiler did there: bounds checks left in, and calls inlined or not.

--against sets the totals and the hottest lines of two side by side, and says
whether the gain is less work or the same work done faster. Either may have the
settings that compare takes.`,
		Example: `  benchpair inspect Decode
  benchpair inspect Decode/small --asm
  benchpair inspect Decode --against Decode,rev=main
  benchpair inspect UnmarshalMap --pkg encoding/json --out json.html`,
		Args: cli.OneArgument("benchmark", "Decode"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.Check(); err != nil {
				return err
			}
			if against != "" {
				args = []string{against, args[0]} // as for compare, the last has the tests for both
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

// inspectSides inspects the last contender, and sets it against the first if there are two.
func inspectSides(cmd *cobra.Command, pkg string, texts []string) (*inspection.Inspection, error) {
	ctx := cmd.Context()
	var contenders []builds.Contender
	for _, text := range texts {
		contender, err := builds.Parse(text)
		if err != nil {
			return nil, exit.Usage(err)
		}
		contenders = append(contenders, contender)
	}
	folder, err := builds.OpenPackages(ctx, []string{pkg})
	if err != nil {
		return nil, exit.Usage(err)
	}
	defer folder.Close()
	folder.Patch = gobench.Hook
	suites, err := folder.Suites(ctx, contenders, func(note string) { cli.Notef(cmd, "%s", note) })
	if err != nil {
		return nil, err
	}
	if len(suites) != 1 || slices.Contains(suites[0].Programs, nil) {
		return nil, exit.Usage(fmt.Errorf("%s is not one package with benchmarks for %s: give another with --pkg", pkg, strings.Join(texts, " and ")))
	}

	// A mistake in either is found before the long part begins.
	subjects := make([]inspection.Subject, len(contenders))
	for i, contender := range contenders {
		subjects[i], err = findSubject(ctx, suites[0].Programs[i], contender)
		if err != nil {
			return nil, err
		}
	}
	var sides []*inspection.Inspection
	for i, subject := range slices.Backward(subjects) {
		cli.Notef(cmd, "Watching %s.", subject.Name)
		program, err := inspection.Compile(ctx, suites[0].Programs[i].Build)
		if err != nil {
			return nil, err
		}
		side, err := program.Inspect(ctx, subject)
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	return inspection.SideBySide(ctx, sides)
}

// findSubject finds the one benchmark that a contender names.
func findSubject(ctx context.Context, program *builds.TestProgram, contender builds.Contender) (subject inspection.Subject, err error) {
	named := gobench.Benchmark{Program: program.Path, Dir: program.Dir, Name: contender.Subject, Env: contender.Env, Patience: longestOperation}
	found, name, err := named.Find(ctx)
	if err != nil {
		return subject, err
	}
	one := found[max(slices.IndexFunc(found, func(f gobench.Found) bool { return f.Name == name }), 0)]
	if len(found) > 1 && one.Name != name {
		return subject, exit.Usage(fmt.Errorf("%s covers %d benchmarks: inspect one of them, such as %s", contender.Subject, len(found), one.Name))
	}
	if one.Problem != nil {
		return subject, one.Problem
	}
	settings := strings.TrimPrefix(contender.Name, contender.Subject)
	return inspection.Subject{Name: one.Name + settings, Benchmark: one.Benchmark, Threads: contender.CPU}, nil
}
