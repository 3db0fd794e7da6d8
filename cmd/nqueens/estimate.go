package main

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/verify"
)

func estimateCommand() *cobra.Command {
	var n int
	var options long.SampleOptions
	var named *catalogue.Rung
	cmd := &cobra.Command{
		Use:   "estimate N",
		Short: "Project a count, its time and its memory from a sample",
		Long: `Run a seeded random sample of a board's units within a time budget, and project
the core time and memory of the full count, and the count with a 95% interval.
It samples the rung that count would use, unless --variant names another.
A cluster repeats some set-up, so its core time is projected apart.

If the sample contradicts the published count, the status is 1.`,
		Example: "  nqueens estimate 22\n  nqueens estimate 25 --budget 5m --jobs 4\n  nqueens estimate 18 --variant bitmask\n  nqueens estimate 24 --shards 1000 --threads 2",
		Args:    sizeArgument(&n, unit.MaxBigN),
		RunE: func(cmd *cobra.Command, _ []string) error {
			rung := cmp.Or(named, catalogue.Default(n))
			if err := cmp.Or(rung.CheckUnits("an estimate"), rung.Check(n), counting.CheckJobs(options.Jobs), options.Cluster.Check()); err != nil {
				return exit.Usage(err)
			}
			bar := cli.NewBar("sampling", false, 0)
			options.Progress = func(spent time.Duration) {
				bar.Update(int(1000*min(spent.Seconds()/options.Budget.Seconds(), 1)), 1000)
			}
			e, err := long.Sample(cmd.Context(), rung, n, options)
			bar.Clear()
			if err != nil {
				return exit.Failure(err)
			}
			return newEstimateResult(n, rung.Name, options, e).print(cmd)
		},
	}
	cli.ParsedFlag(cmd, &named, catalogue.Lookup, "variant", "", "the `rung` to sample (default: the fastest available)")
	cli.ParsedFlag(cmd, &options.Budget, input.Duration, "budget", "10s", "the `time` to sample for")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the `number` that chooses the sample")
	cmd.Flags().IntVarP(&options.Jobs, "jobs", "j", 1, "number of `threads` to sample on, at most one for each core")
	cmd.Flags().IntVar(&options.Cluster.Shards, "shards", 64, "the `number` of shards of the cluster whose cost is projected")
	cmd.Flags().IntVar(&options.Cluster.Threads, "threads", 8, "the `number` of threads of each of those shards")
	cli.AddJSONFlag(cmd)
	completeVariants(cmd)
	return cmd
}

// estimateResult is what estimate prints. It has null for what the sample is too small to say.
type estimateResult struct {
	N           int          `json:"n"`
	Variant     string       `json:"variant"`
	Seed        uint64       `json:"seed,string"`
	Units       int          `json:"units"`
	Sampled     int          `json:"sampled_units"`
	Pieces      int          `json:"sampled_pieces,omitempty"`
	Count       *quotedInt   `json:"count"`
	Low         *quotedInt   `json:"count_low"`
	High        *quotedInt   `json:"count_high"`
	CoreSeconds *float64     `json:"core_seconds"`
	Cluster     *clusterCost `json:"cluster"`
	SharedBytes *uint64      `json:"shared_bytes"`
	WorkerBytes *uint64      `json:"bytes_per_thread"`
	Published   *quotedInt   `json:"published,omitempty"`
	Source      string       `json:"published_by,omitempty"`
	Inside      *bool        `json:"interval_holds_published,omitempty"`
	Warning     string       `json:"warning,omitempty"`

	count long.Projection
	wrong error // its contradiction
}

type clusterCost struct {
	Shards      int     `json:"shards"`
	Threads     int     `json:"threads"`
	SetUps      int     `json:"set_ups"`
	CoreSeconds float64 `json:"core_seconds"`
}

// A quotedInt is a string in JSON, whose readers would round so large a number.
type quotedInt big.Int

func (q *quotedInt) String() string               { return (*big.Int)(q).String() }
func (q *quotedInt) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

