// Package inspect points package inspection at the rungs of a checkout. It builds
// the benchmark in the folder _probe, whose operation is one count on one thread.
package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/verify"
)

const probeFolder = "internal/study/inspect/_probe"

// The sizes are set by a rung's QuickN, which it counts in about a second.
const (
	// The default is smaller, because Valgrind runs about fifty times slower.
	sizesBelowQuick = 2
	// A larger board could overflow the coverage counters, which have 32 bits.
	sizesAboveQuick = 1
)

// A rung is an entry of the checkout's catalogue, which may be newer than this program's.
type rung struct {
	Name, Parent string
	QuickN, MaxN int
	Unavailable  string
}

func (r rung) largestSize() int { return min(r.QuickN+sizesAboveQuick, r.MaxN) }

// defaultSize returns a size at which each of some rungs is simulated in seconds.
func defaultSize(rungs []rung) int {
	slowest := slices.MinFunc(rungs, func(a, b rung) int { return a.QuickN - b.QuickN })
	return max(slowest.QuickN-sizesBelowQuick, 1)
}

// A Checkout is the rungs of a checkout, ready to be inspected. Close it to remove its temporary files.
type Checkout struct {
	folder *builds.Folder
	build  *builds.Build
	// program is the probe, compiled to show the source of the rung first.
	program *inspection.Program
	first   string
	rungs   []rung
}

// HasFolder reports whether the checkout at root has a rung's folder of the given name.
func HasFolder(root, name string) bool {
	entries, _ := os.ReadDir(filepath.Join(root, "variants")) // on failure there are none
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.IsDir() && e.Name() == name })
}

