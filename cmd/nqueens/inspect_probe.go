package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"path"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// probeFolder holds the benchmark that inspect watches. Its operation is one count.
const probeFolder = "cmd/nqueens/_probe"

// The sizes are set by a rung's QuickN, which it counts in about a second.
const (
	// The default is smaller, because Valgrind runs about fifty times slower.
	sizesBelowQuick = 2
	// A larger board would take minutes, because it is counted several times.
	sizesAboveQuick = 1
)

// A probedRung is an entry of the checkout's catalogue, which may be newer than this program's.
type probedRung struct {
	Name, Parent string
	QuickN, MaxN int
	Unavailable  string
	IsExercise   bool
}

// refusal says why the rung cannot be inspected at size n, or is nil.
func (r probedRung) refusal(n int) error {
	switch largest := min(r.QuickN+sizesAboveQuick, r.MaxN); {
	case r.Unavailable != "":
		return fmt.Errorf("variant %s is unavailable (%s)", r.Name, r.Unavailable)
	case n > largest:
		return fmt.Errorf("variant %s is inspected up to size %d: give a smaller --size", r.Name, largest)
	}
	return nil
}

// inspectedSize returns a size at which each of some rungs is simulated in seconds.
func inspectedSize(rungs []probedRung) int {
	size := unit.MaxN
	for _, r := range rungs {
		if r.IsExercise {
			r.QuickN++ // its QuickN is the size that is graded, which takes far less than a second
		}
		size = min(size, r.QuickN-sizesBelowQuick)
	}
	return max(size, 1)
}

// A probe is the rungs of a checkout, built into one benchmark.
type probe struct {
	program *inspection.Program
	module  string
	rungs   []probedRung
}

func buildProbe(ctx context.Context, folder *builds.Folder) (*probe, error) {
	build, err := folder.Find(ctx, builds.Contender{Name: "the checkout"})
	if err != nil {
		return nil, err
	}
	// The go command would give these flags of GOFLAGS to the probe's package alone. They are meant for the rungs.
	if flags := build.UserFlags("gcflags"); flags != nil && strings.HasPrefix(flags[len(flags)-1], "-") {
		build.GCFlags = flags[len(flags)-1]
	}
	p := &probe{module: build.Package.Module.Path}
	p.program, err = inspection.Compile(ctx, build)
	if err != nil {
		return nil, err
	}
	var said child.Excerpt
	inbox := &child.Inbox[probedRung]{OnMessage: func(r probedRung) { p.rungs = append(p.rungs, r) }, OnPrint: func(string) {}}
	_, err = child.Command{Args: []string{p.program.Path, "-test.run=Describe"}, Stdout: inbox, Stderr: &said}.Run(ctx)
	if err == nil && p.rungs == nil {
		err = fmt.Errorf("the checkout's rungs do not start: %s", gotool.FirstComplaint(string(said.Bytes())))
	}
	return p, err
}

func (p *probe) lookup(name string) (probedRung, bool) {
	at := slices.IndexFunc(p.rungs, func(r probedRung) bool { return r.Name == name })
	if at < 0 {
		return probedRung{}, false
	}
	return p.rungs[at], true
}

// choose looks up rungs, and the size to inspect them at if n is 0. One rung's size also suits its parent.
func (p *probe) choose(n int, names []string) (chosen []probedRung, size int, err error) {
	for _, name := range names {
		r, found := p.lookup(name)
		if !found {
			return nil, 0, fmt.Errorf("the checkout's catalogue has no variant %s: run go generate", name)
		}
		if err := r.refusal(n); err != nil {
			return nil, 0, err
		}
		chosen = append(chosen, r)
	}
	measured := chosen
	if parent, found := p.lookup(chosen[0].Parent); found && len(chosen) == 1 {
		measured = []probedRung{chosen[0], parent}
	}
	return chosen, cmp.Or(n, inspectedSize(measured)), nil
}

func (p *probe) subject(r probedRung, n int) inspection.Subject {
	return inspection.Subject{
		Name: r.Name, Package: path.Join(p.module, "variants", r.Name), SetUp: path.Join(p.module, probeFolder) + ".setUp",
		Benchmark: p.program.Benchmark(fmt.Sprintf("Count/%s/%d", r.Name, n)), Idle: fmt.Sprintf("Count/%s/0", r.Name),
	}
}

// inspect watches one rung count a board of size n, beside its parent's totals, or two rungs side by side.
func (p *probe) inspect(ctx context.Context, chosen []probedRung, n, threads int) (*inspection.Inspection, error) {
	var sides []*inspection.Inspection
	for _, r := range chosen {
		subject := p.subject(r, n)
		subject.Threads = threads
		side, err := p.program.Inspect(ctx, subject)
		if problem, ok := errors.AsType[*gobench.Problem](err); ok {
			return nil, fmt.Errorf("%s at N=%d %s", r.Name, n, problem.What)
		}
		if err != nil {
			return nil, err
		}
		side.Title = fmt.Sprintf("%s counts %s solutions for N=%d", r.Name, spell.Count(solutionsOf(side)), n)
		side.Parent, side.Operation, side.Work = r.Parent, "count", "the search"
		if wrong := checkSolutions(side, n); wrong != nil {
			side.Warn(paired.Unjudged, "%v.", wrong)
		}
		sides = append(sides, side)
	}
	in := sides[0]
	if parent, found := p.lookup(in.Parent); found && len(sides) == 1 {
		measured, err := p.totals(ctx, parent, n)
		if err != nil {
			return nil, err
		}
		in.ParentTotals, in.Warnings = measured.Totals, append(in.Warnings, measured.Warnings...)
	} else if found && sides[1].Name == in.Parent {
		in.ParentTotals = sides[1].Totals
	}
	return inspection.SideBySide(ctx, sides)
}

func solutionsOf(in *inspection.Inspection) uint64 { return uint64(in.Metrics["solutions"]) }

// checkSolutions holds the counts that were watched against the published one.
func checkSolutions(in *inspection.Inspection, n int) error {
	if err := judge.CheckTotal(n, new(big.Int).SetUint64(solutionsOf(in))); err != nil {
		return fmt.Errorf("%s is wrong: %w. Run nqueens verify --variant %[1]s", in.Name, err)
	}
	if in.Against != nil {
		return checkSolutions(in.Against.Other, n)
	}
	return nil
}

// totals measures only a rung's totals. If there are none, a note says why.
func (p *probe) totals(ctx context.Context, r probedRung, n int) (*inspection.Inspection, error) {
	if err := r.refusal(n); err != nil {
		return &inspection.Inspection{Warnings: []paired.Warning{{Text: fmt.Sprintf("No totals for %s: %v.", r.Name, err)}}}, nil
	}
	return p.program.Totals(ctx, p.subject(r, n))
}
