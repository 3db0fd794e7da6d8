package inspection

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
)

// A Program is a package's test binary.
type Program struct {
	Path string

	build    builds.Build
	library  string // the folder of the standard library's source
	valgrind string // its path, or empty if it is not installed
}

// These variables of the environment turn on the parts of testingAddition.
const (
	samplingVariable = "INSPECTION_SAMPLING"
	countsVariable   = "INSPECTION_COUNTS"
)

// testingAddition is added to package testing. That asks for 100 samples a second, but keeps
// a rate that is set already. At the end, it saves the number and the value of each counter.
const testingAddition = declareCounters + `
func init() {
	if os.Getenv("` + samplingVariable + `") != "" {
		runtime.SetCPUProfileRate(1000)
	}
}

func saveCounts() {
	if file := os.Getenv("` + countsVariable + `"); file != "" {
		var text []byte
		for number, count := range inspectionCounters {
			if count > 0 {
				text = fmt.Appendln(text, number, count)
			}
		}
		os.WriteFile(file, text, 0o666)
	}
}
`

// Compile builds the benchmarks of a build's package. Its folder must have the Patch gobench.Hook.
func Compile(ctx context.Context, build *builds.Build) (*Program, error) {
	p := &Program{build: *build}
	p.valgrind, _ = exec.LookPath("valgrind") // without it there is less to show
	found, err := build.List(ctx, "-find", "testing")
	if err != nil {
		return nil, err
	}
	p.library = filepath.Dir(found[0].Dir)
	file := filepath.Join(p.library, "testing", "testing.go")
	source, err := build.ReadFile(file)
	if err != nil {
		return nil, err
	}
	source = bytes.Replace(source, []byte("m.writeProfiles()"), []byte("m.writeProfiles(); saveCounts()"), 1)
	return p.withOverlay(ctx, map[string][]byte{file: append(source, testingAddition...)})
}

// withOverlay builds the program again, with more files laid over its source.
func (p Program) withOverlay(ctx context.Context, files map[string][]byte) (_ *Program, err error) {
	overlay := map[string][]byte{}
	maps.Copy(overlay, p.build.Overlay)
	maps.Copy(overlay, files)
	p.build.Overlay = overlay
	// The symbols are needed, whatever GOFLAGS says. The debugger's tables are not.
	p.Path, err = p.build.TestBinary(ctx, "-ldflags=-s=false -w")
	return &p, err
}

// showsTests reports whether the benchmarks' own source is shown.
func (w *watch) showsTests() bool { return w.subject.Package == "" }

// ownArguments name the package that is to be read, for go list.
func (w *watch) ownArguments() []string {
	if w.showsTests() {
		return []string{"-test", w.build.Package.ImportPath}
	}
	return []string{w.subject.Package}
}

// findPackages chooses the source to show: that of the subject's package, and of those in its module that it uses.
func (w *watch) findPackages(ctx context.Context) error {
	arguments := w.ownArguments()
	linked, err := w.build.List(ctx, append([]string{"-deps"}, arguments...)...)
	if err != nil {
		return err
	}
	own := arguments[len(arguments)-1]
	w.own = linked[slices.IndexFunc(linked, func(pkg builds.Package) bool { return pkg.ImportPath == own })]
	known := map[string]bool{own + "_test": true, own + ".test": true}
	for _, pkg := range linked {
		pkg.ImportPath, _, _ = strings.Cut(pkg.ImportPath, " ") // a test's own copy is "path [tested.test]"
		isNear := pkg.ImportPath == own || pkg.Module.Main || !pkg.Standard && pkg.Module.Path == w.own.Module.Path
		if !known[pkg.ImportPath] && isNear {
			w.shown = append(w.shown, pkg)
		}
		known[pkg.ImportPath] = true
	}
	return nil
}

// A sourceFile is a file whose lines may be shown.
type sourceFile struct {
	name  string // from the root of its module, or of the standard library
	path  string
	key   string // its package's import path and its base name, as -trimpath writes it
	isOwn bool
}

func (w *watch) files() (files []sourceFile) {
	for _, pkg := range w.shown {
		names := slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.SFiles)
		if pkg.ImportPath == w.build.Package.ImportPath {
			names = slices.Concat(names, pkg.TestGoFiles, pkg.XTestGoFiles)
		}
		slices.Sort(names)
		for _, base := range slices.Compact(names) {
			key := path.Join(pkg.ImportPath, base)
			files = append(files, sourceFile{
				name: strings.TrimPrefix(key, w.own.Module.Path+"/"), path: filepath.Join(pkg.Dir, base),
				key: key, isOwn: pkg.ImportPath == w.own.ImportPath,
			})
		}
	}
	return files
}

// toolFlags returns flags of the go command that give a tool more flags for each shown package.
// The go command heeds only the last -gcflags that matches a package, so the user's are repeated in it.
func (w *watch) toolFlags(ctx context.Context, tool, more string) (args []string, err error) {
	settings := w.build.UserFlags(tool)
	if flags := w.build.GCFlags; tool == "gcflags" && flags != "" {
		if strings.HasPrefix(flags, "-") && !w.own.Standard {
			flags = w.own.Module.Path + "/...=" + flags
		}
		settings = append(settings, flags)
	}
	users := map[string]string{} // by import path
	for i, setting := range settings {
		pattern, flags, _ := strings.Cut(setting, "=")
		matching := w.shown
		switch {
		case strings.HasPrefix(setting, "-") || setting == "":
			matching, flags = []builds.Package{w.build.Package}, setting
		case pattern != "all":
			matching, err = w.build.List(ctx, "-find", pattern)
			if err != nil {
				return nil, err
			}
		}
		for _, pkg := range matching {
			if i < len(w.build.UserFlags(tool)) {
				users[pkg.ImportPath] = flags
			} else {
				users[pkg.ImportPath] += " " + flags // the contender's add to them
			}
		}
	}
	for _, pkg := range w.shown {
		args = append(args, fmt.Sprintf("-%s=%s=%s %s", tool, pkg.ImportPath, users[pkg.ImportPath], more))
	}
	if flags := strings.TrimSpace(users[w.own.ImportPath]); flags != "" {
		w.result.Warn(paired.Advice, "Package %s is compiled with the %s %s, in %s.", w.own.Name, tool, flags, w.build.Name)
	}
	return args, nil
}