// Open builds the checkout at root. It saves a build to name the rung that will be inspected first.
func Open(ctx context.Context, root, first string) (*Checkout, error) {
	folder, err := builds.Open(ctx, filepath.Join(root, probeFolder))
	if err != nil {
		return nil, err
	}
	c := &Checkout{folder: folder, first: first}
	if err := c.open(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Checkout) open(ctx context.Context) (err error) {
	c.build, err = c.folder.Find(ctx, builds.Contender{Name: "the checkout"})
	if err != nil {
		return err
	}
	c.program, err = c.compile(ctx, c.first)
	if err != nil {
		return err
	}
	reply, err := c.build.NewPath("rungs.json")
	if err != nil {
		return err
	}
	describe := gotool.Child(ctx, c.program.Path, "-test.run=Describe")
	describe.Env = append(describe.Environ(), "PROBE_REPLY="+reply)
	said, _ := describe.CombinedOutput() // the reply tells whether it worked
	text, err := os.ReadFile(reply)
	if err != nil {
		return fmt.Errorf("the checkout's rungs do not start: %s", gotool.FirstComplaint(string(said)))
	}
	return json.Unmarshal(text, &c.rungs)
}

func (c *Checkout) compile(ctx context.Context, name string) (*inspection.Program, error) {
	if c.program != nil && name == c.first {
		return c.program, nil
	}
	return inspection.Compile(ctx, c.build, path.Join(c.build.Package.Module.Path, "variants", name))
}

// Close removes the builds.
func (c *Checkout) Close() { c.folder.Close() }

func (c *Checkout) lookup(name string) (rung, bool) {
	at := slices.IndexFunc(c.rungs, func(r rung) bool { return r.Name == name })
	if at < 0 {
		return rung{}, false
	}
	return c.rungs[at], true
}

func (c *Checkout) subject(r rung, n int) inspection.Subject {
	return inspection.Subject{
		Name: r.Name, Benchmark: fmt.Sprintf("Count/%s/%d", r.Name, n), Idle: fmt.Sprintf("Count/%s/0", r.Name),
		SetUp: c.build.Package.ImportPath + ".setUp", Long: n > r.QuickN,
	}
}

// choose looks up rungs, and the size to inspect them at if n is 0. One rung's size also suits its parent.
func (c *Checkout) choose(n int, names ...string) (chosen []rung, size int, err error) {
	for _, name := range names {
		r, found := c.lookup(name)
		switch {
		case !found:
			err = fmt.Errorf("the checkout's catalogue has no variant %s: run go generate", name)
		case r.Unavailable != "":
			err = fmt.Errorf("variant %s is unavailable (%s): read its code with nqueens show %[1]s", name, r.Unavailable)
		case n > r.largestSize():
			err = fmt.Errorf("variant %s is inspected up to size %d: give a smaller --size", name, r.largestSize())
		}
		if err != nil {
			return nil, 0, exit.Usage(err)
		}
		chosen = append(chosen, r)
	}
	if n > 0 {
		return chosen, n, nil
	}
	if parent, found := c.lookup(chosen[0].Parent); found && len(chosen) == 1 {
		return chosen, defaultSize([]rung{chosen[0], parent}), nil
	}
	return chosen, defaultSize(chosen), nil
}

// Rung watches a rung count a board of size n, and adds its parent's totals.
// If n is 0, it chooses a size at which that takes seconds.
func (c *Checkout) Rung(ctx context.Context, name string, n int) (*inspection.Inspection, error) {
	chosen, n, err := c.choose(n, name)
	if err != nil {
		return nil, err
	}
	result, err := c.inspect(ctx, chosen[0], n)
	if err != nil {
		return nil, err
	}
	if parent, found := c.lookup(chosen[0].Parent); found {
		var note string
		result.ParentTotals, note, err = c.totals(ctx, parent, n)
		result.AddNote(note)
	}
	return result, err
}

// Against sets a rung beside another, at a size as for Rung.
func (c *Checkout) Against(ctx context.Context, name, other string, n int) (*inspection.Inspection, error) {
	chosen, n, err := c.choose(n, name, other)
	if err != nil {
		return nil, err
	}
	var sides [2]*inspection.Inspection
	for i, r := range chosen {
		sides[i], err = c.inspect(ctx, r, n)
		if err != nil {
			return nil, err
		}
	}
	if chosen[0].Parent == other {
		sides[0].ParentTotals = sides[1].Totals
	}
	return sides[0], sides[0].SetAgainst(ctx, sides[1])
}

func (c *Checkout) inspect(ctx context.Context, r rung, n int) (*inspection.Inspection, error) {
	program, err := c.compile(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	result, err := program.Inspect(ctx, c.subject(r, n))
	if problem, ok := errors.AsType[*gobench.Problem](err); ok {
		// The probe's guard has worded a panic already.
		if _, guarded, found := strings.Cut(problem.What, fmt.Sprintf(": %s at N=", r.Name)); found {
			return nil, fmt.Errorf("%s at N=%s", r.Name, guarded)
		}
		return nil, fmt.Errorf("%s at N=%d %s", r.Name, n, problem.What)
	}
	if err != nil {
		return nil, err
	}
	result.Parent, result.N, result.Solutions = r.Parent, n, uint64(result.Metrics["solutions"])
	result.Title = fmt.Sprintf("%s counts %s solutions for N=%d", r.Name, spell.Count(result.Solutions), n)
	result.Operation, result.Work = "count", "the search"
	if published, isKnown := verify.Published(n); isKnown && result.Solutions != published.Total {
		result.AddDoubt(fmt.Sprintf("This count is wrong: N=%d has %d solutions. Run nqueens verify --variant %s.", n, published.Total, r.Name))
	}
	return result, nil
}

// totals returns a rung's totals, or else a note that says why there are none.
func (c *Checkout) totals(ctx context.Context, r rung, n int) (*inspection.Totals, string, error) {
	switch {
	case r.Unavailable != "":
		return nil, fmt.Sprintf("No totals for %s: %s.", r.Name, r.Unavailable), nil
	case n > r.largestSize():
		return nil, fmt.Sprintf("No totals for %s: measuring would take too long at N=%d.", r.Name, n), nil
	}
	return c.program.Totals(ctx, c.subject(r, n))
}
