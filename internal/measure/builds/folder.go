// Package builds compiles Go packages with given settings, or as a given commit
// has them. Every build runs in the work tree. For a commit, the go command's
// -overlay lays the files that differ over it, so that all builds have the same
// paths, ignored files and cache. It writes only to a temporary folder: never to
// the work tree, and never to git.
//
//   - A [Folder] holds the builds of some packages, and a [Contender] gives the settings of one.
//   - A [Build] runs the go command with a contender's source and settings.
//   - A [Suite] has the test binaries of one package, one for each contender.
package builds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/build"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Folder is a temporary folder for the builds of some packages. Close it to remove them.
type Folder struct {
	// Patch, if it is set before the first build is found, applies to all of them.
	Patch Patch

	source      string   // where the go command runs; a revision is one of the repository around it
	patterns    []string // name the packages from there
	workspace   bool
	goWork      string // the path of the work tree's go.work, or "off"
	userFlags   goFlags
	env         []string // for the go command
	moduleCache string
	scratch     *gotool.Scratch
	// firstSeed numbers the layouts. It is new each time: with fixed seeds, every run would have the same luck.
	firstSeed int

	closedPipe chan os.Signal
	release    func()
}

// Open returns a folder for builds of the package in dir, which is of this project. No go.work applies.
func Open(ctx context.Context, dir string) (*Folder, error) {
	source, err := gotool.RealPath(dir)
	if err != nil {
		return nil, err
	}
	return open(ctx, &Folder{source: source, patterns: []string{"."}})
}

// FindModule returns the build of a module that is made of the given files, by their slash-separated
// paths. It is not the user's, so no GOFLAGS applies. Close the folder when the build has served.
func FindModule(ctx context.Context, name string, files map[string][]byte) (*Folder, *Build, error) {
	f, err := Open(ctx, os.TempDir())
	if err != nil {
		return nil, nil, err
	}
	f.source, f.userFlags, f.env = f.scratch.Dir, nil, []string{"GOFLAGS=-buildvcs=false"}
	c := Contender{Name: name, Overlay: map[string][]byte{}}
	for path, text := range files {
		c.Overlay[filepath.Join(f.source, path)] = text
	}
	b, err := f.Find(ctx, c)
	if err != nil {
		f.Close()
	}
	return f, b, err
}

// OpenPackages returns a folder for builds of the packages that the patterns name:
// folders or import paths, with or without "...". They are built as the go command
// would build them in the first one's folder.
func OpenPackages(ctx context.Context, patterns []string) (*Folder, error) {
	if len(patterns) == 0 {
		return nil, errors.New("no package is given")
	}
	f := &Folder{workspace: true}
	for _, pattern := range patterns {
		if err := f.addPattern(ctx, strings.TrimSpace(pattern)); err != nil {
			return nil, err
		}
	}
	return open(ctx, f)
}

func (f *Folder) addPattern(ctx context.Context, pattern string) (err error) {
	if pattern == "" || strings.HasPrefix(pattern, "-") || strings.HasSuffix(pattern, ".go") && isFile(pattern) {
		return fmt.Errorf("%q is not a package: give its folder or its import path", pattern)
	}
	if !build.IsLocalImport(filepath.ToSlash(pattern)) && !filepath.IsAbs(pattern) {
		f.patterns = append(f.patterns, pattern)
		if f.source == "" {
			f.source, err = gotool.RealPath(homeOf(ctx, pattern))
		}
		return err
	}
	dir, wildcard := pattern, ""
	if before, _, found := strings.Cut(pattern, "..."); found {
		dir, _ = filepath.Split(before)
		wildcard = pattern[len(dir):]
	}
	if dir, err = gotool.RealPath(dir); err != nil {
		return err
	}
	if f.source == "" {
		f.source = dir
	}
	f.patterns = append(f.patterns, filepath.Join(dir, wildcard))
	return nil
}

// homeOf returns the folder of an import path of the user's own, and else the working directory.
// The revisions of a package are those of its repository, which in a workspace may be another.
func homeOf(ctx context.Context, pattern string) string {
	const ownFolder = "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"
	out, _ := gotool.Command{Workspace: true}.Output(ctx, "list", "-e", "-find", "-mod=readonly", "-f", ownFolder, pattern) // a build reports any error
	first, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	return filepath.Clean(first)
}

func open(ctx context.Context, f *Folder) (*Folder, error) {
	out, err := gotool.Command{Dir: f.source, Workspace: f.workspace}.Output(ctx, "env", "GOWORK", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return nil, complaint(ctx, err)
	}
	settings := strings.Split(string(out), "\n")
	f.goWork, f.moduleCache, f.userFlags = cmp.Or(settings[0], "off"), filepath.Clean(settings[1]), splitGoFlags(settings[2])
	if f.userFlags.value("overlay") != "" {
		return nil, errors.New("GOFLAGS has -overlay, which would be replaced by that of each build: leave it out")
	}
	f.firstSeed = 1 + rand.IntN(1<<30)
	f.scratch, err = gotool.NewScratch()
	if err != nil {
		return nil, err
	}
	// Neither Ctrl-C nor a closed pipe may end the program before it has removed the folder.
	f.release = exit.Hold()
	f.closedPipe = make(chan os.Signal, 1)
	signal.Notify(f.closedPipe, syscall.SIGPIPE)
	return f, nil
}

// Close removes all builds.
func (f *Folder) Close() error {
	defer f.release()
	defer signal.Stop(f.closedPipe)
	return f.scratch.Remove()
}

// NewPath returns an unused path for a file, which lasts until the folder is closed.
func (f *Folder) NewPath(name string) (string, error) {
	dir, err := os.MkdirTemp(f.scratch.Dir, "")
	return filepath.Join(dir, name), err
}
