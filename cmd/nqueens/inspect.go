package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

type inspectFlags struct {
	cli.InspectionOutput
	against    string
	size, jobs int
	all        bool
}

func inspectCommand() *cobra.Command {
	var flags inspectFlags
	cmd := &cobra.Command{
		Use:   "inspect RUNG",
		Short: "Show why a rung is fast, down to its machine code",
		Long: `Show a rung's hot source. Beside each line stand how often it ran, its share of
the CPU samples, its allocations, and what the compiler did there: bounds checks
left in, and calls inlined or not.

Above it are the instructions, branches and mispredictions of the count, beside
the parent's. They come from the hardware counters on Linux, or else from
Valgrind's simulation, which also gives the cache misses.

--against sets the totals and the hottest lines of two rungs side by side, and
says whether the gain is less work or the same work done faster.

It builds the rung from your checkout, so it needs one, and the go command.`,
		Example: `  nqueens inspect tables
  nqueens inspect branchless --against mirror
  nqueens inspect branchless --size 12 --asm
  nqueens inspect bitmask --jobs 2
  nqueens inspect simd --out simd.html
  nqueens inspect --all`,
		ValidArgs: rungNames(catalogue.All()),
		RunE:      flags.run,
	}
	cli.ParsedFlag(cmd, &flags.size, counting.ParseSize, "size", "", "count a board of size `N` (default: one that takes seconds)")
	cmd.Flags().StringVar(&flags.against, "against", "", "set the rung beside this other `RUNG`")
	cmd.Flags().IntVar(&flags.jobs, "jobs", 1, "sample the count on `N` threads, and set its time beside that on one")
	flags.AddFlags(cmd)
	cmd.Flags().BoolVar(&flags.all, "all", false, "print only the totals, for every rung")
	completeFlag(cmd, "against", cmd.ValidArgs...)
	return cmd
}

func (f *inspectFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd, args); err != nil {
		return exit.Usage(err)
	}
	root, err := gotool.Checkout(cmd.Context())
	if err != nil {
		return exit.Usage(fmt.Errorf("inspect %w", err))
	}
	if f.against != "" {
		args = append(args, f.against)
	}
	for _, name := range args {
		// The checkout may have a rung that is newer than this binary.
		_, absent := os.Stat(filepath.Join(root, "variants", name, "doc.go"))
		if _, err := catalogue.Lookup(name); err != nil && absent != nil {
			return exit.Usage(err)
		}
	}
	folder, err := builds.Open(cmd.Context(), filepath.Join(root, probeFolder))
	if err != nil {
		return err
	}
	closeFolder := sync.OnceValue(folder.Close)
	defer closeFolder()
	folder.Patch = gobench.Hook
	probe, err := buildProbe(cmd.Context(), folder)
	if err != nil {
		return err
	}
	if f.all {
		ladder, err := probe.ladder(cmd.Context(), cmp.Or(f.size, inspectedSize(probe.rungs)))
		if err != nil {
			return err
		}
		return cli.Print(cmd, ladder, ladder.text())
	}
	chosen, n, err := probe.choose(f.size, args)
	if err != nil {
		return exit.Usage(err)
	}
	result, err := probe.inspect(cmd.Context(), chosen, n, f.jobs)
	if err != nil {
		return err
	}
	closeFolder() // before a pager can keep the output waiting
	return cmp.Or(f.Print(cmd, result, newCountRecord(result, result.Record(f.Asm), n)), checkSolutions(result, n))
}

// A countRecord is the JSON of an inspection, with the count that was watched.
type countRecord struct {
	Parent    string `json:"parent"`
	N         int    `json:"n"`
	Solutions uint64 `json:"solutions"`
	inspection.Record
	Against *countRecord `json:"against,omitempty"`
}

func newCountRecord(in *inspection.Inspection, record inspection.Record, n int) *countRecord {
	count := &countRecord{Parent: in.Parent, N: n, Solutions: solutionsOf(in), Record: record}
	if against := record.Against; against != nil {
		count.Against = newCountRecord(in.Against.Other, *against, n)
	}
	return count
}

// check refuses bad arguments before anything is built.
func (f *inspectFlags) check(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(cli.RefuseTogether(cmd, "all", "asm", "out", "against"), cli.RefuseTogether(cmd, "jobs", "all", "against")); err != nil {
		return err
	}
	switch {
	case f.jobs < 1 || f.jobs > runtime.NumCPU():
		return fmt.Errorf("--jobs %d needs a CPU for each thread: give from 1 to the %d that there are", f.jobs, runtime.NumCPU())
	case f.all && len(args) > 0:
		return errors.New("--all takes no rung: leave one of them out")
	case !f.all && len(args) != 1:
		return cli.OneArgument("rung", catalogue.Standard.Name)(cmd, args)
	}
	return cmp.Or(f.Check(), checkOutput(f.Page))
}
