package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// compareFlags are those of compare and of since.
type compareFlags struct {
	cli.CompareFlags
	request gobench.Request
}

func (f *compareFlags) register(cmd *cobra.Command) {
	f.Register(cmd, "8s for each benchmark, and at least 10s")
	cmd.Flags().StringVar(&f.request.Bench, "bench", "", "select benchmarks by a `REGEXP`, as go test -bench does")
	cli.ParsedFlag(cmd, &f.request.Benchtime, input.Duration, "benchtime", gobench.DefaultBenchtime.String(), "the least `time` of each side's longest sample")
	cmd.Flags().BoolVar(&f.request.Alternate, "alternate", false, "run the contenders one at a time, even where they could share a CPU")
}

func (f *compareFlags) compare(cmd *cobra.Command, contenders, packages []string) error {
	r := f.request
	r.Packages = packages
	if r.Benchtime > time.Hour {
		return exit.Usage(errors.New("--benchtime is too long: give at most 1h"))
	}
	run := func(ctx context.Context, common paired.Request) (*paired.Comparison, error) {
		r.Request = common
		return r.Run(ctx)
	}
	return f.Run(cmd, contenders, run, nil)
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	var packages []string
	cmd := &cobra.Command{
		Use:   "compare BASE OTHER...",
		Short: "Tell whether a benchmark, a revision or a build setting is faster, and by how much",
		Long: `Time the contenders in pairs, so that all meet the same machine. Each gets its
ratio to the base, a 95% interval and a verdict.

A contender is a benchmark's name without "Benchmark", or . for all, and any
settings, after commas:

` + builds.SettingsHelp + "\n" + builds.TestsHelp + `

Where a name covers several benchmarks, those with the same rest of the name
are paired, and they share the budget.`,
		Example: `  benchpair compare Decode,rev=HEAD Decode
  benchpair compare DecodeOld DecodeNew --pkg ./codec
  benchpair compare Decode Decode,env=GOGC=400
  benchpair compare . .,pgo=on --pkg ./...`,
		RunE: func(cmd *cobra.Command, contenders []string) error { return flags.compare(cmd, contenders, packages) },
	}
	cmd.Flags().StringArrayVar(&packages, "pkg", []string{"."}, "the `PACKAGE`: a folder, an import path or a pattern such as ./...")
	flags.register(cmd)
	return cmd
}

func sinceCommand() *cobra.Command {
	flags := compareFlags{request: gobench.Request{MayBeEmpty: true}}
	cmd := &cobra.Command{
		Use:   "since REV [PACKAGE...]",
		Short: "Tell what a branch has changed, in every benchmark",
		Long: `Compare every benchmark of the work tree with the commit at which HEAD left REV,
their merge base. The default package is ./..., and packages whose programs have
not changed are not timed.`,
		Example: `  benchpair since main
  benchpair since HEAD ./codec --bench Decode
  benchpair since origin/main --fail-if-slower 5% --fail-if-allocates --markdown`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return exit.Usage(errors.New("since takes a branch or a commit, as in: benchpair since main"))
			}
			packages := args[1:]
			if len(packages) == 0 {
				packages = []string{"./..."}
			}
			base, err := builds.MergeBase(cmd.Context(), folderOf(packages[0]), args[0])
			if err != nil {
				return exit.Usage(err)
			}
			return flags.compare(cmd, []string{fmt.Sprintf("%s,rev=%.12s", gobench.All, base), gobench.All}, packages)
		},
	}
	flags.register(cmd)
	return cmd
}

// folderOf returns the folder that a pattern starts at, which may be in another repository. An import path is looked up from here.
func folderOf(pattern string) string {
	folder := strings.TrimSuffix(pattern, "...")
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return "."
	}
	return folder
}
