package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/verify"
)

type countFlags struct {
	variant, scheme, checkpoint   string
	shard                         counting.Shard
	options                       counting.Options
	unique, progress, printScheme bool
}

func defaultCountFlags() countFlags {
	return countFlags{shard: counting.Whole, options: counting.Options{Jobs: counting.DefaultJobs()}}
}

func countCommand() *cobra.Command {
	var n int
	flags := defaultCountFlags()
	cmd := &cobra.Command{
		Use:   "count N",
		Short: "Count the solutions for one board size",
		Long: `Count the solutions, with the fastest available rung on all cores.
N is at most 28, or 30 with the rungs that join colours.

With --checkpoint the count saves as it goes, and the same command resumes it.
With --shard it counts only a part, and nqueens merge adds the parts up.
A scheme is a way to split the board: all shards of one count need the same.

A count that contradicts the published one is printed, and the status is 1.`,
		Example: `  nqueens count 16
  nqueens count 12 --variant bitmask --jobs 1
  nqueens count 22 --checkpoint 22.ckpt
  nqueens count 24 --shard 0/16 --checkpoint shard-0.ckpt`,
		Args: sizeArgument(&n, unit.MaxBigN),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.count(cmd, n) },
	}
	cmd.Flags().StringVar(&flags.variant, "variant", "", "the `rung` to count with (default: the fastest available)")
	cmd.Flags().IntVarP(&flags.options.Jobs, "jobs", "j", flags.options.Jobs, "the most `threads` to use")
	cmd.Flags().BoolVar(&flags.unique, "unique", false, "count the solutions that differ under rotation and reflection")
	cli.AddJSONFlag(cmd)
	cmd.Flags().StringVar(&flags.checkpoint, "checkpoint", "", "save progress in `FILE`, and resume from it")
	cli.ParsedFlag(cmd, &flags.options.SaveEvery, input.Duration, "save-every", counting.DefaultSaveInterval.String(), "the `time` between saves")
	cli.ParsedFlag(cmd, &flags.shard, counting.ParseShard, "shard", "", "count only part `I/K`, with I from 0 to K-1")
	cmd.Flags().BoolVar(&flags.progress, "progress", false, "log a line of progress every ten seconds, in place of the bar")
	cmd.Flags().StringVar(&flags.scheme, "scheme", "", "split the board by scheme `NAME`, and count with its fastest available rung")
	cmd.Flags().BoolVar(&flags.printScheme, "print-scheme", false, "print the scheme that a new checkpoint would have, and do not count")
	completeVariants(cmd)
	completeFlag(cmd, "scheme", counting.Schemes()...)
	return cmd
}

func (f countFlags) count(cmd *cobra.Command, n int) error {
	request, err := f.request(cmd, n)
	if err != nil {
		return exit.Usage(err)
	}
	if f.printScheme {
		return printScheme(cmd, request)
	}
	job, err := long.Open(request, f.checkpoint)
	if errors.Is(err, long.ErrInUse) {
		return err
	} else if err != nil {
		return exit.Usage(err)
	}
	defer job.Close()
	if job.Warning != "" {
		cli.Notef(cmd, "Warning: %s", job.Warning)
	}
	// A wrong sum in a checkpoint would spoil the count, whichever rung finished it.
	if job.Store != nil && job.Rung.Added {
		if err := verify.Quick(cmd.Context(), job.Rung.Name, n); err != nil {
			return fmt.Errorf("nothing is saved to %s: %w", f.checkpoint, err)
		}
	}
	result := countResult{N: n, Variant: job.Rung.Name, suspect: suspectRung(job.Rung.Name, n)}
	if job.Done() > 0 {
		result.suspect = fmt.Sprintf("a wrong rung may have written %s, so move that file away and count again", f.checkpoint)
	}
	if job.Done() > 0 && !job.Finished() {
		cli.Notef(cmd, "Resuming %s at %.1f%%.", f.checkpoint, job.Percent())
	}

	options := f.options
	options.ShortOfMemory = func(threads int) { cli.Notef(cmd, "The free memory allows only --jobs %d.", threads) }
	bar := cli.NewBar(fmt.Sprintf("N=%d", n), f.progress, job.Done())
	if bar != nil {
		options.Progress = bar.Update
	}
	err = job.Run(cmd.Context(), options)
	bar.Clear()
	if f.checkpoint != "" && cli.IsInterrupt(cmd.Context(), err) {
		return fmt.Errorf("%w, and saved at %.1f%%; resume with: %s", cli.ErrInterrupted, job.Percent(), long.ResumeCommand())
	} else if err != nil {
		return err
	}

	if request.Shard != counting.Whole {
		// A shard's sum depends on the scheme, and without a checkpoint nothing else records that.
		result.Partial, result.Shard, result.Scheme = true, request.Shard.String(), job.Scheme
		cli.Notef(cmd, "This is only a part of the count for N=%d: shard %v of scheme %s. nqueens merge adds up the checkpoints of all %d.",
			n, request.Shard, job.Scheme, request.Shard.Of)
	}
	return result.print(cmd, job.Sum, f.unique)
}

