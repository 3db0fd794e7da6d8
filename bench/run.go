package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/verify"
)

const (
	defaultCount = 10
	// verifyN keeps the check before the timing to a second or so.
	verifyN = 10
)

// Options say what Run measures. The zero value is the whole ladder, in about a minute.
type Options struct {
	Variants []string // without any, all that this machine can run
	Sizes    []int    // without any, 8 and 12, and 14 and 16 for the quick rungs
	Base     string   // a contender to set the others against; it is added to Variants
	Count    int      // the samples of each benchmark; 0 for ten
	Profile  bool     // also take a CPU profile of each rung
	Race     *Race    // also time outside programs, and the rungs as whole processes
	Ablate   bool     // time the generator's 18 specs, and no rungs; needs the go command

	// Note, if set, is given a sentence about each step.
	Note func(string)
	// Progress, if set, is called often while the samples are taken.
	Progress func(done, total int)
}

// Results are what Run measured.
type Results struct {
	// Samples is in the Go benchmark format, for benchstat and nqueens report.
	Samples []byte
	// Base is the contender to set the others against. It is empty for the textbook solver.
	Base     string
	Skipped  []string          // a sentence on each thing that the defaults left out
	Warnings []string          // what makes a figure misleading
	Profiles map[string][]byte // for go tool pprof, by rung
}

// Run verifies solvers, and then times them in interleaved slices. It sets
// GOMAXPROCS to 1 while it times, so run nothing else in the process meanwhile.
func Run(ctx context.Context, o Options) (*Results, error) {
	o.Count = cmp.Or(o.Count, defaultCount)
	if len(o.Sizes) == 0 {
		o.Sizes = nil
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	switch {
	case o.Count < 0:
		return nil, exit.Usage(fmt.Errorf("cannot take %d samples: give a Count above zero", o.Count))
	case o.Ablate && (o.Race != nil || o.Profile || o.Base != "" || len(o.Variants) > 0), o.Race != nil && o.Profile:
		return nil, exit.Usage(errors.New("an ablation takes no rungs, race or profile, and a race takes no profile"))
	case o.Ablate:
		return o.ablation(ctx)
	case o.Race != nil:
		return o.race(ctx)
	}
	return o.ladder(ctx)
}

// ladder measures rungs in this process.
func (o Options) ladder(ctx context.Context) (*Results, error) {
	keys, skipped, err := o.selectRungs(results.Count, nil)
	if err != nil {
		return nil, err
	}
	benchmarks, err := timing.Rungs(keys)
	if err != nil {
		return nil, err
	}
	if err := o.verify(ctx, keys); err != nil {
		return nil, err
	}
	r, _, err := o.sample(ctx, benchmarks, 0, skipped)
	if err != nil {
		return nil, err
	}
	if o.Profile {
		o.Note("Profiling each rung.")
		r.Profiles, err = profiles(ctx, benchmarks)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// selectRungs returns the benchmarks of the chosen rungs. The base is one of
// them, unless it is among the outside programs.
func (o Options) selectRungs(kind results.Kind, programs []outsider) ([]results.Key, []omission, error) {
	baseIsProgram := slices.ContainsFunc(programs, func(p outsider) bool { return p.Name == o.Base })
	if o.Base != "" && !baseIsProgram {
		base, err := catalogue.Lookup(o.Base)
		if err == nil {
			err = base.Check(1)
		}
		if err != nil {
			return nil, nil, exit.Usage(err)
		}
		if len(o.Variants) > 0 {
			o.Variants = append(slices.Clone(o.Variants), o.Base)
		}
	}
	keys, skipped, err := o.keys(kind)
	return keys, skipped, exit.Usage(err)
}

// verify checks the rungs among keys on small boards.
func (o Options) verify(ctx context.Context, keys []results.Key) error {
	var names []string
	for _, key := range keys {
		names = append(names, key.Name)
	}
	checks, err := verify.Ladder(ctx, verify.LadderOptions{Variants: names, MaxN: verifyN})
	if err != nil {
		return err
	}
	if err := verify.FirstFailure(checks); err != nil {
		return err
	}
	o.Note(fmt.Sprintf("Verified: %d checks passed.", len(checks)))
	return nil
}

// sample takes the samples, each of about the given time, or with 0 of the usual one.
func (o Options) sample(ctx context.Context, benchmarks []timing.Benchmark, sampleTime time.Duration, skipped []omission) (*Results, *results.Set, error) {
	build := builds.This(ctx) // now, before the work tree can change
	o.Note(fmt.Sprintf("Measuring %d benchmarks, rounds: %d.", len(benchmarks), o.Count))
	set, warnings, err := timing.Sampling{Samples: o.Count, SampleTime: sampleTime, Progress: o.Progress}.Take(ctx, benchmarks)
	if err != nil {
		return nil, nil, err
	}
	set.Build = build
	r := &Results{Samples: set.Format(), Base: o.Base, Skipped: skipSentences(skipped)}
	if r.Base == "" && len(o.Variants) > 0 && !slices.Contains(o.Variants, catalogue.Textbook.Name) {
		r.Base = o.Variants[0]
	}
	for _, sentence := range warnings {
		r.Warnings = append(r.Warnings, strings.TrimSuffix(sentence, "."))
	}
	return r, set, nil
}

// profileTime gives the profiler, which samples 100 times a second, enough to go on.
const profileTime = 2 * time.Second

// profiles returns a CPU profile of each rung among the benchmarks, at its largest size.
// It runs apart from the rounds, so that profiling slows no timing.
func profiles(ctx context.Context, benchmarks []timing.Benchmark) (map[string][]byte, error) {
	largest := map[string]*timing.Subject{}
	for _, b := range benchmarks {
		if largest[b.Name] == nil || b.N > largest[b.Name].N {
			largest[b.Name] = b.Subject
		}
	}
	all := map[string][]byte{}
	for name, subject := range largest {
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return nil, err
		}
		err := subject.KeepBusy(ctx, profileTime)
		pprof.StopCPUProfile()
		if err != nil {
			return nil, err
		}
		all[name] = profile.Bytes()
	}
	return all, nil
}
