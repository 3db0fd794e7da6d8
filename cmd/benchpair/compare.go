package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

type compareFlags struct {
	paired.Flags
	request gobench.Request
	out     string
	json    bool
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare BASE OTHER...",
		Short: "Tell whether a benchmark, a revision or a build setting is faster, and by how much",
		Long: `Run the contenders at once on one CPU, so that all meet the same machine. Each
gets its ratio to the base, a 95% interval and a verdict.

A contender is a benchmark's name without "Benchmark", or . for all, and any
build settings, after commas:

` + builds.SettingsHelp + `

Where a name covers several benchmarks, those with the same rest of the name
are paired, and they share the budget.`,
		Example: `  benchpair compare Decode,rev=HEAD Decode
  benchpair compare DecodeOld DecodeNew --pkg ./codec
  benchpair compare Decode/small Decode/small,pgo=on
  benchpair compare .,rev=main . --budget 2m --fail-if-slower 3%`,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.request.Package, "pkg", ".", "the `PACKAGE`: its folder or its import path")
	flags.Register(cmd.Flags())
	cmd.Flags().BoolVar(&flags.request.Layouts, "layouts", false, "link in several layouts, so that a lucky alignment is not called a gain")
	cmd.Flags().BoolVar(&flags.request.Alternate, "alternate", false, "run one at a time, for a benchmark that needs the cache, a port or a file to itself")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the samples to `FILE`, in the Go benchmark format")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, contenders []string) (err error) {
	display := cli.StageDisplay{Command: cmd}
	r := f.request
	r.Contenders, r.Note, r.Progress = contenders, display.Note, display.Progress
	r.Terms, err = f.Terms()
	if err == nil && f.out != "" {
		err = safefile.Check(f.out)
	}
	if err != nil {
		return exit.Usage(err)
	}
	comparison, err := r.Run(cmd.Context())
	display.Clear()
	if err != nil {
		return err
	}

	// The file comes first: a closed pipe must not cost the samples.
	var saveErr error
	if samples := comparison.Samples(); f.out != "" && samples != nil {
		saveErr = safefile.Write(f.out, samples)
	}
	if f.json {
		for _, note := range comparison.Notes() {
			cli.Notef(cmd, "%s", note)
		}
		err = cli.PrintJSON(cmd, comparison.Summary())
	} else {
		err = cli.PrintText(cmd, comparison.Text())
	}
	return cmp.Or(err, saveErr, comparison.Check())
}
