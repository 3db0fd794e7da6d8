package builds

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Build is a contender's source and settings.
type Build struct {
	Contender
	Commit  string  // such as "1a2b3c4d5e6f", with "+dirty" for uncommitted changes
	Dir     string  // where the go command runs, in the work tree
	Package Package // the one whose tests are built
	// Profile is the path of the CPU profile that guides the compiler, if there is one.
	Profile string

	folder *Folder
	top    string // the root of the repository, if the build is of a revision
	files  tree   // how the source differs from the disk, apart from Overlay
	// These are empty if the go command is to choose.
	goroot, goWork string
}

// Find finds a contender's source, with its own tests, in a folder of one package. It checks the
// settings, and is quick, so find every contender before building any. Its errors are the contender's fault.
func (f *Folder) Find(ctx context.Context, c Contender) (*Build, error) {
	s, err := f.findSide(ctx, c, nil)
	if err == nil {
		err = s.takeOnlyPackage(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	return s.Build, nil
}

// findSide finds the source, the toolchain and the packages. A revision without a go.mod borrows the lender's, or the work tree's.
func (f *Folder) findSide(ctx context.Context, c Contender, lender tree) (*side, error) {
	b := &Build{Contender: c, Dir: f.source, folder: f, files: tree{}}
	if c.Rev == "" {
		b.Commit = f.Commit(ctx)
	} else if err := b.findRevision(ctx, lender); err != nil {
		return nil, err
	}
	if err := b.copyWorkspace(); err != nil {
		return nil, err
	}
	if err := b.findToolchain(ctx); err != nil {
		return nil, err
	}
	if err := b.checkCompilerFlags(ctx); err != nil {
		return nil, err
	}
	packages, err := b.findPackages(ctx)
	return &side{Build: b, packages: packages}, err
}

func (b *Build) findRevision(ctx context.Context, lender tree) error {
	commit, err := resolve(ctx, b.Dir, b.Rev)
	if err != nil {
		return err
	}
	b.Commit = commitName(commit, false)
	if b.top, err = b.folder.repository(ctx); err != nil {
		return err
	}
	if b.files, err = b.folder.revision(ctx, b.top, commit); err != nil {
		return err
	}
	b.files.borrowModules(lender, b.top)
	b.files.hideNewVendors()
	return nil
}

func (s *side) takeOnlyPackage(ctx context.Context) error {
	if len(s.packages) != 1 {
		return fmt.Errorf("%s is not one package: give its folder or its import path", s.folder.patterns[0])
	}
	s.Package = s.packages[0]
	if err := s.Package.problem(); err != nil {
		return err
	}
	return s.completeTests(ctx)
}

// findPackages lists what the folder's patterns name, and refuses what a revision cannot change.
func (b *Build) findPackages(ctx context.Context) ([]Package, error) {
	found, err := b.List(ctx, append([]string{"-find"}, b.folder.patterns...)...)
	if err != nil || b.Rev == "" {
		return found, err
	}
	for _, p := range found {
		if p.Standard {
			return nil, errors.New("the standard library comes with the go command, so rev cannot change it")
		}
		if dir, err := gotool.RealPath(p.Dir); err == nil && p.exists() && !within(dir, b.top) && !within(p.Dir, b.folder.moduleCache) {
			return nil, fmt.Errorf("package %s is not in the repository %s, so rev cannot change it: give its folder alone", p.ImportPath, b.top)
		}
	}
	return found, nil
}

// checkCompilerFlags tries the flags on an empty package.
func (b *Build) checkCompilerFlags(ctx context.Context) error {
	if b.GCFlags == "" {
		return nil
	}
	_, flags := cutPattern(b.GCFlags)
	empty := filepath.Join(b.Dir, "empty_package.go")
	try := b.command()
	try.Overlay = map[string][]byte{empty: []byte("package empty")}
	_, err := try.Output(ctx, append([]string{"build"}, b.arguments([]string{"-gcflags=" + flags, empty})...)...)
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
	env := slices.Clone(b.folder.env)
	if b.GOAMD64 != "" {
		env = append(env, "GOAMD64="+b.GOAMD64)
	}
	if b.goWork != "" {
		env = append(env, "GOWORK="+b.goWork)
	}
	return gotool.Command{Dir: b.Dir, Env: env, GOROOT: b.goroot, Workspace: b.folder.workspace, Overlay: b.Overlay, Replace: b.files}
}

// Go runs go build, list or test with the contender's source and settings.
// An -ldflags among args adds to the linker's flags. Other flags come later than the build's, so they win.
func (b *Build) Go(ctx context.Context, verb string, args ...string) (stdout, stderr []byte, err error) {
	stdout, stderr, err = b.command().Outputs(ctx, append([]string{verb}, b.arguments(args)...)...)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot build %s: %w", b.Name, complaint(ctx, err))
	}
	return stdout, stderr, nil
}

// ReadFile returns the text that the build sees at a path.
func (b *Build) ReadFile(path string) ([]byte, error) {
	if text, found := b.Overlay[path]; found {
		return text, nil
	}
	if b.files.actual(path) == "" {
		return nil, &os.PathError{Op: "open", Path: path, Err: os.ErrNotExist}
	}
	return os.ReadFile(b.files.actual(path))
}

// NewPath is that of the build's folder.
func (b *Build) NewPath(name string) (string, error) { return b.folder.NewPath(name) }

// TestBinary builds the package's tests and benchmarks, with further flags of go build. Run the result in Package.Dir.
func (b *Build) TestBinary(ctx context.Context, flags ...string) (path string, err error) {
	return b.make(ctx, "", flags...)
}

// make builds a main package or, without one, the tests.
func (b *Build) make(ctx context.Context, mainPackage string, flags ...string) (path string, err error) {
	if path, err = b.NewPath("program.exe"); err != nil {
		return "", err
	}
	flags = append([]string{"-o", path}, flags...)
	if mainPackage != "" {
		_, _, err = b.Go(ctx, "build", append(flags, mainPackage)...)
		return path, err
	}
	_, _, err = b.Go(ctx, "test", append(flags, "-c", "-vet=off", b.Package.ImportPath)...)
	if err == nil && !exists(path) {
		return "", fmt.Errorf("%s: package %s has no test files, so no benchmarks", b.Name, b.Package.ImportPath)
	}
	return path, err
}

// A Patch returns files to lay over the standard library of the toolchain
// that builds, by their slash-separated paths below GOROOT/src.
type Patch func(goroot string) (map[string][]byte, error)

// oldestGo is the first release whose linker has -funcalign.
const oldestGo = "go1.25"

// findToolchain asks which toolchain builds, and patches its library. The go command
// chooses it by the go.mod on disk, so every revision gets the work tree's.
func (b *Build) findToolchain(ctx context.Context) error {
	const format = "{{context.GOROOT}}\n{{join context.ReleaseTags \" \"}}"
	out, err := b.command().Output(ctx, slices.Concat([]string{"list"}, b.arguments(nil), []string{"-find", "-f", format, "unsafe"})...)
	if err != nil {
		return complaint(ctx, err)
	}
	goroot, tags, _ := strings.Cut(string(out), "\n")
	if releases := strings.Fields(tags); !slices.Contains(releases, oldestGo) {
		return fmt.Errorf("the toolchain in %s cannot align functions: use %s or later, as with GOTOOLCHAIN=%[2]s.0", goroot, oldestGo)
	}
	if b.folder.Patch == nil {
		return nil
	}
	files, err := b.folder.Patch(goroot)
	if err != nil {
		return err
	}
	if within(goroot, b.folder.moduleCache) {
		if goroot, err = linkToToolchain(goroot); err != nil {
			return fmt.Errorf("cannot use a downloaded toolchain, so install it: %w", err)
		}
		b.goroot = goroot
	}
	for name, text := range files {
		if err := b.replace(filepath.Join(goroot, "src", name), text); err != nil {
			return err
		}
	}
	return nil
}

// linkToToolchain returns another path to a toolchain in the module cache, beneath which the go
// command refuses overlays. The path is the same in every run, so that what was compiled stays cached.
func linkToToolchain(goroot string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	link := filepath.Join(cache, "benchpair", fmt.Sprintf("goroot-%.8x", sha256.Sum256([]byte(goroot))))
	if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
		return "", err
	}
	if err := os.Symlink(goroot, link); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return link, nil
}
