package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/study/report"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

type reportFlags struct {
	out  string
	size int
}

func reportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Turn benchmark results into an HTML page, a chart or a table",
		Long: `Turn the output of nqueens bench --out, nqueens compare --out or go test -bench,
with or without -json, into one HTML page that works offline. The FILE - is
standard input. Given two files, it leads with what is faster and what is slower.

The extension of --out chooses the format: .html, .svg, .md, .csv or .json.`,
		Example: `  nqueens bench --out results.txt && nqueens report results.txt
  nqueens report before.txt after.txt --out change.html
  nqueens report results.txt --size 14 --out ladder.svg
  go test -run NONE -bench Count -count 6 ./bench | nqueens report -`,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.out, "out", "report.html", "the `FILE` to write")
	cli.ParsedFlag(cmd, &flags.size, counting.ParseSize, "size", "", "the size `N` to chart first (default: the largest with the most rungs)")
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, paths []string) error {
	// Reading a pipe can block for ever, and until the write there is nothing to tidy up.
	stop := cli.ExitOnInterrupt(cmd.Context())
	document, content, err := f.render(cmd.Context(), paths)
	stop()
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	if err != nil {
		return exit.Usage(err)
	}
	if err := safefile.Write(f.out, content); err != nil {
		return exit.Failure(err)
	}
	for _, warning := range document.Warnings {
		cli.Notef(cmd, "Warning: %s.", warning)
	}
	cli.Notef(cmd, "Wrote %s.", f.out)
	return nil
}

func (f *reportFlags) render(ctx context.Context, paths []string) (*report.Document, []byte, error) {
	format, err := report.FormatOf(f.out)
	if err != nil {
		return nil, nil, err
	}
	inputs := paths
	if slices.Contains(paths, results.StandardInput) {
		inputs = append(slices.Clone(paths), "/dev/stdin") // which may be redirected from --out
	}
	if err := checkOutput(f.out, inputs...); err != nil {
		return nil, nil, err
	}
	document, err := report.Load(paths, f.size)
	if err != nil {
		return nil, nil, err
	}
	content, err := format(document, ctx)
	return document, content, err
}
