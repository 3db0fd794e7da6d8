package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/bench/compare"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

const maxCompareJobs = 1024

type compareFlags struct {
	paired.Flags
	size, out     string
	jobs          int
	layouts, json bool
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare BASE OTHER...",
		Short: "Tell whether a rung, a build setting or a commit is faster, and by how much",
		Long: `Time the contenders in short slices, in random order, on one thread, and check
every result. Each gets its mean time and allocations, its ratio to the base,
a 95% interval and a verdict.

A contender is a rung and any build settings, after commas:

` + builds.SettingsHelp + `

Settings need a checkout and the go command. Every contender is then built in
several link layouts, so that a lucky alignment is not called a gain.`,
		Example: `  nqueens compare bitmask unrolled
  nqueens compare bitmask bitmask,goamd64=v3 bitmask,pgo=on
  nqueens compare simd,rev=HEAD simd --size 15
  nqueens compare recursive iterative --layouts --budget 30s`,
		RunE:              flags.run,
		ValidArgsFunction: completeContenders,
	}
	cmd.Flags().StringVar(&flags.size, "size", "", "the board size `N` (default: one that suits the contenders)")
	flags.Register(cmd.Flags())
	cmd.Flags().BoolVar(&flags.layouts, "layouts", false, "build in several link layouts, even without settings")
	cmd.Flags().IntVar(&flags.jobs, "jobs", 1, "count each board on so many `threads`")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the samples to `FILE`, in the Go benchmark format")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return cmd
}

func completeContenders(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, rung := range catalogue.All() {
		names = append(names, rung.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (f *compareFlags) run(cmd *cobra.Command, contenders []string) error {
	r, err := f.request(contenders)
	if err != nil {
		return exit.Usage(err)
	}
	display := cli.StageDisplay{Command: cmd}
	r.Note, r.Progress = display.Note, display.Progress
	comparison, err := r.Run(cmd.Context())
	display.Clear()
	if err != nil {
		return exit.Failure(err)
	}
	// The file comes first: a closed pipe must not cost the samples.
	var saveErr error
	if f.out != "" {
		saveErr = safefile.Write(f.out, comparison.Samples().Format())
	}
	if f.json {
		cli.Notef(cmd, "%s", strings.Join(comparison.Notes(), " "))
		err = cli.PrintJSON(cmd, comparison.Summary())
	} else {
		err = cli.PrintText(cmd, comparison.Text())
	}
	if err != nil {
		return err
	}
	if saveErr != nil {
		return exit.Failure(saveErr)
	}
	return r.Gate.Check(comparison.Names[1:], comparison.Findings)
}

// request refuses bad flags before any time is spent.
func (f *compareFlags) request(contenders []string) (r compare.Request, err error) {
	r = compare.Request{Contenders: contenders, Layouts: f.layouts, Threads: f.jobs}
	if f.jobs < 1 || f.jobs > maxCompareJobs {
		return r, fmt.Errorf("--jobs %d is out of range: give 1 to %d", f.jobs, maxCompareJobs)
	}
	if f.size != "" {
		r.N, err = counting.ParseSize(f.size)
		if err != nil {
			return r, err
		}
	}
	r.Terms, err = f.Terms()
	if err != nil {
		return r, err
	}
	if f.out != "" {
		return r, checkOutput(f.out)
	}
	return r, nil
}
