package builds

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Build is a contender's source and settings, and the programs made from them.
type Build struct {
	Contender
	Commit  string  // such as "1a2b3c4d5e6f", with "+dirty" for uncommitted changes
	Dir     string  // where the go command runs: the source, or its place in a copy of the commit
	Package Package // what the folder was opened for
	// Overlay holds files that the go command is to see, by their absolute paths.
	Overlay map[string][]byte
	// Profile is the path of the CPU profile that guides the compiler, if there is one.
	Profile string
	// Layouts holds the paths of the programs that Link has made.
	//
	// A layout is an order of the functions, which the linker draws from a seed.
	// On amd64 each function still starts at a multiple of 32 bytes. What changes
	// is whether that is the start or the middle of a 64-byte cache line, and which
	// branches share a place in the CPU's tables.
	Layouts []string

	folder *Folder
	goWork string
}

// A Package is a package as go list describes it. Its tests run in Dir.
type Package struct {
	ImportPath, Dir string
	Standard        bool
	Module          struct{ Path, Dir string } // empty in the standard library
}

// Find finds a contender's source, and checks its settings. It is quick, so
// find every contender before building any. Its errors are the contender's fault.
func (f *Folder) Find(ctx context.Context, c Contender) (*Build, error) {
	b := &Build{Contender: c, Dir: f.source, folder: f, goWork: f.goWork}
	for _, step := range []func(context.Context) error{b.findCommit, b.findPackage, b.checkCompilerFlags} {
		if err := step(ctx); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return b, nil
}

func (b *Build) findCommit(ctx context.Context) error {
	f := b.folder
	if b.Rev == "" {
		b.Commit = f.Commit(ctx)
		return nil
	}
	commit, err := resolve(ctx, f.source, b.Rev)
	if err != nil {
		return err
	}
	copied, err := f.checkOut(ctx, commit)
	if err != nil {
		return err
	}
	b.Commit, b.Dir = commitName(commit, false), copied.path(f.source)
	if !exists(b.Dir) {
		return fmt.Errorf("commit %s has no folder %s", b.Commit, f.source)
	}
	b.goWork, err = f.goWorkOf(copied)
	return err
}

func (b *Build) findPackage(ctx context.Context) error {
	args := slices.Concat([]string{"list", "-find", "-buildvcs=false", "-json=ImportPath,Dir,Standard,Module"}, b.folder.modFlag)
	if b.Tags != "" {
		args = append(args, "-tags="+b.Tags)
	}
	out, err := b.command().Output(ctx, append(args, b.folder.pattern)...)
	if err != nil {
		return complaint(ctx, err)
	}
	if err := json.Unmarshal(out, &b.Package); err != nil {
		return fmt.Errorf("%s is not one package: give its folder or its import path", b.folder.pattern)
	}
	if b.Package.Standard && b.Rev != "" {
		return errors.New("the standard library comes with the go command, so rev cannot change it")
	}
	return nil
}

// checkCompilerFlags tries the flags on an empty package.
func (b *Build) checkCompilerFlags(ctx context.Context) error {
	if b.GCFlags == "" {
		return nil
	}
	flags := b.GCFlags
	if !strings.HasPrefix(flags, "-") {
		_, flags, _ = strings.Cut(flags, "=") // without its pattern
	}
	empty := filepath.Join(b.Dir, "empty_package.go")
	try := b.command()
	try.Overlay = map[string][]byte{empty: []byte("package empty")}
	_, err := try.Output(ctx, slices.Concat([]string{"build", "-gcflags=" + flags}, b.folder.modFlag, []string{empty})...)
	return complaint(ctx, err)
}

// complaint cuts an error of the go command down to one line.
func complaint(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil || errors.Is(err, gotool.ErrNoGo) {
		return err
	}
	return errors.New(gotool.FirstComplaint(err.Error()))
}

func (b *Build) command() gotool.Command {
	return gotool.Command{Dir: b.Dir, Env: append(b.environment(), "GOWORK="+b.goWork), Overlay: b.Overlay}
}

// Go runs go build, list or test with the contender's source and settings.
// Flags among args come later, so they win.
func (b *Build) Go(ctx context.Context, verb string, args ...string) (stdout, stderr []byte, err error) {
	own := b.Package.ImportPath
	if b.Package.Module.Path != "" {
		own = b.Package.Module.Path + "/..."
	}
	// With -buildvcs the go command would write to git's index.
	flags := slices.Concat([]string{verb, "-buildvcs=false"}, b.folder.modFlag, b.arguments(own))
	switch {
	case b.Profile != "":
		flags = append(flags, "-pgo="+b.Profile)
	case b.PGO != "":
		flags = append(flags, "-pgo=off")
	}
	stdout, stderr, err = b.command().Outputs(ctx, append(flags, args...)...)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot build %s: %w", b.Name, complaint(ctx, err))
	}
	return stdout, stderr, nil
}

// NewPath returns an unused path for a file, which lasts until the folder is closed.
func (b *Build) NewPath(name string) (string, error) {
	dir, err := os.MkdirTemp(b.folder.dir, "")
	return filepath.Join(dir, name), err
}

// A Maker builds a program with further flags of go build, and returns its path.
type Maker func(ctx context.Context, flags ...string) (string, error)

// Main returns the Maker of a main package.
func (b *Build) Main(pattern string) Maker {
	return func(ctx context.Context, flags ...string) (string, error) {
		return b.program(ctx, "build", append(flags, pattern))
	}
}

// TestBinary is the Maker of the package's tests and benchmarks. Run it in Package.Dir.
func (b *Build) TestBinary(ctx context.Context, flags ...string) (string, error) {
	program, err := b.program(ctx, "test", slices.Concat([]string{"-c", "-vet=off"}, flags, []string{b.folder.pattern}))
	if err == nil && !exists(program) {
		return "", fmt.Errorf("%s: package %s has no test files, so no benchmarks", b.Name, b.Package.ImportPath)
	}
	return program, err
}

func (b *Build) program(ctx context.Context, verb string, args []string) (string, error) {
	program, err := b.NewPath("program.exe")
	if err != nil {
		return "", err
	}
	_, _, err = b.Go(ctx, verb, append([]string{"-o", program}, args...)...)
	return program, err
}

// Link makes a program in the given number of Layouts, and calls linked after each, one call at a time.
func (b *Build) Link(ctx context.Context, maker Maker, layouts int, linked func()) error {
	b.Layouts = make([]string, layouts)
	var mu sync.Mutex
	link := func(ctx context.Context, layout int) (err error) {
		// Leaving out the symbols halves the time to link, and changes no code.
		b.Layouts[layout], err = maker(ctx, fmt.Sprintf("-ldflags=-s -w -randlayout=%d", b.folder.firstSeed+layout))
		mu.Lock()
		defer mu.Unlock()
		linked()
		return err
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

// HoldToOneCPU is HoldToCPU on the current one.
func HoldToOneCPU() (release func(), held bool) { return HoldToCPU(CurrentCPU()) }
