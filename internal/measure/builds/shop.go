package builds

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/bench/slicing"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Shop is a temporary folder of builds. Close it to remove them.
type Shop struct {
	checkout string
	dir      string
	// firstSeed numbers the layouts. It is new each time: with fixed seeds, every run would have the same luck.
	firstSeed int
}

// Open returns a shop that builds from the checkout at the given root.
func Open(checkout string) (*Shop, error) {
	// The go command finds an overlay's files by their real paths.
	checkout, err := filepath.EvalSymlinks(checkout)
	if err != nil {
		return nil, err
	}
	temporary, err := filepath.Abs(os.TempDir())
	if err == nil {
		temporary, err = filepath.EvalSymlinks(temporary)
	}
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(temporary, "nqueens-compare-")
	if err != nil {
		return nil, err
	}
	return &Shop{checkout: checkout, dir: dir, firstSeed: 1 + rand.IntN(1<<30)}, nil
}

// Close removes everything that the shop made.
func (s *Shop) Close() error { return os.RemoveAll(s.dir) }

// A Build is one contender's program, in several layouts.
//
// A layout is an order of the functions, which the linker draws from a seed.
// On amd64 each function still starts at a multiple of 32 bytes. What changes
// is whether that is the start or the middle of a 64-byte cache line, and which
// branches share a place in the CPU's tables.
type Build struct {
	Contender
	Layouts []string // the paths of the programs

	shop *Shop
	tree tree
	dir  string
}

// Find finds a contender's source. Its errors are the contender's fault.
func (s *Shop) Find(ctx context.Context, c Contender) (*Build, error) {
	t, err := s.treeOf(ctx, c.Rev)
	if err != nil {
		return nil, err
	}
	if !t.has("variants/" + c.Rung + "/solver.go") {
		where := "the work tree"
		if c.Rev != "" {
			where = "commit " + t.commit
		}
		return nil, fmt.Errorf("unknown variant %.40q in %s: choose from %s", c.Rung, where, strings.Join(t.rungs(), ", "))
	}
	dir, err := os.MkdirTemp(s.dir, "build-")
	return &Build{Contender: c, shop: s, tree: t, dir: dir}, err
}

// Compile links the build in the given number of layouts, and calls linked after
// each, from any goroutine. With PGO it first takes a profile on a board of size n.
func (b *Build) Compile(ctx context.Context, n, layouts int, linked func()) error {
	profile := "off"
	if b.PGO == "on" {
		profile = filepath.Join(b.dir, "cpu.pprof")
		if err := b.takeProfile(ctx, n, profile); err != nil {
			return err
		}
	}
	overlay, err := b.tree.writeOverlay(b.dir, b.Rung, false)
	if err != nil {
		return err
	}
	b.Layouts = make([]string, layouts)
	link := func(ctx context.Context, layout int) error {
		b.Layouts[layout] = filepath.Join(b.dir, fmt.Sprintf("layout%d.exe", layout))
		defer linked()
		// Leaving out the symbols halves the time to link, and changes no code.
		ldflags := fmt.Sprintf("-ldflags=-s -w -randlayout=%d", b.shop.firstSeed+layout)
		return b.goBuild(ctx, "-o", b.Layouts[layout], "-overlay", overlay, "-pgo="+profile, ldflags)
	}
	// The first fills the go command's cache, so the others only link.
	if err := link(ctx, 0); err != nil {
		return err
	}
	links, ctx := errgroup.WithContext(ctx)
	links.SetLimit(runtime.GOMAXPROCS(0))
	for layout := 1; layout < layouts; layout++ {
		links.Go(func() error { return link(ctx, layout) })
	}
	return links.Wait()
}

func (b *Build) goBuild(ctx context.Context, flags ...string) error {
	// The first two flags keep the go command from writing to go.mod and to git's index.
	args := append([]string{"build", "-mod=readonly", "-buildvcs=false"}, flags...)
	args = append(args, b.arguments(module)...)
	_, err := gotool.Command{Dir: b.tree.root, Env: b.environment()}.Output(ctx, append(args, "./"+folder)...)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot build %s: %s", b.Name, firstComplaint(err.Error()))
	}
	return err
}

// firstComplaint picks the first line of a tool's output that is not a heading.
func firstComplaint(output string) string {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") {
			return strings.TrimSpace(line)
		}
	}
	return output
}

// profileTime gives the profiler, which samples 100 times a second, enough to find the hot calls.
const profileTime = 1500 * time.Millisecond

// takeProfile builds the contender without PGO, and profiles it on the board that it will be timed on.
func (b *Build) takeProfile(ctx context.Context, n int, profile string) error {
	overlay, err := b.tree.writeOverlay(b.dir, b.Rung, true)
	if err != nil {
		return err
	}
	program := filepath.Join(b.dir, "profiled.exe")
	if err := b.goBuild(ctx, "-o", program, "-overlay", overlay, "-pgo=off", "-ldflags=-s -w"); err != nil {
		return err
	}
	p, err := start(ctx, program, profile)
	if err != nil {
		return err
	}
	defer p.kill()
	subject := slicing.Subject{Name: b.Name, N: n, Runner: p, Ledger: slicing.Ledger{}}
	if err := subject.Exercise(ctx, profileTime); err != nil {
		return err
	}
	return p.finish()
}