func newEstimateResult(n int, variant string, options long.SampleOptions, e long.Estimate) estimateResult {
	published, source := judge.PublishedTotal(n)
	r := estimateResult{
		N: n, Variant: variant, Seed: options.Seed, Units: e.Units, Sampled: e.SampledUnits, Pieces: e.SampledPieces,
		Count: (*quotedInt)(e.About), Low: (*quotedInt)(e.Low), High: (*quotedInt)(e.High),
		Published: (*quotedInt)(published), Source: source, count: e.Projection,
	}
	if e.SampledUnits > 0 {
		r.CoreSeconds, r.SharedBytes, r.WorkerBytes = &e.OneThread.CoreSeconds, &e.SharedBytes, &e.WorkerBytes
		r.Cluster = &clusterCost{options.Cluster.Shards, options.Cluster.Threads, e.Cluster.SetUps, e.Cluster.CoreSeconds}
	}
	if published != nil && e.Low != nil {
		r.Inside = new(e.Low.Cmp(published) <= 0 && published.Cmp(e.High) <= 0)
	}
	const noInterval = "The budget is too small for an interval: %d %s finished, and it needs %d that differ. Raise --budget."
	switch {
	case e.Low == nil && e.SampledPieces > 0:
		r.Warning = fmt.Sprintf(noInterval, e.SampledPieces, "pieces", long.MinPieces)
	case e.Low == nil:
		r.Warning = fmt.Sprintf(noInterval, e.SampledUnits, "units", long.MinUnits)
	case e.SampledUnits < long.MinUnits && !e.Exact:
		r.Warning = fmt.Sprintf("The budget is too small to tell the time well: %d units finished, and it needs %d. Raise --budget.", e.SampledUnits, long.MinUnits)
	}
	return r
}

// print prints the result, and then fails if it contradicts the published count.
func (r estimateResult) print(cmd *cobra.Command) error {
	r.wrong = r.contradiction(cmd.Context())
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if r.wrong != nil {
		r.wrong = fmt.Errorf("%w: %s", r.wrong, suspectRung(r.Variant, r.N))
	}
	return cmp.Or(cli.Print(cmd, r, r.text()), r.wrong)
}

// text gives the result as lines for people to read.
func (r estimateResult) text() string {
	table := spell.NewTable(spell.Column{Width: len("published")}, spell.Column{})
	line := func(label, format string, args ...any) { table.Add(label, fmt.Sprintf(format, args...)) }
	line("sample", "%d of the %d units of N=%d, with %s and seed %d", r.Sampled, r.Units, r.N, r.Variant, r.Seed)
	if r.Pieces > 0 {
		line("pieces", "%d small parts of units, which give the count", r.Pieces)
	}
	switch {
	case r.count.Exact:
		line("count", "%v, exactly", r.Count)
	case r.Low != nil:
		line("count", "about %.4g; 95%% interval %v to %v", new(big.Float).SetInt(r.count.About), r.Low, r.High)
	case r.Count != nil:
		line("count", "very roughly %.1g", new(big.Float).SetInt(r.count.About))
	}
	if r.Published != nil {
		line("published", "%v%s", r.Published, r.wherePublishedIs())
		line("source", "%s", r.Source)
	}
	if c := r.Cluster; c != nil {
		line("core time", "%s", spell.RoughDuration(*r.CoreSeconds))
		if *r.CoreSeconds >= 1 { // a shorter count would only show the cost of starting the shards
			line("cluster", "%s of core time in %d shards of %d threads, %s as much",
				spell.RoughDuration(c.CoreSeconds), c.Shards, c.Threads, spell.Times(c.CoreSeconds / *r.CoreSeconds))
		}
		line("memory", "about %s, and %s for each thread", spell.Bytes(*r.SharedBytes), spell.Bytes(max(*r.WorkerBytes, 1<<20)))
	}
	if r.Warning != "" {
		return table.Text() + r.Warning + "\n"
	}
	return table.Text()
}

func (r estimateResult) wherePublishedIs() string {
	switch {
	case r.wrong != nil:
		return ", so this rung is wrong"
	case r.Inside == nil:
		return ""
	case *r.Inside:
		return ", inside the interval"
	}
	return ", outside the interval, as about one sample in twenty should be: try another --seed"
}

// contradiction returns the error of a sample that shows its rung to be wrong. A near
// miss of the interval may be chance, so then a quick check of the rung decides.
func (r estimateResult) contradiction(ctx context.Context) error {
	published := (*big.Int)(r.Published)
	switch {
	case published == nil:
		return nil
	case r.count.Exact:
		return judge.CheckTotal(r.N, r.count.About)
	case r.count.AtLeast != nil && r.count.AtLeast.Cmp(published) > 0:
		return judge.CheckPart(r.N, r.count.AtLeast)
	case r.count.RulesOut(published, cmp.Or(r.Pieces, r.Sampled)):
		return fmt.Errorf("the published count for N=%d, %d, is much further from the estimate than chance explains", r.N, published)
	case r.Inside != nil && !*r.Inside:
		if err := verify.Quick(ctx, r.Variant, r.N); err != nil {
			return fmt.Errorf("the published count for N=%d, %d, is outside the interval, and %w", r.N, published, err)
		}
	}
	return nil
}