func (f countFlags) request(cmd *cobra.Command, n int) (counting.Request, error) {
	r := counting.Request{N: n, Variant: f.variant, Scheme: unit.Scheme(strings.TrimSpace(f.scheme)), Shard: f.shard}
	switch changed := cmd.Flags().Changed; {
	case f.scheme != "" && r.Scheme == "":
		return r, errors.New("--scheme is empty: give it a value or leave it out")
	case changed("shard") && f.unique:
		return r, errors.New("--unique belongs to a whole count: leave it out here, and give it to nqueens merge")
	case changed("save-every") && f.checkpoint == "":
		return r, errors.New("--save-every has nothing to save to: add --checkpoint FILE")
	}
	return r, counting.CheckJobs(f.options.Jobs)
}

func printScheme(cmd *cobra.Command, request counting.Request) error {
	if err := cli.RefuseTogether(cmd, "print-scheme", "checkpoint", "json"); err != nil {
		return err
	}
	request.Stored = true
	rung, err := request.Rung()
	if err != nil {
		return exit.Usage(err)
	}
	return cli.PrintText(cmd, fmt.Sprintln(rung.Scheme))
}

// countResult is what count and merge print.
type countResult struct {
	N       int    `json:"n"`
	Count   string `json:"count"`
	Variant string `json:"variant,omitempty"`
	// With Unique, Count is the unique solutions and Total all of them.
	Unique  bool        `json:"unique,omitempty"`
	Total   string      `json:"total,omitempty"`
	Partial bool        `json:"partial,omitempty"`
	Shard   string      `json:"shard,omitempty"`
	Scheme  unit.Scheme `json:"scheme,omitempty"`

	// suspect says where the fault lies if the sum turns out to be wrong, and what to do.
	suspect string
}

// print prints the count, and then fails if it contradicts a published one.
func (r countResult) print(cmd *cobra.Command, sum *big.Int, unique bool) error {
	r.Count = sum.String()
	wrong := judge.CheckTotal(r.N, sum)
	if r.Partial {
		wrong = judge.CheckPart(r.N, sum)
	}
	if unique {
		count, err := counting.Unique(cmd.Context(), r.N, sum)
		if want, known := judge.Published(r.N); known && err != nil && wrong != nil {
			// Most wrong totals give no whole number to print.
			wrong = fmt.Errorf("%w, of which %d are unique", wrong, want.Unique)
		}
		if err != nil {
			return cmp.Or(r.blame(wrong), err)
		}
		r.Unique, r.Total, r.Count = true, sum.String(), count.String()
		if wrongUnique := judge.CheckUnique(r.N, count); wrong == nil {
			wrong = wrongUnique
		} else if wrongUnique != nil {
			wrong = fmt.Errorf("%w; %w", wrongUnique, wrong)
		}
	}
	return cmp.Or(cli.Print(cmd, r, r.Count+"\n"), r.blame(wrong))
}

func (r countResult) blame(wrong error) error {
	if wrong == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", wrong, r.suspect)
}

// suspectRung is the advice for a wrong result that only the named rung can have caused.
func suspectRung(name string, n int) string {
	command := "nqueens verify --variant " + name
	if _, known := judge.Published(n); known {
		command += fmt.Sprint(" --max-n ", n)
	}
	return fmt.Sprintf("%s is wrong, and %s looks for the cause", name, command)
}
