package builds

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Package is a package as go list describes it. Its tests run in Dir.
type Package struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                Module // empty in the standard library
	Error                 *struct{ Err string }

	GoFiles, CgoFiles, CFiles, CXXFiles, MFiles, HFiles, FFiles, SFiles []string
	SwigFiles, SwigCXXFiles, SysoFiles, EmbedFiles                      []string
	TestGoFiles, XTestGoFiles                                           []string
	EmbedPatterns, TestEmbedPatterns, XTestEmbedPatterns                []string
}

// A Module is a module as go list describes it.
type Module struct {
	Path, Dir, GoVersion string
	Main                 bool
}

// inputs returns the names of the files that the package is built from.
func (p Package) inputs() []string {
	return slices.Concat(p.GoFiles, p.CgoFiles, p.CFiles, p.CXXFiles, p.MFiles, p.HFiles, p.FFiles, p.SFiles,
		p.SwigFiles, p.SwigCXXFiles, p.SysoFiles, p.EmbedFiles)
}

func (p Package) testFiles() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

// exists tells a package, which may be broken, from a name that go list did not find.
func (p Package) exists() bool { return len(p.inputs())+len(p.testFiles()) > 0 }

// problem returns what go list found wrong, in one line.
func (p Package) problem() error {
	if p.Error == nil {
		return nil
	}
	return errors.New(gotool.FirstComplaint(p.Error.Err))
}

// modulePattern matches the packages of its module.
func (p Package) modulePattern() string {
	if p.Module.Path == "" {
		return p.ImportPath
	}
	return p.Module.Path + "/..."
}

// List runs go list -e. On the way it completes the revision's tree for the packages that it finds.
func (b *Build) List(ctx context.Context, args ...string) ([]Package, error) {
	var fields []string // asking for fewer saves the go command work
	for field := range reflect.TypeFor[Package]().Fields() {
		fields = append(fields, field.Name)
	}
	args = slices.Concat([]string{"list", "-e", "-json=" + strings.Join(fields, ",")}, b.arguments(args))
	for {
		out, err := b.command().Output(ctx, args...)
		if err != nil {
			return nil, complaint(ctx, err)
		}
		var packages []Package
		for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
			var p Package
			if err := decoder.Decode(&p); err != nil {
				return nil, err
			}
			packages = append(packages, p)
		}
		if b.Rev == "" {
			return packages, nil
		}
		if changed, err := b.complete(packages, slices.Contains(args, "-deps")); err != nil || !changed {
			return packages, err
		}
	}
}

// completeTests completes a revision's tree for all that the package's tests are built from.
func (b *Build) completeTests(ctx context.Context) error {
	if b.Rev == "" {
		return nil
	}
	_, err := b.List(ctx, "-deps", "-test", b.Package.ImportPath)
	return err
}

// complete lays over the packages those files of the revision that a build would miss. It reports whether there were any.
func (b *Build) complete(packages []Package, toBuild bool) (changed bool, err error) {
	packages = slices.DeleteFunc(slices.Clone(packages), func(p Package) bool {
		return p.Dir == "" || p.Standard || within(p.Dir, b.folder.moduleCache)
	})
	if changed = b.followLinks(packages); changed || !toBuild {
		return changed, nil
	}
	for _, p := range packages {
		if changed, err := b.mendNative(p); changed || err != nil {
			return changed, err
		}
	}
	return false, nil
}

// followLinks reports whether the go command has missed files of the revision behind symbolic links.
func (b *Build) followLinks(packages []Package) (missed bool) {
	paths := map[string]bool{}
	for _, p := range packages {
		paths[p.Dir], paths[p.Module.Dir] = true, true
		entries, _ := os.ReadDir(p.Dir) // only the revision may have it
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink != 0 {
				paths[filepath.Join(p.Dir, entry.Name())] = true
			}
		}
	}
	delete(paths, "")
	for path := range paths {
		if b.files.followLink(path) {
			missed = true
		}
	}
	return missed
}
