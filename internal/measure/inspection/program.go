package inspection

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A Program is a package's test binary, with what the compiler said while it made it.
type Program struct {
	Path string

	build  builds.Build
	tested goPackage   // the package of the benchmarks
	own    goPackage   // the package that is to be read
	linked []goPackage // own, and all that it uses
	shown  []goPackage // those of linked whose source is shown
	// readOnly says that the package is in the module cache, where the go command allows no overlay.
	readOnly bool
	goFlags  string
	said     string
	valgrind string // its path, or empty if it is not installed
	notes    []string
}

// A goPackage is a package as go list describes it.
type goPackage struct {
	ImportPath, Name, Dir     string
	GoFiles, CgoFiles, SFiles []string
	TestGoFiles, XTestGoFiles []string
	Standard                  bool
	Module                    struct {
		Path string
		Main bool
	}
}

// Compile builds the benchmarks of a build's package. The source to show is that
// of the package own, and of those in its module that it uses. If own is empty,
// it is the benchmarks' package, with its test files.
func Compile(ctx context.Context, build *builds.Build, own string) (*Program, error) {
	p := &Program{build: *build}
	p.valgrind, _ = exec.LookPath("valgrind") // without it there is less to show
	if err := p.findPackages(ctx, own); err != nil {
		return nil, err
	}
	settings, err := gotool.Command{Dir: build.Dir}.Output(ctx, "env", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	moduleCache, goFlags, _ := strings.Cut(string(settings), "\n")
	p.goFlags = goFlags
	p.readOnly = moduleCache != "" && strings.HasPrefix(p.tested.Dir, filepath.Clean(moduleCache)+string(filepath.Separator))
	if p.readOnly {
		p.notes = append(p.notes, "The test files have no run counts, because the package is in the module cache. A clone of it would have them.")
	} else {
		p.build.Overlay = map[string][]byte{p.addedFile(): fmt.Appendf(nil, fasterSampling, p.tested.Name, samplingVariable)}
	}
	return p, p.compile(ctx)
}

// addedFile is the path of a test file that only the go command sees. Its name puts its benchmark last.
func (p *Program) addedFile() string { return filepath.Join(p.tested.Dir, "zzzz_inspection_test.go") }

func (p *Program) findPackages(ctx context.Context, own string) error {
	found, err := p.goList(ctx, "-find", p.build.Package.ImportPath)
	if err != nil {
		return err
	}
	p.tested = found[0]
	if own == "" {
		own = p.tested.ImportPath
		found, err = p.goList(ctx, "-deps", "-test", own)
	} else {
		found, err = p.goList(ctx, "-deps", own)
	}
	if err != nil {
		return err
	}
	known := map[string]bool{own + "_test": true, own + ".test": true}
	for _, pkg := range found {
		pkg.ImportPath, _, _ = strings.Cut(pkg.ImportPath, " ") // a test's own copy is "path [tested.test]"
		if pkg.ImportPath == own && !known[own] {
			p.own = pkg
		}
		if !known[pkg.ImportPath] {
			known[pkg.ImportPath] = true
			p.linked = append(p.linked, pkg)
		}
	}
	for _, pkg := range p.linked {
		if pkg.ImportPath == own || pkg.Module.Main || !pkg.Standard && pkg.Module.Path == p.own.Module.Path {
			p.shown = append(p.shown, pkg)
		}
	}
	return nil
}

func (p *Program) goList(ctx context.Context, args ...string) (packages []goPackage, err error) {
	const fields = "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,SFiles,TestGoFiles,XTestGoFiles,Standard,Module"
	out, _, err := p.build.Go(ctx, "list", append([]string{fields}, args...)...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg goPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

// showsTests reports whether the benchmarks' own source is shown.
func (p *Program) showsTests() bool { return p.own.ImportPath == p.tested.ImportPath }

func (p *Program) hasAssembly() bool {
	return slices.ContainsFunc(p.shown, func(pkg goPackage) bool { return len(pkg.SFiles) > 0 })
}

// A sourceFile is a file whose lines may be shown.
type sourceFile struct {
	name  string // from the root of its module, or of the standard library
	path  string
	key   string // its package's import path and its base name, as coverage and -trimpath write it
	isOwn bool
}

func (p *Program) files() (files []sourceFile) {
	for _, pkg := range p.shown {
		names := slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.SFiles)
		if pkg.ImportPath == p.tested.ImportPath {
			names = slices.Concat(names, pkg.TestGoFiles, pkg.XTestGoFiles)
		}
		slices.Sort(names)
		for _, base := range slices.Compact(names) {
			key := path.Join(pkg.ImportPath, base)
			files = append(files, sourceFile{
				name: strings.TrimPrefix(key, p.own.Module.Path+"/"), path: filepath.Join(pkg.Dir, base),
				key: key, isOwn: pkg.ImportPath == p.own.ImportPath,
			})
		}
	}
	return files
}

// compile builds the program with flags that make the tools talk. They change no code.
func (p *Program) compile(ctx context.Context) error {
	compiler, err := p.toolFlags(ctx, "gcflags", "-S -m=2 -d=ssa/check_bce")
	if err != nil {
		return err
	}
	assembler, err := p.toolFlags(ctx, "asmflags", "-S")
	if err != nil {
		return err
	}
	p.Path, err = p.build.NewPath("program.exe")
	if err != nil {
		return err
	}
	// Nothing here reads the debugger's tables, which -w leaves out.
	args := slices.Concat([]string{"-c", "-vet=off", "-ldflags=-w", "-o", p.Path}, compiler, assembler, []string{p.tested.ImportPath})
	_, said, err := p.build.Go(ctx, "test", args...)
	if err != nil {
		// The cause may be buried under the talk. A quiet build has only that to say.
		_, quietErr := p.build.TestBinary(ctx)
		return cmp.Or(quietErr, err)
	}
	p.said = string(said)
	return nil
}

// toolFlags returns flags of the go command that give a tool more flags for each shown package.
// The go command heeds only the last -gcflags that matches a package, so the user's are repeated in it.
func (p *Program) toolFlags(ctx context.Context, tool, more string) ([]string, error) {
	users := map[string]string{} // by import path
	for _, setting := range p.userSettings(tool) {
		pattern, flags, _ := strings.Cut(setting, "=")
		matching := p.shown
		switch {
		case strings.HasPrefix(setting, "-") || setting == "":
			flags = setting
			if p.showsTests() {
				matching = []goPackage{p.own} // as go test has it
			}
		case pattern != "all":
			var err error
			matching, err = p.goList(ctx, "-e", "-find", pattern)
			if err != nil {
				return nil, err
			}
		}
		for _, pkg := range matching {
			users[pkg.ImportPath] = flags
		}
	}
	var args []string
	for _, pkg := range p.shown {
		args = append(args, fmt.Sprintf("-%s=%s=%s %s", tool, pkg.ImportPath, users[pkg.ImportPath], more))
	}
	if flags := users[p.own.ImportPath]; flags != "" {
		p.notes = appendNew(p.notes, fmt.Sprintf("Package %s is compiled with the %s %s, in %s.", p.own.Name, tool, flags, p.build.Name))
	}
	return args, nil
}

// userSettings returns the values of a flag such as gcflags: those in GOFLAGS, and then the contender's.
func (p *Program) userSettings(tool string) (settings []string) {
	for _, field := range regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`).FindAllString(p.goFlags, -1) {
		if field[0] == '\'' || field[0] == '"' {
			field = strings.Trim(field, field[:1])
		}
		if setting, found := strings.CutPrefix(strings.TrimLeft(field, "-"), tool+"="); found {
			settings = append(settings, setting)
		}
	}
	switch flags := p.build.GCFlags; {
	case tool != "gcflags" || flags == "":
		return settings
	case strings.HasPrefix(flags, "-") && !p.own.Standard:
		return append(settings, p.own.Module.Path+"/...="+flags)
	default:
		return append(settings, flags)
	}
}
